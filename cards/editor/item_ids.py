"""Which item each pair is when a set is saved, so that answers stay with what was asked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from msgspec.structs import replace

from cards import meaning, uploads
from cards.faces import Face, FaceKind
from cards.meaning import Meaning
from cards.models import CardSet
from cards.pairs import Pair, new_item_id, uploads_of


@dataclass
class Change:
    """A pair as it was sent, until `settle` makes it the pair that can be stored."""

    pair: Pair
    answer: str = ""  # A `Meaning`, if the teacher has said.
    is_added: bool = False  # Whether it was pasted or imported, and has no row of its own.
    asks_about: Pair | None = None  # What it was, if only the teacher can tell if it still is.
    replaces: Pair | None = None  # What it was, if it has become another item.
    returns_as: Pair | None = None  # The item that it is, if it came without that item's parts.
    as_sent: Pair | None = None  # Kept if another pair has taken its id.

    @property
    def is_undecided(self) -> bool:
        return self.asks_about is not None and self.answer != Meaning.SAME

    @property
    def remark(self) -> str:
        text = _("“%(new)s” is something new to learn. The earlier answers stay with “%(old)s”.")
        return text % {"new": self.pair, "old": self.replaces}


def settle(changes: Sequence[Change], card_set: CardSet, shown: Iterable[Pair] = ()) -> None:
    """Give an id to each of the pairs that a set is to have.

    `shown` is what the page began with, which need not have been stored.
    """
    items = _Items(card_set, shown)
    left = list(changes)
    # The surest claim to an id goes first, wherever in the set it stands.
    for claim in (items.claim_unchanged, items.claim_corrected, items.claim_returned):
        left = [change for change in left if not claim(change)]
    for change in left:
        items.find_forerunner(change)
    for claim in (items.claim_corrected, items.ask):
        left = [change for change in left if not claim(change)]
    for change in left:
        items.begin_anew(change)
    in_use = {face.look for change in changes for face in change.pair.all_faces}
    for change in changes:
        known = change.returns_as
        if known is None and change.is_added:
            known = items.earlier.get(change.pair.id)
        if known:
            change.pair = _restored(change.pair, known, in_use)
            in_use |= {face.look for face in change.pair.all_faces}


class _Items:
    """Every item that a set has had. Each is given to one pair at most."""

    def __init__(self, card_set: CardSet, shown: Iterable[Pair]) -> None:
        origin = card_set.copied_from or card_set
        self.stored = {pair.id: pair for pair in origin.pairs}
        had = {pair.id: pair for pair in card_set.removed_pairs} | self.stored
        self.earlier = {pair.id: pair for pair in shown} | had
        self.by_cards = {meaning.cards_of(pair): pair for pair in had.values()}
        self.by_card: dict[tuple[str, str], list[Pair]] = {}
        for pair in had.values():
            for face in pair.faces:
                self.by_card.setdefault(face.look, []).append(pair)
        self.taken: set[str] = set()

    def claim_unchanged(self, change: Change) -> bool:
        before = self._before(change)
        is_equal = before is not None and meaning.cards_of(before) == meaning.cards_of(change.pair)
        return is_equal and self._take(change.pair.id)

    def claim_corrected(self, change: Change) -> bool:
        if (before := self._before(change)) is None or change.answer == Meaning.NEW:
            return False
        seems = meaning.of_change(before, change.pair)
        if change.answer == Meaning.SAME and seems != Meaning.SAME:
            change.asks_about = before  # The answer is needed again if the form comes back.
        if Meaning.SAME not in (change.answer, seems):
            return False
        change.pair = change.pair.with_each_face(lambda face: self._with_own_sound(face, before))
        return self._take(before.id)

    def claim_returned(self, change: Change) -> bool:
        """Let cards that the set has had before be the item that they were."""
        known = self.by_cards.get(meaning.cards_of(change.pair))
        if known is None or not self._take(known.id):
            return False
        change.pair, change.returns_as = self._without_remains(change).with_id(known.id), known
        return True

    def find_forerunner(self, change: Change) -> None:
        """Treat an added pair as a retyping of a removed one that it shares a card with."""
        if change.is_added:
            sharing = (x for face in change.pair.faces for x in self.by_card.get(face.look, []))
            free = [pair for pair in sharing if pair.id not in self.taken]
            if before := max(free, key=lambda pair: pair.id in self.stored, default=None):
                change.pair = change.pair.with_id(before.id)

    def ask(self, change: Change) -> bool:
        before = self.stored.get(change.pair.id)
        if before is None or change.answer == Meaning.NEW:
            return False
        if meaning.of_change(before, change.pair) or not self._take(before.id):
            return False
        change.asks_about = before
        return True

    def begin_anew(self, change: Change) -> None:
        pair = self._without_remains(change)
        if pair.id in self.earlier or pair.id in self.taken:
            if pair.id not in self.taken:
                change.replaces = self.stored.get(pair.id)
            elif not change.is_added:
                change.as_sent = change.pair
            pair = pair.with_id(new_item_id())
        self._take(pair.id)
        change.pair = pair

    def _with_own_sound(self, face: Face, before: Pair) -> Face:
        """Let a word that has moved here from another pair sound as it did there."""
        owners = self.by_card.get(face.look, [])
        other = next((pair for pair in owners if pair.id in self.stored), None)
        if other is None or before.id in [pair.id for pair in owners]:
            return face
        face = without_old_sound(face, before.all_faces)
        was = next(each for each in other.faces if each.look == face.look)
        return _with_sound_of(was, face)

    def _before(self, change: Change) -> Pair | None:
        return None if change.pair.id in self.taken else self.earlier.get(change.pair.id)

    def _take(self, item: str) -> bool:
        is_free = item not in self.taken
        self.taken.add(item)
        return is_free

    def _without_remains(self, change: Change) -> Pair:
        """Return the pair without the sounds, further cards and look-alikes of what it was."""
        pair = change.pair
        if (before := self.earlier.get(pair.id)) is None:
            return pair

        def further(main: Face, faces: tuple[Face, ...]) -> tuple[Face, ...]:
            is_kept = main.look in [face.look for face in before.all_faces]
            return tuple(face for face in faces if is_kept or face not in before.all_faces)

        return pair.edited(
            more_first=further(pair.first, pair.more_first),
            more_second=further(pair.faces[1], pair.more_second),
            alike=tuple(item for item in pair.alike if item not in before.alike),
            apart=tuple(item for item in pair.apart if item not in before.apart),
        ).with_each_face(lambda face: without_old_sound(face, before.all_faces))


def _restored(pair: Pair, known: Pair, in_use: set[tuple[str, str]]) -> Pair:
    """Return the pair with the sounds, further cards and look-alikes that its item had."""
    gone = uploads.missing(uploads_of([known]))
    known = known.with_each_face(lambda x: replace(x, sound="") if x.sound in gone else x)
    was = {face.look: old for old, face in meaning.side_by_side(known, pair)}
    is_turned = was[pair.first.look].look != known.first.look

    def usable(faces: tuple[Face, ...]) -> tuple[Face, ...]:
        whole = (face for face in faces if face.is_well_formed and face.value not in gone)
        return tuple(face for face in whole if face.look not in in_use)

    def heard_as_before(face: Face) -> Face:
        old = next((x for x in known.faces if x.says and x.value == face.value), None)
        if old and old.look == face.look and not face.says:
            face = replace(face, says=old.says, names=old.names)
        return _with_sound_of(was.get(face.look, face), face)

    firsts, seconds = usable(known.more_first), usable(known.more_second)
    if is_turned:
        firsts, seconds = seconds, firsts
    return pair.with_each_face(heard_as_before).edited(
        more_first=pair.more_first or firsts,
        more_second=pair.more_second or seconds,
        alike=pair.alike or known.alike,
        apart=pair.apart or known.apart,
    )


def _with_sound_of(old: Face, face: Face) -> Face:
    if face.sound or not old.sound:
        return face
    return replace(face, sound=old.sound, credit=face.credit or old.credit)


def without_old_sound(face: Face, earlier: Sequence[Face]) -> Face:
    """Return the face without a sound that was made for another word."""
    had_it = [each for each in earlier if face.sound and each.sound == face.sound]
    if not had_it or face.kind == FaceKind.SOUND or face.word in [each.word for each in had_it]:
        return face
    is_credit_for_sound = face.is_typed and face.credit == had_it[0].credit
    return replace(face, sound="", credit="" if is_credit_for_sound else face.credit)
