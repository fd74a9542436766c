"""A deck that is dealt from a card set.

The rules know only colours and quantities. Here each quantity is a *slot*, whose cards show the
different faces of one item, or of all the items that come to one number.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from cards import rivals
from cards.faces import Face, FaceKind
from cards.models import CardSet
from cards.pairs import Pair
from games.matchit.cards import CARDS, COLOURS, QUANTITIES, RECYCLING_QUANTITIES, compose
from records.learning.hints import PATHS_THAT_SHARE_IDS
from records.learning.subjects import Subject

# Those with a recycling card are filled first, so that a small deck has some.
SLOTS = tuple(dict.fromkeys([*RECYCLING_QUANTITIES.values(), *QUANTITIES]))
# A deck gets a tiger for every second slot, in this order.
TIGERS = ("reverse-1", "skip-1", "draw_two-1", "reverse-2", "skip-2")
FEWEST_TIGERS = 3  # With so many, a slot for each seat makes a deck that is large enough.
ANSWER_COLOUR = COLOURS[1]  # Its cards show the second side of their items.


class Front(NamedTuple):
    """What one card shows, and the item that it is about."""

    face: Face
    subject: Subject


@dataclass(frozen=True)
class SetDeck:
    fronts: dict[str, Front]  # By the card's key. The tigers have none.
    cards: list[str]
    slots: int
    items: set[str]  # A slot may hold more of them than its cards can show.

    @property
    def faces(self) -> dict[str, Face]:
        return {key: front.face for key, front in self.fronts.items()}

    @property
    def subjects(self) -> dict[str, Subject]:
        return {key: front.subject for key, front in self.fronts.items()}


def make(
    card_set: CardSet,
    wanted: Sequence[str],
    fewest: int,
    random: Random,
    taught: Sequence[str] = (),
) -> SetDeck:
    """Make a deck of the wanted items, from the first on, or of items by lot if none is wanted.

    With under `fewest` slots, the set's first other items are added, as far as there are any. If
    some items are named as `taught`, the lot is among those, and they are the first to be added.
    """
    items = {item: pair.with_each_face(_in_sight) for item, pair in card_set.items.items()}
    borrowed = _borrowed(card_set, items)
    whole = {item: _with_borrowed(pair, borrowed[item]) for item, pair in items.items()}
    slots = _Slots(whole, card_set.kept_apart)
    taught = taught or [*items]
    for item in [item for item in wanted if item in items] or random.sample(taught, len(taught)):
        slots.add(item)
    for item in (*taught, *items):
        if len(slots.filled) < fewest:
            slots.add(item)

    ordinary = [f"{colour}-{slot}" for colour in COLOURS for slot in SLOTS[: len(slots.filled)]]
    cards = compose(ordinary, TIGERS[: max(FEWEST_TIGERS, len(slots.filled) // 2)])
    fronts: dict[str, Front] = {}
    for slot, own in zip(SLOTS, slots.filled, strict=False):
        keys = [key for key in cards if CARDS[key].quantity == slot]
        in_turn = _fronts([(items[item], borrowed[item]) for item in own], random)
        fronts |= zip(keys, in_turn, strict=False)
    return SetDeck(fronts, cards, len(slots.filled), {x for slot in slots.filled for x in slot})


class _Slots:
    """Sorts items into slots, so that no card could be read as belonging to two."""

    def __init__(self, items: Mapping[str, Pair], also_apart: Mapping[str, list[str]]) -> None:
        self.filled: list[list[str]] = []
        self._numbers = {item: pair.number for item, pair in items.items()}
        self._apart = {x: {*own, *also_apart[x]} for x, own in rivals.kept_apart(items).items()}

    def add(self, item: str) -> None:
        """Give the item a place, unless the deck is full or holds one of its rivals."""
        number = self._numbers[item]
        same = (x for x in self.filled if number is not None and self._numbers[x[0]] == number)
        own = next(same, None)
        others = {other for slot in self.filled if slot is not own for other in slot}
        if item in others or item in (own or ()) or others & self._apart[item]:
            return
        if own:
            own.append(item)
        elif len(self.filled) < len(SLOTS):
            self.filled.append([item])


def _in_sight(face: Face) -> Face:
    """Return a face that can be matched by looking, since a tap on a card in the hand lays it."""
    seen = replace(face.on_paper, sound=face.sound)
    if not face.says:
        return seen
    # Its name was the question, as in "the sound s". Now it must say what the card shows.
    has_own_name = seen.kind in (FaceKind.TEXT, FaceKind.QUANTITY, FaceKind.CLOCK)
    return replace(seen, names={} if has_own_name else face.says)


def _borrowed(card_set: CardSet, items: Mapping[str, Pair]) -> dict[str, list[Pair]]:
    """Return each item as the other steps of its path have it, so that S also goes on the sun."""
    steps: Iterable[CardSet] = ()
    if card_set.is_built_in and card_set.path in PATHS_THAT_SHARE_IDS:
        steps = CardSet.objects.filter(is_built_in=True, path=card_set.path).exclude(pk=card_set.pk)
    found: dict[str, list[Pair]] = {item: [] for item in items}
    for step in steps:
        for item, pair in step.items.items():
            if item in items and {*pair.meanings} & {*items[item].meanings}:
                found[item].append(pair)
    return found


def _new_faces(pair: Pair, borrowed: Sequence[Pair]) -> list[Face]:
    own = {(face.kind, face.value) for face in pair.all_faces}
    faces = [face for other in borrowed for face in other.all_faces]
    new = (x for x in faces if (x.kind, x.value) not in own and x.kind != FaceKind.SOUND)
    return _each_once(map(_in_sight, new))


def _each_once(faces: Iterable[Face]) -> list[Face]:
    return list({(face.kind, face.value): face for face in faces}.values())


def _with_borrowed(pair: Pair, borrowed: Sequence[Pair]) -> Pair:
    return pair.edited(
        more_first=(*pair.more_first, *_new_faces(pair, borrowed)),
        apart=(*pair.apart, *(item for other in borrowed for item in other.apart)),
    )


def _fronts(items: Sequence[tuple[Pair, Sequence[Pair]]], random: Random) -> Iterator[Front]:
    """Yield a slot's cards: from the first side, the second and the borrowed faces, in turn."""
    sides: list[list[Front]] = [[], [], []]
    for pair, borrowed in items:
        subject = Subject(pair.id, pair.quantity)
        for side, faces in zip(sides, (*pair.sides, _new_faces(pair, borrowed)), strict=True):
            side.extend(Front(face, subject) for face in faces)
    shuffled = [cycle(random.sample(side, len(side))) for side in sides if side]
    return map(next, cycle(shuffled))
