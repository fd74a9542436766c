"""The teacher's side of Dagens spill."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.engine.errors import InvalidRequestError
from games.registry import GAMES
from games.web.forms import RequestForm
from games.web.picker import GamePicker
from players.access import class_or_group_of, get_class, get_pupil
from players.models import SchoolClass
from players.rights import Right
from records.templatetags.figures import grid_label
from school.assignments import todays_game


class TodaysGameForm(GamePicker):
    pupils = forms.TypedMultipleChoiceField(
        coerce=int, error_messages={"required": _("Tick at least one.")}
    )

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data, school_class)
        self.class_pupils = school_class.pupils_by_name()
        ids = self.initial["pupils"] = [str(pupil.pk) for pupil in self.class_pupils]
        self.fields["pupils"].choices = [(each, each) for each in ids]  # type: ignore[attr-defined]


class PracticeForm(RequestForm):
    game = forms.ChoiceField(choices=[(slug, slug) for slug in GAMES])
    query = forms.CharField(max_length=2000)


def set_todays_game(request: HttpRequest, class_id: int) -> HttpResponse:
    form = TodaysGameForm(
        request.POST or None, school_class := get_class(request, class_id, Right.RUN_LESSONS)
    )
    if form.is_valid():
        pupils = [each for each in form.class_pupils if each.pk in form.cleaned_data["pupils"]]
        try:
            todays_game.assign(school_class, pupils, *form.game())
        except InvalidRequestError as error:
            form.add_error(None, str(error))
        else:
            return redirect("lesson", class_id)
    context = {"school_class": school_class, "form": form}
    return render(request, "assignments/todays_game.html", context)


@require_POST
def end_todays_game(request: HttpRequest, class_id: int, assignment_id: int) -> HttpResponse:
    get_class(request, class_id, Right.RUN_LESSONS).assignments.filter(pk=assignment_id).delete()
    return redirect("lesson", class_id)


@require_POST
def practise(request: HttpRequest, pupil_id: int) -> HttpResponse:
    """Give a pupil the game that practises a finding, in one click."""
    pupil = get_pupil(request, pupil_id, Right.SEE_RECORDS)
    sent = PracticeForm.read(request.POST)
    school_class = class_or_group_of(request, pupil)
    assignment = todays_game.assign(school_class, [pupil], sent["game"], sent["query"])
    game = f"{GAMES[assignment.kind].name}, {assignment} {grid_label(assignment.grid)}"
    done = _("%(name)s now has “%(game)s” as today's game.")
    messages.success(request, done % {"name": pupil, "game": game.strip()})
    if request.POST.get("from") == "pupil":
        return redirect(reverse("pupil_records", args=[pupil.pk], query=request.GET))
    return redirect(reverse("class_records", args=[school_class.pk], query=request.GET))
