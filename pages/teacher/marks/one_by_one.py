"""The page on which a teacher shows one child a set's cards, and taps right or wrong."""

from collections import Counter
from random import Random
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from cards import teaching
from cards.faces import Face, FaceKind
from cards.models import CardSet
from cards.offering import once_each
from cards.pairs import Pair
from pages.teacher.marks.changes import NO_MARK, RIGHT, WRONG, sets_to_mark
from pages.teacher.reports.map_address import way_in
from players.access import current_teacher, get_class
from players.models import User
from players.rights import Right
from records.learning import store
from records.learning.answers import Way
from records.learning.ways import asked_in
from records.models import ItemMark

USUAL_SET = "letter-sounds"


class Card(NamedTuple):
    pair: Pair
    face: Face
    mark: str  # Today's.


def one_by_one(request: HttpRequest, class_id: int) -> HttpResponse:
    """Show the check of one pupil, or the pupils to choose among."""
    school_class = get_class(request, class_id, Right.SEE_RECORDS)
    pupils, way = school_class.pupils_by_name(), way_in(request.GET)
    pupil = next((each for each in pupils if str(each.pk) == request.GET.get("pupil")), None)
    if pupil is None and request.GET.get("pupil"):
        messages.warning(request, _("Those pupils are no longer in the class."))

    shown, slug = [*CardSet.objects.shown_to(school_class)], request.GET.get("cards")
    if not slug:
        card_set = max(shown, key=lambda each: each.slug == USUAL_SET, default=None)
    elif pupil:
        card_set = _called(slug, [*sets_to_mark(current_teacher(request), pupil)])
    else:
        card_set = _called(slug, [*CardSet.objects.available_to([school_class])])
    if card_set is None:
        messages.warning(request, _("The class no longer has those cards. Choose others."))
        return redirect("class_records", class_id)

    todays = ItemMark.objects.filter(made_at__date=timezone.localdate(), player__in=pupils)
    marked = Counter(
        todays.filter(card_set=card_set.slug, way=way).values_list("player", flat=True)
    )
    query = {"cards": card_set.slug} | ({"way": way.value} if way else {})
    context = {
        "school_class": school_class,
        "card_set": card_set,
        "card_sets": once_each(shown if card_set in shown else [card_set, *shown], [card_set.slug]),
        "way": way,
        "here": reverse("one_by_one", args=[class_id], query=query),
        "pupils": [(each, marked[each.pk]) for each in pupils],
    }
    if pupil is None:
        return render(request, "marks/choose.html", context)
    place = pupils.index(pupil)
    in_turn = [*pupils[place + 1 :], *pupils[:place]]
    context |= {
        "pupil": pupil,
        "cards": cards_for(pupil, card_set, way),
        "next_pupil": next((each for each in in_turn if not marked[each.pk]), None),
    }
    return render(request, "marks/one_by_one.html", context)


def _called(slug: str, card_sets: list[CardSet]) -> CardSet | None:
    return next((each for each in card_sets if each.slug == slug), None)


def cards_for(pupil: User, card_set: CardSet, way: Way) -> list[Card]:
    """Return the cards in the order that they are shown.

    Letters come as they are taught, so that the teacher can stop where the class has got to.
    Other cards are shuffled, or a child could count along without looking.
    """
    items = asked_in(way, card_set.items_in(pupil.language))
    if teaching.items_by_letter(card_set):
        taught = teaching.in_reach(card_set, pupil.school_class, language=pupil.language)
        taught_first = dict.fromkeys([*taught, *items])
        pairs = [items[item] for item in taught_first if item in items]
    else:
        pairs = [*items.values()]
        Random(pupil.pk).shuffle(pairs)
    todays = store.marks_today(pupil.pk, card_set.slug, way)
    marks = {item: RIGHT if mark.is_known else WRONG for item, mark in todays.items()}
    return [Card(pair, _face_shown(pair, way), marks.get(pair.id, NO_MARK)) for pair in pairs]


def _face_shown(pair: Pair, way: Way) -> Face:
    """Return the card that is asked. What a game asks by ear, the child here says aloud."""
    if way == Way.HEARD:
        face = max(pair.all_faces, key=_is_written)
    elif way == Way.SEEN:
        face = max(pair.faces, key=lambda each: each.is_by_ear and each.has_picture)
    else:
        face = min(pair.faces, key=lambda each: each.is_by_ear)
    return face.on_paper


def _is_written(face: Face) -> bool:
    return face.kind == FaceKind.TEXT or face.value.startswith("numeral-")
