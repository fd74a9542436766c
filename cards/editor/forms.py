"""What the editor's forms have in common."""

from collections.abc import Mapping
from typing import Any, Generic

from django import forms
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from cards.editor.fields import TextField
from cards.models import LONGEST_NAME, Audience, Cards
from cards.names import CODES, in_every_language, language_shown, name_of_copy
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.changes_only import ChangesOnlyForm, Value
from players.models import User


class NamedForm(forms.Form):
    """Edits cards that have a name in each language.

    One name is shown, and the rest are folded away.
    """

    def add_names(self, names: Mapping[str, str], longest: int) -> None:
        shown = language_shown(names)
        for code, language in settings.LANGUAGES:
            label = _("Name (%(language)s)") % {"language": language}
            self.fields[f"name_{code}"] = TextField(longest, label=label, initial=names.get(code))
        self.name_field = self[f"name_{shown}"]
        self.other_name_fields = [self[f"name_{code}"] for code in CODES if code != shown]

    @property
    def names(self) -> dict[str, str]:
        return {code: name for code in CODES if (name := self.cleaned_data.get(f"name_{code}"))}

    def set_value(self, name: str, value: object) -> None:
        """Change what a bound form shows, and will send next time."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[self.add_prefix(name)] = value


class CollectionForm(ChangesOnlyForm, NamedForm, Generic[Cards]):
    audience = forms.TypedChoiceField(coerce=int, label=_("Who can play"), widget=forms.RadioSelect)
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, files: Any, instance: Cards, editor: User) -> None:
        super().__init__(data, files, initial=vars(instance).copy())
        self.instance, self.editor = instance, editor
        self.is_open = instance.is_managed_by(editor) and not instance.is_built_in
        self.add_names(instance.names, LONGEST_NAME)
        audiences = [each for each in Audience if editor.is_admin or each < Audience.SCHOOL]
        self.fields["audience"].choices = [  # type: ignore[attr-defined]
            (each.value, each.label) for each in audiences
        ]

    def was_shown(self) -> dict[str, Value]:
        """Return the values that the form showed.

        New cards have none, even if their form came from cards that are gone.
        """
        return super().was_shown() if self.instance.pk else {}

    def require_name(self, fallback: Mapping[str, str]) -> None:
        self._drop_names_of_copy()
        self.instance.names = self.names or dict(fallback)
        if not (self.instance.names or self.name_field.name in self.errors):
            self.add_error(self.name_field.name, _("Give it a name."))
        elif not self.names:
            for code, name in fallback.items():
                self.set_value(f"name_{code}", name)

    def _drop_names_of_copy(self) -> None:
        """Clear "… (copy)" from the folded languages once a copy has been renamed."""
        endings = in_every_language(lambda: name_of_copy(""))
        kept = [code for code in self.names if f"name_{code}" not in self.changed_data]
        if len(kept) < len(self.names):
            for code in kept:
                if self.names[code].endswith(endings[code]):
                    self.cleaned_data[f"name_{code}"] = ""
                    self.set_value(f"name_{code}", "")

    @transaction.atomic
    def save(self) -> bool:
        """Store the cards and return True.

        If somebody else has saved meanwhile, both changes are shown together first.
        """
        cards = self.instance
        stored = type(cards)._default_manager.select_for_update().filter(pk=cards.pk).first()
        if stored and stored.version != self.cleaned_data["version"]:
            self.set_value("version", stored.version)
            reason = _(
                "This was changed after you opened it. "
                "Both changes are shown below: look them over, and save again."
            )
            self.add_error(None, reason)
            return False
        cards.audience = stored.audience if stored else Audience.NOBODY
        cards.save()
        if stored and str(stored) != str(cards):
            audit_log.record(self.editor, AuditEvent.RENAMED_CARDS, f"{stored} → {cards}")
        if not stored or "audience" in self.changed_data:
            cards.set_audience(self.cleaned_data["audience"])
            if cards.audience != (stored.audience if stored else Audience.NOBODY):
                audit_log.record(
                    self.editor, AuditEvent.CHANGED_AUDIENCE, cards, cards.get_audience_display()
                )
        return True
