"""The form for one pair: its faces, and its look-alikes."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from cards import meaning
from cards.editor import item_ids
from cards.editor.fields import AnyOfField, PairsField
from cards.faces import Face
from cards.meaning import Likeness
from cards.models import MOST_PAIRS, CardSet
from cards.pairs import MOST_FACES, Pair, Repeats, languages_of
from pages.teacher.sets.face_form import FaceForm


class PairForm(forms.Form):
    # The pair is known by what it was, since others may have come and gone meanwhile.
    before = PairsField()

    def __init__(
        self, data: Any, files: Any, pair: Pair | None, in_set: Sequence[Pair] = ()
    ) -> None:
        super().__init__(data, initial={"before": [pair] if pair else []})
        shown = self._shown(pair)
        self.first = FaceForm(data, files, shown.first if shown else None, "first")
        self.second = FaceForm(data, files, shown.second if shown else None, "second")
        self.more_first = self._more(data, files, "first", shown.more_first if shown else ())
        self.more_second = self._more(data, files, "second", shown.more_second if shown else ())
        others = [each for each in in_set if not shown or each.id != shown.id]
        self.fields["alike"] = AnyOfField(
            label=_("Look-alikes"),
            choices=[(each.id, each.label) for each in others],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        self.initial["alike"] = [
            each.id
            for each in others
            if shown and (each.id in shown.alike or shown.id in each.alike)
        ]

    def _shown(self, pair: Pair | None) -> Pair | None:
        """Return the pair that the page has shown, which may have moved in its set since."""
        if not self.is_bound:
            return pair
        try:
            return next(iter(self.fields["before"].clean(self.data.get("before"))), None)
        except forms.ValidationError:
            return None

    @staticmethod
    def _more(data: Any, files: Any, side: str, stored: Sequence[Face]) -> list[FaceForm]:
        """Return a form for each further face and for one more. One that is not sent is kept."""
        found = []
        further = [*stored, None][: MOST_FACES - 1]
        for number, face in enumerate(further, start=2):
            prefix = f"{side}{number}"
            if data and f"{prefix}-kind" in data:
                found.append(FaceForm(data, files, face, prefix))
            else:
                found.append(FaceForm(None, None, face, prefix))
        return found

    @property
    def has_more(self) -> bool:
        return any(each.face or each.errors for each in [*self.more_first, *self.more_second])

    @property
    def alike_shown(self) -> str:
        """Return the ticks that the page first showed, by which the user's changes are known."""
        return str(self.data.get("alike_shown", " ".join(self.initial["alike"])))

    def is_valid(self) -> bool:
        parts = [self.first, self.second, *self.more_first, *self.more_second]
        verdicts = [each.is_valid() for each in parts if each.is_bound]  # Each finds its faults.
        return super().is_valid() and all(verdicts)

    @property
    def pair(self) -> Pair:
        first, second = self.first.face, self.second.face
        assert first
        return next(iter(self.cleaned_data["before"]), Pair(first)).edited(
            first=first,
            second=None if second == first else second,
            more_first=tuple(self._further_faces(self.more_first)),
            more_second=tuple(self._further_faces(self.more_second)),
        )

    @staticmethod
    def _further_faces(parts: list[FaceForm]) -> Iterator[Face]:
        """Yield the faces. One that has become another example loses the old one's sound."""
        for part in parts:
            if part.face and part.was and meaning.likeness(part.was, part.face) < Likeness.MISSPELT:
                yield item_ids.without_old_sound(part.face, [part.was])
            elif part.face:
                yield part.face

    def save(self, card_set: CardSet) -> bool:
        pairs, before = list(card_set.pairs), self.cleaned_data["before"]
        place = next((index for index, pair in enumerate(pairs) if pair in before), len(pairs))
        self.was_changed_meanwhile = bool(before) and place == len(pairs)
        del pairs[place : place + 1]
        self.change = item_ids.Change(self.pair, self.data.get("meaning", ""), not before)
        item_ids.settle([*map(item_ids.Change, pairs), self.change], card_set, before)
        own = self.change.pair
        if len(pairs) >= MOST_PAIRS:
            self.add_error(None, _("A set holds at most %(limit)d pairs.") % {"limit": MOST_PAIRS})
        elif reason := Repeats(pairs).claim(own):
            self.add_error(None, reason)
        elif self.change.is_undecided:
            self.add_error(
                None, _("Say below whether each change is a correction or something new.")
            )
        else:
            own = own.with_languages(*(code or None for code in languages_of(pairs)))
            card_set.set_pairs(self._with_look_alikes([*pairs[:place], own, *pairs[place:]]))
            card_set.save()
        return not self.errors

    def _with_look_alikes(self, pairs: list[Pair]) -> list[Pair]:
        """Apply the ticks that the user has changed, on whichever pair the likeness is stored."""
        if "alike_shown" not in self.data:
            return pairs
        own, ticked = self.change.pair, set(self.cleaned_data["alike"])
        shown = set(self.data["alike_shown"].split())
        added, removed = (ticked - shown) & {each.id for each in pairs}, shown - ticked

        def changed(pair: Pair) -> Pair:
            if pair.id == own.id:
                return pair.edited(alike=tuple(sorted({*pair.alike, *added} - removed)))
            if pair.id in removed:
                return pair.edited(alike=tuple(other for other in pair.alike if other != own.id))
            return pair

        return [*map(changed, pairs)]
