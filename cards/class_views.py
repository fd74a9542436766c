"""A teacher chooses the card sets and decks that a class sees."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from cards.models import CardSet, Deck
from players.access import get_class
from players.changes_only import ChangesOnlyForm
from players.models import SchoolClass


class ShownForm(ChangesOnlyForm):
    card_sets = forms.ModelMultipleChoiceField(CardSet.objects.none(), label=_("Memory card sets"))
    decks = forms.ModelMultipleChoiceField(Deck.objects.none(), label=_("Match it decks"))

    def __init__(self, data: Any, school_class: SchoolClass) -> None:
        super().__init__(data)
        self.school_class = school_class
        for name in ("card_sets", "decks"):
            field: Any = self.fields[name]
            everything = field.queryset.model.objects
            field.queryset = everything.available_to([school_class])
            field.widget = forms.CheckboxSelectMultiple(choices=field.choices)
            field.required = field.queryset.exists()
            field.error_messages["required"] = _("Tick at least one.")
            self.initial[name] = everything.shown_to(school_class)

    @transaction.atomic
    def save(self) -> None:
        for name, ticked in self.cleaned_data.items():
            if name not in self.changed_data:
                continue
            available = self.fields[name].queryset  # type: ignore[attr-defined]
            chosen = getattr(self.school_class, f"{available.model._meta.model_name}_set")
            chosen.set([] if len(ticked) == available.count() else ticked)


def choose(request: HttpRequest, class_id: int) -> HttpResponse:
    form = ShownForm(request.POST or None, school_class := get_class(request, class_id))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect(request.path)
    return render(request, "cards/class.html", {"school_class": school_class, "form": form})
