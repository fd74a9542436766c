"""Form fields that the editors share."""

from typing import Any

import msgspec
from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards import languages
from cards.models import MOST_PAIRS, Recording
from cards.pairs import Pair
from cards.recording.carried import CarriedRecording
from files.text import tidy


class TextField(forms.CharField):
    def __init__(self, longest: int, **options: Any) -> None:
        super().__init__(max_length=longest, required=False, **options)
        self.widget.attrs["autocomplete"] = "off"

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class PairsField(forms.Field):
    """Pairs that the page sends back as it got them."""

    widget = forms.HiddenInput
    default_error_messages = {"invalid": _("The page is out of date. Open it again.")}

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[Pair]:
        try:
            pairs = msgspec.json.decode(value or "", type=list[Pair])
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise forms.ValidationError(self.error_messages["invalid"]) from None
        if not (len(pairs) <= MOST_PAIRS and all(pair.is_well_formed for pair in pairs)):
            raise forms.ValidationError(self.error_messages["invalid"])
        return pairs

    def prepare_value(self, value: Any) -> Any:
        return msgspec.json.encode(value).decode() if isinstance(value, list) else value


class RecordingsField(forms.Field):
    """An import's recordings, carried along while its form has a mistake."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[CarriedRecording]:
        out_of_date = forms.ValidationError(PairsField.default_error_messages["invalid"])
        try:
            recordings = msgspec.json.decode(value or "[]", type=list[CarriedRecording])
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise out_of_date from None
        if not all(each.is_well_formed for each in recordings):
            raise out_of_date
        return recordings


class AnyOfField(forms.MultipleChoiceField):
    """Ticks whose choices may have gone while the page was open."""

    def valid_value(self, value: Any) -> bool:
        return True


class LanguageField(forms.ChoiceField):
    """The language of the words on one side of a set: 0 is the first, and 1 the second."""

    LABELS = [_("Language of the first cards"), _("Language of the second cards")]

    def __init__(self, side: int, code: str) -> None:
        choices = languages.choices(code)
        super().__init__(label=self.LABELS[side], choices=choices, initial=code, required=False)


class HeardInField(forms.ChoiceField):
    """The language whose recordings go first for a class or a pupil."""

    def __init__(self, code: str, blank: Any, recordings: QuerySet[Recording]) -> None:
        choices = [("", blank), *languages.choices(code)[1:]]
        recorded = {*recordings.values_list("language", flat=True).distinct()}
        if code and code not in recorded:
            note = _("Nothing is recorded in %(language)s yet, so the page's language is heard.")
            help_text = note % {"language": languages.name(code)}
        else:
            help_text = gettext(
                "A card that nobody has recorded in it is heard in the page's language."
            )
        label = _("Language to hear the cards in")
        super().__init__(label=label, choices=choices, required=False, help_text=help_text)
