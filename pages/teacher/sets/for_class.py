"""A teacher chooses the card sets and decks that a class sees."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from cards.access import for_grade
from cards.collection import Collection
from cards.models import CardSet
from cards.offering import once_each
from common.changes_only import ChangesOnlyForm
from pages.teacher.sets.shelves import title_of
from players import roster
from players.access import get_class
from players.models import SchoolClass


class ShownForm(ChangesOnlyForm):
    """The cards that a class sees, in a field for each kind of them."""

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data)
        self.school_class = school_class
        self.unlisted: set[CardSet] = set()
        for model in Collection.kinds():
            everything: Any = model._default_manager
            available = everything.available_to([school_class])
            self.fields[model.PLURAL] = forms.ModelMultipleChoiceField(
                available,
                label=title_of(model),
                widget=forms.CheckboxSelectMultiple,
                required=available.exists(),
                error_messages={"required": _("Tick at least one.")},
            )
            seen = once_each(for_grade(everything.shown_to(school_class), school_class))
            self.initial[model.PLURAL] = seen
            # A set that repeats another has no box, unless the class sees it without the other.
            self.unlisted |= {*available} - {*once_each(available, [each.slug for each in seen])}

    @transaction.atomic
    def save(self) -> None:
        """Store the changed ticks. Cards that are only outside the grade can still be played."""
        school_class = self.school_class
        roster.lock(school_class)
        school_class.refresh_from_db(fields=["own_cards"])
        for name in self.cleaned_data.keys() & {*self.changed_data}:
            available = self.fields[name].queryset  # type: ignore[attr-defined]
            ticked, before = {*self.cleaned_data[name]}, {*self.initial[name]}
            unticked = before - ticked
            slugs = {each.slug for each in unticked}
            # Its repeats would else come forward in place of a set that is unticked.
            unticked |= {x for x in self.unlisted if x in available and x.repeats in slugs} - ticked
            shown = ({*available.model.objects.shown_to(school_class)} | ticked) - unticked
            chosen = getattr(school_class, f"{available.model._meta.model_name}_set")
            chosen.set([] if len(shown) == available.count() else shown)
            wanted = {x.key for x in ticked if x not in before or not x.suits(school_class)}
            own = {*school_class.own_cards, *wanted} - {x.key for x in unticked}
            school_class.own_cards = sorted(own)
        school_class.save(update_fields=["own_cards"])


def choose(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    form = ShownForm(request.POST or None, school_class)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect(request.path)
    return render(request, "cards/class.html", {"school_class": school_class, "form": form})
