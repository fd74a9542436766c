"""A round, as its templates show it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.loaded_game import LoadedGame
from games.find import rules
from games.find.rules import CARDS, Event, State, Tap

# What may hatch from the egg at the end of the trail.
SURPRISES = "🐣🐢🦕🐊🐧🦉🦆🦜🦚🐉🦎🐙🦋🐞🐸🦖🦢🐠🦀🐌🦄🐝🐡🦔"


# These two hold only text, so that the templates that draw them can be remembered.
class Card(NamedTuple):
    number: int  # From 0.
    name: str
    svg: str
    state: str  # Empty until a miss: then "partner" for the right card, and "aside" for the rest.

    @property
    def label(self) -> str:
        return _("Card %(number)s: %(name)s") % {"number": self.number + 1, "name": self.name}


class Asked(NamedTuple):
    name: str
    svg: str
    is_heard: bool
    partner_svg: str  # After a miss.
    # Once the round is over.
    surprise: str
    query: str

    @property
    def label(self) -> str:
        return _("Find: %(card)s") % {"card": self.name}

    @property
    def spoken(self) -> str:
        """Return what is read aloud in place of the card's own name."""
        return _("These two belong together.") if self.partner_svg else ""


class Board:
    def __init__(self, loaded: LoadedGame[State, Tap, Event], seen: int | None) -> None:
        """Prepare the table. All of it is sent after every tap, whatever the page has `seen`."""
        state, game = loaded.state, loaded.game
        self.query, self.uploads = game.query, game.setup.uploads
        self.done, self.is_over = state.done, rules.is_over(state)
        self.surprise = SURPRISES[game.uuid.int % len(SURPRISES)] if self.is_over else ""
        self.event = loaded.events[-1].name if loaded.events else ""
        self._refusal = loaded.refusal

        number = min(state.done, len(state.questions) - 1)
        shown = game.setup.pairs[number * (CARDS + 1) : (number + 1) * (CARDS + 1)]
        asked, *faces = (pair.first for pair in shown)
        revealed = state.questions[number].right_card if state.is_showing_partner else None
        others = "aside" if state.is_showing_partner or self.is_over else ""
        self.cards = [
            Card(place, face.name, face.svg, "partner" if place == revealed else others)
            for place, face in enumerate(faces)
        ]
        self._partner = None if revealed is None else self.cards[revealed]
        self.question = Asked(
            asked.name,
            asked.svg,
            is_heard=bool(asked.sound),
            partner_svg=self._partner.svg if self._partner else "",
            surprise=self.surprise,
            query=self.query if self.is_over else "",
        )

    @property
    def news(self) -> str:
        """Tell a screen reader what has happened, and what comes next."""
        if self._refusal == "paused":
            return _("Pause! Look at your teacher.")
        if self.is_over:
            return ""
        if partner := self._partner:
            words = {
                "card": self.question.name,
                "partner": partner.name,
                "number": partner.number + 1,
            }
            return _("%(card)s goes with %(partner)s. Tap card %(number)d.") % words
        return " ".join([_("Yes!"), self.question.label]) if self.event else self.question.label
