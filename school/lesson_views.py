"""The lesson page, and the teacher's side of Dagens spill."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from cards.models import CardSet, Deck
from games.forms import NonsenseError, RequestForm
from games.memory.grids import GRIDS
from games.urls import GAMES
from players.access import get_class, get_pupil
from players.models import SchoolClass
from school import todays_game
from school.lesson import doings


class TodaysGameForm(forms.Form):
    cards = forms.ChoiceField(error_messages={"required": _("Choose a card set or a deck.")})
    grid = forms.ChoiceField(choices=[(slug, slug) for slug in GRIDS], required=False)
    pupils = forms.TypedMultipleChoiceField(
        coerce=int, error_messages={"required": _("Tick at least one.")}
    )

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data)
        self.class_pupils = school_class.pupils_by_name()
        shown = [*CardSet.objects.shown_to(school_class), *Deck.objects.shown_to(school_class)]
        self.collections = {f"{each.kind}:{each.slug}": each for each in shown}
        choices = {
            "cards": [*self.collections],
            "pupils": [str(pupil.pk) for pupil in self.class_pupils],
        }
        for name, values in choices.items():
            self.fields[name].choices = [(each, each) for each in values]  # type: ignore[attr-defined]
        self.initial = {"grid": "3x4", "pupils": choices["pupils"]}

    def game(self) -> tuple[str, str]:
        of, slug = self.cleaned_data["cards"].split(":")
        if of == "deck":
            return "matchit", urlencode({"deck": slug})
        return "memory", urlencode({"cards": slug, "grid": self.cleaned_data["grid"]})


class PracticeForm(RequestForm):
    game = forms.ChoiceField(choices=[(slug, slug) for slug in GAMES])
    query = forms.CharField(max_length=2000)


def lesson(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    pupils = school_class.pupils_by_name()
    everyone = doings(pupils)
    standings = todays_game.standings(school_class, pupils)
    context = {
        "school_class": school_class,
        "doings": everyone,
        "signed_in": sum(doing.is_signed_in for doing in everyone),
        "stalled": [doing.pupil for doing in everyone if doing.has_stalled],
        "standings": standings,
        "done": {pk for standing in standings for pk in standing.done_at},
    }
    is_update = "HX-Request" in request.headers
    return render(request, "lesson/_live.html" if is_update else "lesson/lesson.html", context)


def set_todays_game(request: HttpRequest, class_id: int) -> HttpResponse:
    form = TodaysGameForm(request.POST or None, school_class := get_class(request, class_id))
    if form.is_valid():
        pupils = [each for each in form.class_pupils if each.pk in form.cleaned_data["pupils"]]
        try:
            todays_game.assign(school_class, pupils, *form.game())
        except NonsenseError as error:
            form.add_error(None, str(error))
        else:
            return redirect("lesson", class_id)
    context = {"school_class": school_class, "form": form, "grids": GRIDS.values()}
    return render(request, "lesson/todays_game.html", context)


@require_POST
def end_todays_game(request: HttpRequest, class_id: int, assignment_id: int) -> HttpResponse:
    get_class(request, class_id).assignments.filter(pk=assignment_id).delete()
    return redirect("lesson", class_id)


@require_POST
def practise(request: HttpRequest, pupil_id: int) -> HttpResponse:
    """The one click from a finding."""
    pupil = get_pupil(request, pupil_id)
    sent = PracticeForm.read(request.POST)
    assert pupil.school_class
    assignment = todays_game.assign(pupil.school_class, [pupil], sent["game"], sent["query"])
    done = _("%(name)s now has “%(game)s” as today's game.")
    messages.success(request, done % {"name": pupil, "game": assignment})
    if request.POST.get("from") == "pupil":
        return redirect("pupil_records", pupil.pk)
    return redirect("class_records", pupil.school_class_id)
