"""Who sits where around the table."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from cards.matchit_faces import CardFace
from games.matchit.hand import faces
from games.matchit.view import View
from games.seats import Sitter


@dataclass(frozen=True)
class Place:
    seat: int
    sitter: Sitter
    cards: int
    has_called: bool
    has_turn: bool
    rank: int | None
    helps: Sitter | None
    small_cards: tuple[CardFace | None, ...]  # Empty for the hand that is shown in large.
    has_call_button: bool = False


def sides(
    view: View, sitters: Sequence[Sitter], first: int, large_seat: int, callers: Container[int] = ()
) -> tuple[list[Place], list[Place]]:
    """The near and the far side, each from the left, so that play goes clockwise."""

    def place(seat: int) -> Place:
        seen = view.players[seat]
        is_ranked = seat in view.finished or view.phase == "over"
        return Place(
            seat=seat,
            sitter=sitters[seat],
            cards=seen.cards,
            has_called=seen.has_called,
            has_turn=seat == view.turn and view.phase in ("laying", "naming"),
            rank=view.places[seat] if view.places and is_ranked else None,
            helps=None if seen.helps is None else sitters[seen.helps],
            small_cards=() if seat == large_seat else tuple(faces(seen)),
            has_call_button=seat in callers,
        )

    places = [place((first + step) % len(sitters)) for step in range(len(sitters))]
    return places[:1] + places[3:], places[1:3]
