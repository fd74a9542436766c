"""What the tiger says after a move, and what a screen reader is told."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.drawing.avatars import Avatar
from games.drawing.news import filled_in, joined
from games.matchit.faces import Colour, DeckFaces
from games.matchit.pages import narration
from games.matchit.pages.comparison import Comparison, compare
from games.matchit.pages.hand import Hand
from games.matchit.state import Action, Event
from games.matchit.view import View

# What can happen while a hint is showing, and deserves the bubble.
_ASIDES = ("called", "will_call", "knocked", "knocked_in_vain", "hid", "showed")


@dataclass(frozen=True)
class Talk:
    view: View
    deck: DeckFaces
    hand: Hand
    avatars: Sequence[Avatar]
    events: Sequence[Event]
    action: Action | None
    refusal: str

    @cached_property
    def lines(self) -> list[narration.Line]:
        return narration.lines(self.events, self.avatars, self.deck)

    @property
    def shown_lines(self) -> list[narration.Line]:
        """Return what the bubble has room for: the last two lines, and any that explains them."""
        return [*(line for line in self.lines[:-2] if line.explains), *self.lines[-2:]]

    @cached_property
    def comparison(self) -> Comparison | None:
        if self.view.phase != "laying" or self.view.seat is None:
            return None
        if self.action and self.refusal in ("no_match", "not_same_quantity"):
            is_several = len(self.action.cards) > 1
            compared = (compare(self.view, self.deck, key, is_several) for key in self.action.cards)
            return next((each for each in compared if not each.fits), None)
        has_other_news = self.refusal or any(event.name in _ASIDES for event in self.events[:1])
        if has_other_news or not self.hand.marked_cards:
            return None
        return compare(self.view, self.deck, self.hand.marked_cards[0])

    @cached_property
    def prompt(self) -> str:
        view, name = self.view, {"name": self.avatars[self.view.turn].name}
        if self.comparison and self.comparison.text and self.refusal != "not_same_quantity":
            return self.comparison.text
        if self.refusal:
            words = narration.REFUSALS_WITH_A_SET if self.deck.from_set else narration.REFUSALS
            return str(words[self.refusal])
        if view.phase in ("won", "over"):
            return ""
        if self.hand.is_naming:
            return _("Choose a colour!")
        if self.hand.must_pick_up:
            return _("Pass the tablet to %(name)s.") % name
        by_button = {
            "draw": _("No card fits. Draw from the pile."),
            "pass": _("No card fits. Say pass."),
            "hint": _("Would you like a hint?"),
            "knock": _("The robot forgot to say “One card left!” Knock on the table!"),
            "call": _("Say “One card left!”"),
        }
        is_alone = self.hand.has_turn_here and not view.options.shared_device
        turn = _("Your turn!") if is_alone else _("%(name)s has the turn.") % name
        return by_button.get(self.hand.marked_button, turn)

    @property
    def spoken(self) -> str:
        return " ".join([*(line.text for line in self.lines), self.prompt])

    @cached_property
    def top_card(self) -> str:
        return self._about_top(self.deck.of(self.view.discards[-1]).name)

    def _about_top(self, name: str) -> str:
        top = filled_in(_("Top card: %(card)s."), card=name)
        if not self.view.colour:
            return top
        colour = Colour(self.view.colour).name
        return joined([top, _("The colour is %(colour)s.") % {"colour": colour}])

    @property
    def news(self) -> str:
        """Tell a screen reader all that a sighted player would have taken in."""
        parts = [line.for_screen_reader for line in self.lines]
        for event in self.events:
            left = self.view.players[event.seat].cards
            if event.name == "drew" and event.seat == self.view.seat:
                drawn = self.deck.names_in_news(self.view.hand[-event.count :])
                parts.append(filled_in(_("You got %(cards)s."), cards=drawn))
            elif event.name == "laid" and left:
                text = ngettext("%(count)d card in hand.", "%(count)d cards in hand.", left)
                parts.append(text % {"count": left})
        if self.hand.marked_cards and not self.refusal:
            marked = self.deck.names_in_news(self.hand.marked_cards)
            parts.append(filled_in(_("Look at %(cards)s."), cards=marked))
        top = self._about_top(self.deck.names_in_news(self.view.discards[-1:]))
        return joined([*parts, self.prompt, top])
