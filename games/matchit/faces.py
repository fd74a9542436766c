"""How a card of Match it looks, and what it is called."""

from dataclasses import dataclass
from functools import cache

from django.templatetags.static import static
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from cards import quantities
from cards.quantities import INK, die, figure
from games.matchit.cards import CARDS, COLOURS, QUANTITIES, Card

PAINT = {
    "blue": "#1f6fd6",
    "green": "#23913f",
    "red": "#d92f26",
    "yellow": "#fbc916",
    "purple": quantities.PURPLE,
}
COLOUR_NAMES = {
    "blue": _("blue"),
    "green": _("green"),
    "red": _("red"),
    "yellow": _("yellow"),
    "purple": _("purple"),
}
CARD_NAMES = {
    "blue": _("blue card"),
    "green": _("green card"),
    "red": _("red card"),
    "yellow": _("yellow card"),
    "purple": _("purple card"),
}
FORMS = {
    "blue": "animals",
    "green": "things",
    "red": "dice",
    "yellow": "numeral",
    "purple": "frame",
}
SPECIAL_NAMES = {
    "blue": _("blue recycling card, two fingers"),
    "green": _("green recycling card, three sticks"),
    "red": _("red recycling card, four pips on two dice"),
    "yellow": _("yellow recycling card, five fingers"),
    "purple": _("purple recycling card, six dice with one pip each"),
    "reverse": _("tiger card, reverse"),
    "skip": _("tiger card, skip"),
    "draw_two": _("tiger card, draw two"),
}


@dataclass(frozen=True)
class Colour:
    key: str

    @property
    def name(self) -> str:
        return str(COLOUR_NAMES[self.key])

    @property
    def svg(self) -> str:
        """Draw a disc with the colour's own mark, for those who cannot tell the colours apart."""
        disc = f'<circle cx="20" cy="20" r="20" fill="{PAINT[self.key]}"></circle>'
        return _svg("swatch", "0 0 40 40", disc + _mark(self.key, 20, 20, 24))


@dataclass(frozen=True)
class CardFace:
    key: str

    @property
    def card(self) -> Card:
        return CARDS[self.key]

    @property
    def svg(self) -> str:
        return _card_svg(self.card)

    @property
    def name(self) -> str:
        return _card_name(self.card, get_language())


def colour_rows() -> list[tuple[Colour, list[CardFace]]]:
    return [(Colour(each), [CardFace(f"{each}-{n}") for n in QUANTITIES]) for each in COLOURS]


def lying_ten_frame(quantity: int, colour: str) -> str:
    """Draw a ten frame on its side, which is how two quantities are put beside each other."""
    frame = quantities.ten_frame(quantity, PAINT[colour])
    return _svg("ten-frame", "10 25 120 50", f'<g transform="matrix(0 1 1 0 0 0)">{frame}</g>')


@cache
def _card_name(card: Card, language: str | None) -> str:
    if card.special or card.quantity is None:
        return str(SPECIAL_NAMES[card.colour or card.special])
    return f"{CARD_NAMES[card.colour]}, {quantities.name(FORMS[card.colour], card.quantity)}"


@cache
def _card_svg(card: Card) -> str:
    drawing = _tiger(card.special) if card.quantity is None else _coloured(card, card.quantity)
    return _svg("face", "0 0 100 140", drawing)


def _tiger(sign: str) -> str:
    return (
        f'<rect width="100" height="140" rx="10" fill="{INK}"></rect>'
        '<rect x="6" y="6" width="88" height="128" rx="5" fill="#fff0cf"></rect>'
        f'<image href="{static("img/tiger.svg")}" x="18" y="9" width="64" height="70"></image>'
    ) + figure(sign, 50, 106, 52)


def _coloured(card: Card, quantity: int) -> str:
    frame = (
        f'<rect width="100" height="140" rx="10" fill="{PAINT[card.colour]}"></rect>'
        '<path d="M25 6h64q5 0 5 5v104q-19 0-19 19H11q-5 0-5-5V25q19 0 19-19z" fill="#fff"></path>'
    )
    marks = _mark(card.colour, 11.5, 11.5, 14) + _mark(card.colour, 88.5, 128.5, 14)
    return frame + marks + _picture(card, quantity)


def _picture(card: Card, quantity: int) -> str:
    if card.special:
        return _unusual(card.colour) + figure("recycling", 83, 17, 30)
    return quantities.FORMS[FORMS[card.colour]](quantity)


def _unusual(colour: str) -> str:
    if colour == "purple":
        return "".join(die(1, x, y, 26) for x in (30, 61) for y in (48, 79, 110))
    if colour == "red":
        return die(3, 42, 50, 46) + die(1, 54, 102, 46)
    name = {"blue": "two-fingers", "green": "tally", "yellow": "five-fingers"}[colour]
    return figure(name, 50, 76, 84)


def _mark(colour: str, x: float, y: float, size: float) -> str:
    ink = INK if colour == "yellow" else "#fff"
    return f'<g color="{ink}">{figure(f"mark-{colour}", x, y, size)}</g>'


def _svg(css_class: str, box: str, drawing: str) -> str:
    return SafeString(
        f'<svg class="{css_class}" viewBox="{box}" aria-hidden="true">{drawing}</svg>'
    )
