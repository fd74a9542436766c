"""What the editor's forms have in common."""

from collections.abc import Mapping
from typing import Any, Generic

from django import forms
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from cards.access import Audience
from cards.collection import LONGEST_NAME
from cards.editor.fields import TextField
from cards.models import Cards
from cards.names import CODES, in_every_language, language_shown, name_of_copy
from common.changes_only import ChangesOnlyForm, Value
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.fields import SchoolField
from players.models import User


class NamedForm(forms.Form):
    """A form for cards that have a name in each language.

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
        self.fields["audience"].choices = self._audiences()  # type: ignore[attr-defined]
        if instance.pk and (kept_by := ", ".join(map(str, instance.kept_by()))):
            note = _(
                "These classes have the cards from an earlier teacher, and keep them "
                "until you choose to show them to nobody: %(names)s."
            )
            self.fields["audience"].help_text = note % {"names": kept_by}
        places = editor.workplaces
        schools = places.managed if instance.pk else places.own
        if len(schools) > 1 and (editor.is_admin or instance.school_id in [x.pk for x in schools]):
            self.initial["school"] = instance.school_id
            blank = _("All schools") if editor.is_admin else "–"
            self.fields["school"] = SchoolField(schools, blank, required=not editor.is_admin)

    def _audiences(self) -> list[tuple[int, Any]]:
        """Return the choices. Only the server's admin can show cards to guests."""
        labels = {
            each: each.label for each in (Audience.NOBODY, Audience.OWN_CLASSES, Audience.SCHOOL)
        }
        if self.instance.owner_id == self.editor.pk:
            labels[Audience.OWN_CLASSES] = _("My classes")
        if self.editor.workplaces.are_several:
            labels[Audience.SCHOOL] = _("For the whole school")
        if self.editor.workplaces.are_several or self.instance.audience == Audience.EVERYONE:
            labels[Audience.EVERYONE] = Audience.EVERYONE.label
        if self.editor.is_admin or self.instance.audience == Audience.PUBLIC:
            labels[Audience.PUBLIC] = Audience.PUBLIC.label
        return [(each.value, label) for each, label in labels.items()]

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
        if "school" in self.data and "school" in self.cleaned_data:
            cards.school = self.cleaned_data["school"]
        cards.save()
        if stored and str(stored) != str(cards):
            renamed = f"{stored} → {cards}"
            audit_log.record(self.editor, AuditEvent.RENAMED_CARDS, renamed, about=cards)
        if stored and stored.school != cards.school:
            where = cards.school or _("All schools")
            audit_log.record(self.editor, AuditEvent.CHANGED_AUDIENCE, cards, where)
        if not stored or "audience" in self.changed_data:
            audience_before = cards.audience
            is_by_owner = cards.owner == self.editor and not self.editor.is_admin
            cards.set_audience(self.cleaned_data["audience"], is_by_owner)
            if cards.audience != audience_before:
                audit_log.record(
                    self.editor, AuditEvent.CHANGED_AUDIENCE, cards, cards.audience_label
                )
        return True
