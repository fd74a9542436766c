"""A quantity in each of its forms, as SVG for a card 100 wide and 140 high.

Nothing here comes from a user, so the markup is put together as plain strings.
"""

from collections.abc import Callable, Sequence
from functools import partial

from django.templatetags.static import static
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

INK = "#3b2414"
PURPLE = "#8440c4"
NUMBER_WORDS = [
    _("zero"),
    _("one"),
    _("two"),
    _("three"),
    _("four"),
    _("five"),
    _("six"),
    _("seven"),
    _("eight"),
    _("nine"),
    _("ten"),
    _("eleven"),
    _("twelve"),
    _("thirteen"),
    _("fourteen"),
    _("fifteen"),
    _("sixteen"),
    _("seventeen"),
    _("eighteen"),
    _("nineteen"),
    _("twenty"),
]

# One kind of figure for each quantity. Zero is the empty place where they would be.
ANIMALS = [
    "pen",
    "elephant",
    "bird",
    "cat",
    "pig",
    "frog",
    "fish",
    "rabbit",
    "duck",
    "mouse",
    "whale",
]
THINGS = [
    "basket",
    "car",
    "house",  # One house alone would look like the button that leads home.
    "boat",
    "balloon",
    "cup",
    "umbrella",
    "apple",
    "ice-cream",
    "sock",
    "hat",
]

# For 0 to 5 figures: their size and centres.
_FEW = [
    (82, [(50, 70)]),
    (72, [(50, 70)]),
    (52, [(50, 41), (50, 99)]),
    (40, [(50, 43), (29, 93), (71, 93)]),
    (38, [(29, 46), (71, 46), (29, 94), (71, 94)]),
    (35, [(31, 37), (71, 37), (50, 70), (29, 103), (69, 103)]),
]
# For 6 to 10: five above a line and the rest below it.
_FIVE = [(36, 24), (64, 24), (22, 52), (50, 52), (78, 52)]
_REST = [(22, 89), (50, 89), (78, 89), (36, 117), (64, 117)]

# Places in a die's three by three, for 0 to 6 pips.
_PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]


def figure(name: str, x: float, y: float, size: float) -> str:
    """Return a drawing from `static/img/figures.svg`, centred on a point."""
    return (
        f'<use href="{static("img/figures.svg")}#{name}" x="{x - size / 2:g}" y="{y - size / 2:g}"'
        f' width="{size:g}" height="{size:g}"></use>'
    )


def figures(names: Sequence[str], quantity: int) -> str:
    if quantity <= 5:
        size, places = _FEW[quantity]
        return "".join(figure(names[quantity], x, y, size) for x, y in places)
    line = '<path d="M14 70h72" stroke="#d9c7a5" stroke-width="1.5"></path>'
    places = _FIVE + _REST[: quantity - 5]
    return line + "".join(figure(names[quantity], x, y, 25.5) for x, y in places)


def die(pips: int, x: float, y: float, size: float) -> str:
    step = size * 0.27
    dots = (
        _dot(x + (int(place) % 3 - 1) * step, y + (int(place) // 3 - 1) * step, size * 0.1, INK)
        for place in _PIPS[pips]
    )
    return (
        f'<rect x="{x - size / 2:g}" y="{y - size / 2:g}" width="{size:g}" height="{size:g}"'
        f' rx="{size * 0.17:g}" fill="#fff6e6" stroke="{INK}" stroke-width="2.4"></rect>'
    ) + "".join(dots)


def dice(quantity: int) -> str:
    if quantity <= 6:
        return die(quantity, 50, 70, 70)
    return die(5, 50, 41, 52) + die(quantity - 5, 50, 99, 52)


def numeral(quantity: int) -> str:
    # A card is seen from both sides of the table, so 6 and 9 are underlined.
    line = f'<path d="M31 110h38" stroke="{INK}" stroke-width="6" stroke-linecap="round"></path>'
    text = f'<text class="numeral" x="50" y="97" font-size="76">{quantity}</text>'
    return text + line if quantity in (6, 9) else text


def ten_frame(quantity: int, colour: str) -> str:
    """Draw an upright ten frame, 46 by 115, around the card's centre.

    The left column fills first.
    """
    lines = "M27 12.5h46v115H27zM50 12.5v115" + "".join(
        f"M27 {12.5 + 23 * n}h46" for n in range(1, 5)
    )
    dots = (_dot(38.5 + 23 * (n // 5), 24 + 23 * (n % 5), 8.3, colour) for n in range(quantity))
    return f'<path d="{lines}" fill="#fff" stroke="{INK}" stroke-width="2"></path>{"".join(dots)}'


def ten_frames(quantity: int) -> str:
    """Draw one ten frame, or a full one and a second beside it."""
    if quantity <= 10:
        return ten_frame(quantity, PURPLE)
    frames = ((-26, 10), (26, quantity - 10))
    return "".join(f'<g transform="translate({x})">{ten_frame(n, PURPLE)}</g>' for x, n in frames)


def hand(raised: int) -> str:
    """Draw a hand, 60 wide and centred on the origin, with the thumb as the fifth finger."""
    tips = (-36, -41, -37, -28)
    fingers = "".join(
        f'<rect x="{-19 + 11 * n}" y="{tip if n < raised else -12}" width="11"'
        f' height="{12 - (tip if n < raised else -12)}" rx="5.5"></rect>'
        for n, tip in enumerate(tips)
    )
    thumb = '<rect x="-17" y="-12" width="11" height="36" rx="5.5" transform="rotate({} -11 19)">'
    palm = '<path d="M-19 -1v17a18 18 0 0 0 18 18h8a18 18 0 0 0 18-18v-17"></path>'
    parts = [thumb.format(-42) + "</rect>", fingers, palm]
    if raised < 5:
        parts = [fingers, palm, thumb.format(68) + "</rect>"]
    return f'<g fill="#ffd9a8" stroke="{INK}" stroke-width="2.2">{"".join(parts)}</g>'


def fingers(quantity: int) -> str:
    if quantity <= 5:
        return f'<g transform="translate(52 74) scale(1.4)">{hand(quantity)}</g>'
    return (
        f'<g transform="translate(19 74) scale(-.92 .92)">{hand(5)}</g>'
        f'<g transform="translate(83 74) scale(.92)">{hand(quantity - 5)}</g>'
    )


def blocks(quantity: int) -> str:
    """Draw rods of ten and single cubes, each in fives so that they can be seen at a glance."""
    tens, ones = divmod(quantity, 10)
    rods = [11 * n + 4 * (n // 5) for n in range(tens)]
    width = rods[-1] + 9 if rods else -5
    cubes = [(width + 5 + 11 * (n // 5), 81 - 11 * (n % 5)) for n in range(ones)]
    width = cubes[-1][0] + 9 if cubes else width
    rungs = "m-9 9h9" * 9
    drawn_rods = "".join(f"M{x} 0h9v90h-9zM{x + 9} 0{rungs}" for x in rods)
    drawn_cubes = "".join(f"M{x} {y}h9v9h-9z" for x, y in cubes)
    scale = min(1.2, 112 / max(width, 1))
    return (
        f'<g transform="translate(50 70) scale({scale:.2f}) translate({-width / 2} -45)"'
        f' stroke="{INK}"><path d="{drawn_rods}" fill="#6cc8ff"></path>'
        f'<path d="{drawn_cubes}" fill="#ffd21f"></path></g>'
    )


def _dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}"></circle>'


FORMS: dict[str, Callable[[int], str]] = {
    "animals": partial(figures, ANIMALS),
    "things": partial(figures, THINGS),
    "dice": dice,
    "numeral": numeral,
    "frame": ten_frames,
    "fingers": fingers,
    "blocks": blocks,
}


def most(form: str) -> int:
    return {"numeral": 20, "frame": 20, "blocks": 99}.get(form, 10)


def name(form: str, n: int) -> str:
    if form == "blocks":
        tens, ones = divmod(n, 10)
        return gettext("%(tens)s and %(ones)s") % {
            "tens": ngettext("%(count)s ten", "%(count)s tens", tens) % {"count": tens},
            "ones": ngettext("%(count)s one", "%(count)s ones", ones) % {"count": ones},
        }
    names = {
        "animals": ngettext("one animal", "%(number)s animals", n),
        "things": ngettext("one thing", "%(number)s things", n),
        "dice": ngettext("one pip", "%(number)s pips", n),
        "numeral": gettext("the number %(number)s"),
        "frame": gettext("%(number)s in a ten frame")
        if n <= 10
        else gettext("%(number)s in ten frames"),
        "fingers": ngettext("one finger", "%(number)s fingers", n),
    }
    return names[form] % {"number": NUMBER_WORDS[n]}
