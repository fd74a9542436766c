"""The 65 cards of Match it. Stored games and decks refer to them by key, so keys never change."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

COLOURS = ("blue", "green", "red", "yellow", "purple")
QUANTITIES = range(11)
RECYCLING_QUANTITIES = {"blue": 2, "green": 3, "red": 4, "yellow": 5, "purple": 6}
TIGER_COUNTS = {"reverse": 2, "skip": 2, "draw_two": 1}
HAND_SIZE = 5
SEATS = range(2, 5)


@dataclass(frozen=True)
class Card:
    key: str
    colour: str = ""
    quantity: int | None = None
    special: str = ""  # "recycling", or a tiger's sign.


def _all_cards() -> Iterable[Card]:
    for colour in COLOURS:
        yield from (Card(f"{colour}-{quantity}", colour, quantity) for quantity in QUANTITIES)
    for colour, quantity in RECYCLING_QUANTITIES.items():
        yield Card(f"{colour}-recycling", colour, quantity, "recycling")
    for sign, count in TIGER_COUNTS.items():
        yield from (Card(f"{sign}-{copy + 1}", special=sign) for copy in range(count))


CARDS = {card.key: card for card in _all_cards()}
ORDINARY = tuple(key for key, card in CARDS.items() if not card.special)
TIGERS = tuple(key for key, card in CARDS.items() if not card.colour)


def colours_in(keys: Iterable[str]) -> tuple[str, ...]:
    present = {CARDS[key].colour for key in keys}
    return tuple(colour for colour in COLOURS if colour in present)


def are_few(colours: Sequence[str]) -> bool:
    """Return whether the colours are so few that quantity will rarely matter."""
    return len(colours) < 3


def compose(ordinary: Iterable[str], tigers: Iterable[str]) -> list[str]:
    """Make a deck of these cards, and each recycling card whose colour and quantity are in."""
    keys = list(ordinary)
    colours, quantities = colours_in(keys), {CARDS[key].quantity for key in keys}
    recycling = [colour for colour in colours if RECYCLING_QUANTITIES[colour] in quantities]
    return [*keys, *(f"{colour}-recycling" for colour in recycling), *tigers]


def cards_needed(seats: int) -> int:
    """Return the size of the smallest deck: a hand each, and one more for the piles."""
    return HAND_SIZE * (seats + 1)


def most_seats(keys: Sequence[str]) -> int:
    return max((seats for seats in SEATS if cards_needed(seats) <= len(keys)), default=0)
