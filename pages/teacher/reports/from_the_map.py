"""What a teacher does from the map: looks at a cell's answers, and sets a game."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cards import past, teaching
from cards.models import CardSet
from cards.pairs import Pair
from games.engine.errors import InvalidRequestError
from games.forms import ItemsField, RequestForm
from games.registry import asking_game
from pages.teacher.marks.changes import OwnMarks
from pages.teacher.reports.map_address import map_query, way_in
from players.access import class_or_group_of, current_teacher, get_class, get_pupil
from players.models import User, pupils_visible_to
from players.rights import Right
from records.learning import store
from records.learning.answers import Way
from school.pupil_knowledge import SetSummary
from school.tasks import giving

MOST_ANSWERS = 30


class NeedForm(RequestForm):
    cards = forms.SlugField(max_length=50)
    items = ItemsField()


class Given(NamedTuple):
    """Shows one answer. A card from outside the set is None."""

    at: datetime
    is_right: bool
    chosen: Pair | None
    others: list[Pair]
    written: str  # What the child laid, if it was a word and was wrong.
    was_told: bool


@require_POST
def set_items(request: HttpRequest, class_id: int) -> HttpResponse:
    """Give some pupils, or the whole class, a game with these items, or with the whole set."""
    school_class = get_class(request, class_id, Right.SEE_RECORDS)
    sent, way = NeedForm.read(request.POST), way_in(request.POST)
    wanted, game = request.POST.getlist("pupils"), asking_game()
    pupils = [
        each for each in school_class.pupils_by_name() if not wanted or str(each.pk) in wanted
    ]
    try:
        if not pupils:
            raise InvalidRequestError(_("Those pupils are no longer in the class."))
        if not CardSet.objects.shown_to(school_class).filter(slug=sent["cards"]).exists():
            raise InvalidRequestError(_("The class no longer has those cards. Choose others."))
        query = giving.query_for_items(sent["cards"], sent["items"].split(","), way == Way.HEARD)
        task = giving.give_now(school_class, pupils, game.slug, query)
    except InvalidRequestError as error:
        messages.error(request, str(error))
    else:
        who = get_text_list([*map(str, pupils)], _("and")) if wanted else school_class
        done = _("%(name)s now has “%(game)s” as a task.")
        messages.success(request, done % {"name": who, "game": f"{game.name}, {task}"})
    return redirect(reverse("class_records", args=[class_id], query=map_query(sent["cards"], way)))


def answers(request: HttpRequest, pupil_id: int) -> HttpResponse:
    """Show the answers that one cell of the map rests on."""
    pupil, item = get_pupil(request, pupil_id, Right.SEE_RECORDS), request.GET.get("item", "")
    assert pupil.school_class
    visible = pupils_visible_to(current_teacher(request), Right.SEE_RECORDS)
    at_school = visible.filter(school_class__school=pupil.school_class.school_id)
    slug = request.GET.get("cards", "")
    is_played = slug in at_school.values_list("progress__card_set", flat=True).order_by().distinct()
    card_set = past.sets_called([slug]).get(slug) if is_played else None
    present = card_set.items_in(pupil.language) if card_set else {}
    items = {pair.id: pair for pair in card_set.removed_pairs} | present if card_set else {}
    if card_set is None or item not in items:
        messages.warning(request, _("Those cards are no longer in the set."))
        return redirect("pupil_records", pupil_id)
    way = way_in(request.GET)
    knowledge = store.knowledge_of(pupil, card_set.slug, way)
    untaught = teaching.untaught(card_set, pupil)
    summary = SetSummary(card_set, way, present, knowledge, untaught=untaught)
    context = {
        "pupil": pupil,
        "school_class": class_or_group_of(request, pupil),
        "card_set": card_set,
        "pair": items[item],
        "way": way,
        "status": summary.statuses.get(item) or knowledge.status(item),
        "finds": summary.words.finds,
        "marked_on": summary.marked_on(item),
        "summary": summary,
        "mix_ups": [x for x in summary.mix_ups if item in (x.pair.id, x.taken_for.id)],
        "answers": list(islice(_newest_first(pupil, card_set, items, item, way), MOST_ANSWERS)),
        "own_marks": OwnMarks(current_teacher(request), pupil, card_set, way, item),
        "most": MOST_ANSWERS,
    }
    return render(request, "learning/answers.html", context)


def _newest_first(
    pupil: User, card_set: CardSet, items: Mapping[str, Pair], item: str, way: Way
) -> Iterator[Given]:
    for result in store.with_answers(pupil).filter(card_set=card_set.slug).reverse():
        for answer in reversed(store.answers_in(result)):
            if (answer.item, answer.way) == (item, way):
                others = [items[other] for other in answer.others if other in items]
                chosen = items.get(answer.chosen)
                yield Given(
                    result.finished_at,
                    answer.is_right,
                    chosen,
                    others,
                    answer.written,
                    answer.was_told,
                )
