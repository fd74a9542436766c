"""What the templates get to know about a game of Match it. It is built from one view alone."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from cards.matchit import are_few
from cards.matchit_faces import CardFace, Colour
from games.matchit import device, seating
from games.matchit.hand import Hand
from games.matchit.state import Action, Event, State
from games.matchit.talk import Talk
from games.matchit.view import view
from games.seats import sitters
from games.table import Table

DISCARDS_SHOWN = 4


class Board:
    def __init__(
        self, table: Table[State, Action, Event], seen: int | None, guide: Action | None = None
    ) -> None:
        """The whole table is sent after every move, so what the page has `seen` does not matter."""
        self.is_live = table.game.is_live
        viewer = min(table.here, default=None) if self.is_live else device.viewer(table.state)
        shown = self.view = view(table.state, viewer, table.now_ms)
        seated = sitters(table.seats)
        self.query = table.game.query
        self.is_over = shown.phase in ("won", "over")

        self.hand = Hand(shown, table.here, guide, table.refusal)
        self.hand_owner, self.in_turn = seated[self.hand.seat], seated[shown.turn]
        # A device that is passed on turns the table to whoever holds it.
        first = 0 if shown.options.open_hands and not self.is_live else self.hand.holder
        # Where the one button could speak for several, each of them gets their own.
        callers = device.possible_callers(table.state, table.here, table.now_ms)
        self.near_side, self.far_side = seating.sides(
            shown, seated, first, self.hand.seat, callers if len(callers) > 1 else ()
        )
        self.hand_is_far = any(place.seat == self.hand.seat for place in self.far_side)

        self.discards = tuple(map(CardFace, shown.discards[-DISCARDS_SHOWN:]))
        self.colour = Colour(shown.colour) if shown.colour else None
        self.colours = [Colour(colour) for colour in shown.colours]
        # The cards for the page to send across the table.
        self.travel = " ".join(
            f"{event.name}:{event.seat}:{event.count or len(event.cards)}"
            for event in table.events
            if event.name in ("laid", "drew")
        )

        self.talk = Talk(shown, self.hand, seated, table.events, table.action, table.refusal)
        self.warns_of_few_colours = table.game.version == 0 and are_few(shown.colours)
        self.winners = [seated[seat] for seat, place in enumerate(shown.places or ()) if place == 1]
        self.winner_names = get_text_list([sitter.name for sitter in self.winners], _("and"))
