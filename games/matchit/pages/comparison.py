"""Why a card fits or does not, shown by putting its quantity beside the top card's."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from cards.quantities import NUMBER_WORDS
from games.matchit.cards import CARDS
from games.matchit.faces import CardFace, Colour, lying_ten_frame
from games.matchit.view import View


@dataclass(frozen=True)
class Side:
    face: CardFace | None
    picture: str  # A ten frame, or a colour.


@dataclass(frozen=True)
class Comparison:
    sides: tuple[Side, ...]
    fits: bool
    text: str


def compare(view: View, key: str, by_quantity_only: bool = False) -> Comparison:
    card, top = CARDS[key], CARDS[view.discards[-1]]
    own, theirs = CardFace(key), CardFace(top.key)
    by_quantity = top.quantity is not None and card.quantity == top.quantity
    by_colour = card.colour == view.colour and not by_quantity_only
    if card.special and not by_quantity and not by_quantity_only:
        return Comparison((Side(own, ""),), True, _("This card can always be laid."))

    if card.quantity is None or top.quantity is None or (by_colour and not by_quantity):
        if by_quantity_only:
            return Comparison((Side(own, ""), Side(theirs, "")), False, "")
        # Without the cards, or a yellow 1 on a yellow 0 would read as "1 = 0".
        sides = (Side(None, Colour(card.colour).svg), Side(None, Colour(view.colour).svg))
        return Comparison(
            sides, by_colour, _("The same colour!") if by_colour else _("Another colour.")
        )

    sides = (
        Side(own, lying_ten_frame(card.quantity, card.colour)),
        Side(theirs, lying_ten_frame(top.quantity, view.colour)),
    )
    words = {"own": NUMBER_WORDS[card.quantity], "top": NUMBER_WORDS[top.quantity]}
    text = (
        _("%(own)s and %(top)s: as many!")
        if by_quantity
        else _("%(own)s and %(top)s: not as many.")
    )
    return Comparison(sides, by_quantity, (text % words).capitalize())
