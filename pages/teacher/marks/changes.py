"""Takes a teacher's own marks, from the one-by-one check and from a cell's page."""

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cards.models import CardSet
from cards.pairs import ITEM_ID
from games.engine.errors import GoneError
from games.forms import RequestForm, one_of
from players.access import current_teacher, get_pupil
from players.models import SchoolClass, User
from players.rights import Right
from records.learning import store
from records.learning.answers import Way
from records.models import ItemMark
from school import marking

RIGHT, WRONG, NO_MARK = "right", "wrong", "none"


class SetForm(RequestForm):
    cards = forms.SlugField(max_length=50)


class CellForm(SetForm):
    way = one_of(Way)
    item = forms.RegexField(rf"^{ITEM_ID}\Z")


class MarkForm(CellForm):
    mark = one_of([RIGHT, WRONG, NO_MARK], required=True)


class TakeBackForm(CellForm):
    mark = forms.IntegerField(min_value=0, max_value=2**63 - 1)


class OwnMarks:
    """Shows the marks in one cell, to a teacher who may add to them."""

    def __init__(self, reader: User, pupil: User, card_set: CardSet, way: Way, item: str) -> None:
        self.can_add = _can_mark(reader, pupil, card_set.slug, item)
        marks = pupil.marks.filter(card_set=card_set.slug, way=way, item=item)
        # A pupil who has changed schools does not bring the names of the staff along.
        named = {reader, *User.objects.filter(posts__school__classes=pupil.school_class_id)}
        self.newest_first = [
            (mark, mark.teacher if mark.teacher in named else None)
            for mark in marks.select_related("teacher").order_by("-made_at")
        ]


def _can_mark(teacher: User, pupil: User, slug: str, item: str) -> bool:
    card_set = sets_to_mark(teacher, pupil).filter(slug=slug).first()
    return card_set is not None and item in card_set.items_in(pupil.language)


def sets_to_mark(teacher: User, pupil: User) -> QuerySet[CardSet]:
    """Return the sets that a teacher could give a pupil, in the class or in a group."""
    visible = SchoolClass.objects.visible_to(teacher, Right.SEE_RECORDS)
    places = visible.filter(pk__in=[pupil.school_class_id, *(x.pk for x in pupil.groups.all())])
    return CardSet.objects.available_to([*places])


@require_POST
def tap_mark(request: HttpRequest, pupil_id: int) -> HttpResponse:
    """Take one tap from the one-by-one check. Its script shows a refusal's words."""
    pupil = get_pupil(request, pupil_id, Right.SEE_RECORDS)
    try:
        _store_mark(current_teacher(request), pupil, MarkForm.read(request.POST))
    except GoneError as error:
        return HttpResponse(str(error), status=410, content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)


@require_POST
def correct_cell(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = get_pupil(request, pupil_id, Right.SEE_RECORDS)
    sent = MarkForm.read(request.POST)
    try:
        _store_mark(current_teacher(request), pupil, sent)
    except GoneError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("Your mark is saved."))
    return _back_to_cell(pupil, sent)


@require_POST
def take_back_mark(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = get_pupil(request, pupil_id, Right.SEE_RECORDS)
    sent = TakeBackForm.read(request.POST)
    if mark := pupil.marks.filter(pk=sent["mark"]).first():
        marking.take_back(mark)
        messages.success(request, _("The mark has been taken back."))
    else:
        messages.warning(request, _("That mark has already been changed or taken back."))
    return _back_to_cell(pupil, sent)


def _store_mark(teacher: User, pupil: User, sent: dict[str, str]) -> None:
    slug, way, item = sent["cards"], Way(sent["way"]), sent["item"]
    if sent["mark"] == NO_MARK:
        if todays := store.marks_today(pupil.pk, slug, way).get(item):
            marking.take_back(todays)
        return
    if not _can_mark(teacher, pupil, slug, item):
        raise GoneError(_("The mark was not saved, since the class no longer has that card."))
    mark = ItemMark(player=pupil, teacher=teacher, card_set=slug, way=way, item=item)
    mark.is_known = sent["mark"] == RIGHT
    marking.give(mark)


def _back_to_cell(pupil: User, sent: dict[str, str]) -> HttpResponse:
    if not pupil.progress.filter(card_set=sent["cards"]).exists():  # Then there may be no map.
        return redirect("pupil_records", pupil.pk)
    cell = {name: sent[name] for name in ("cards", "item", "way") if sent[name]}
    return redirect(reverse("item_answers", args=[pupil.pk], query=cell))
