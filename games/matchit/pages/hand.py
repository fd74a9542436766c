"""The hand that is shown in large, and what can be done with it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.functional import cached_property

from games.matchit.cards import CARDS
from games.matchit.faces import CardFace, DeckFaces
from games.matchit.state import Action
from games.matchit.view import SeenPlayer, View


def faces(player: SeenPlayer, deck: DeckFaces) -> list[CardFace | None]:
    """Return a player's cards, with None for each card of which only the back can be seen."""
    return [None] * player.cards if player.hand is None else list(map(deck.of, player.hand))


class Buttons(NamedTuple):
    is_pass_off: bool
    is_several_off: bool
    is_hint_off: bool
    has_helper: bool
    unusable: tuple[str, ...] = ()  # The buttons that are not shown.


class Hand:
    def __init__(
        self,
        view: View,
        deck: DeckFaces,
        here: Sequence[int],
        guide: Action | None,
        refusal: str,
        is_gentle: bool = False,
    ) -> None:
        """Prepare the hand.

        `here` is the seats at this device, and `guide` is the tutorial's next move.
        """
        self._view, self._guide, self._refusal = view, guide, refusal
        self._here, self._is_gentle = here, is_gentle
        self.holder = view.holder if view.holder in here else min(here, default=0)
        # The holder's own, or that of the player that they have gone on to help.
        helps = None if view.seat is None else view.players[view.seat].helps
        self.seat = self.holder if helps is None else helps
        self.cards = faces(view.players[self.seat], deck)
        self.is_hidden = view.players[self.seat].hides_hand
        self.is_anothers = self.seat not in here
        self.may_tap = view.phase == "laying" and view.turn == self.seat and bool(here)

        is_persons_turn = self.has_turn_here = view.turn in here
        self.is_naming = is_persons_turn and view.phase == "naming"
        self.must_pick_up = is_persons_turn and view.phase == "laying" and view.seat is None
        people = [view.players[seat] for seat in here]
        self.has_helper = is_persons_turn and any(person.helps == view.turn for person in people)
        self.knock_rests_until_ms = max((each.knock_rests_until_ms for each in people), default=0)

    @cached_property
    def may_lay_several(self) -> bool:
        """Return whether to offer laying several cards.

        It is offered whenever the top card has a quantity, so that the button gives no match away.
        """
        return "hint" in self._view.allowed and CARDS[self._view.discards[-1]].quantity is not None

    @cached_property
    def buttons(self) -> Buttons:
        allowed = self._view.allowed
        return Buttons(
            is_pass_off="pass" not in allowed,
            is_several_off=not self.may_lay_several,
            is_hint_off="hint" not in allowed,
            has_helper=self.has_helper,
            unusable=self._unusable() if self._is_gentle else (),
        )

    def _unusable(self) -> tuple[str, ...]:
        view = self._view
        usable = {
            "pass": "pass" in view.allowed,
            "several": any(len(move.cards) > 1 for move in view.legal),
            "hint": "hint" in view.allowed,
            "call": "call" in view.allowed or self._may_another_call,
            "knock": view.forgotten is not None and {*self._here} != {view.forgotten.seat},
        }
        return tuple(name for name, is_usable in usable.items() if not is_usable)

    @property
    def _may_another_call(self) -> bool:
        people = (self._view.players[seat] for seat in self._here)
        return any(each.cards == 1 and not each.has_called for each in people)

    @property
    def shown(self) -> tuple[tuple[CardFace | None, bool], ...]:
        """Return each card, and whether it is marked."""
        return tuple((face, bool(face and face.key in self.marked_cards)) for face in self.cards)

    @cached_property
    def marked_cards(self) -> tuple[str, ...]:
        if self._guide:
            return self._guide.cards
        if self._view.hinted:
            return self._view.best_cards
        return (self._view.pointed,) if self._view.pointed else ()

    @cached_property
    def marked_button(self) -> str:
        if len(self.marked_cards) > 1:
            return "several"
        if self._guide:
            return self._guide.colour or self._guide.name
        is_stuck = self._view.hinted and not self._view.best_cards
        if is_stuck or self._refusal in ("no_more_draws", "draw_first"):
            return "draw" if "draw" in self._view.allowed else "pass"
        return "hint" if self._view.offers_hint and "hint" in self._view.allowed else ""
