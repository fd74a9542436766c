"""Children who know only what the page has shown them, and choose their next tap from that."""

import re
from random import Random
from typing import NamedTuple, Protocol


class Tap(NamedTuple):
    selector: str  # Of the button, in a browser.
    values: dict[str, str]  # What the page sends for it.


class Player(Protocol):
    def see(self, html: str) -> None:
        """Take in a whole page, or the parts of it that an answer replaces."""

    def choose(self, random: Random) -> Tap | None:
        """Return the next tap, or None while it is somebody else's turn."""


class MemoryPlayer:
    """Remembers two of three cards that have been shown."""

    CARD = re.compile(
        r'id="card-(\d+)"[^>]*? class="card (\w+)[^>]*? aria-label="[^:"]*:? ?([^",]*)'
    )

    def __init__(self) -> None:
        self._lies, self._names, self._waits = dict[str, str](), dict[str, str](), False

    def see(self, html: str) -> None:
        for card, lies, name in self.CARD.findall(html):
            self._lies[card] = lies
            self._names[card] = name or self._names.get(card, "")
        if 'id="bubble"' in html:
            self._waits = "data-others-turn" in html

    def choose(self, random: Random) -> Tap | None:
        left = [card for card, lies in self._lies.items() if lies in ("down", "missed")]
        if self._waits or not left:
            return None
        up = [self._names[card] for card, lies in self._lies.items() if lies == "up"]
        partners = [card for card in left if self._names[card] in up and random.random() < 2 / 3]
        card = random.choice(partners or [x for x in left if not self._names[x]] or left)
        return Tap(f"#card-{card}", {"card": card})


class MatchItPlayer:
    """Lays a card of the right colour or a special one. Else it draws, and then passes."""

    CARD = re.compile(r'name="card" value="([^"]+)" aria-label="[^"]*"(?: tabindex="[^"]*")? ?>')
    BUTTON = re.compile(r'name="(name_colour|draw|pass)"(?: value="(\w+)")?([^>]*)>')

    def __init__(self) -> None:
        self._table = ""

    def see(self, html: str) -> None:
        if 'id="hand"' in html:
            self._table = html

    def choose(self, random: Random) -> Tap | None:
        buttons = {
            x: y for x, y, rest in self.BUTTON.findall(self._table) if "disabled" not in rest
        }
        if not buttons:
            return None
        [colour] = re.findall(r"discards is-(\w+)", self._table)
        for key in self.CARD.findall(self._table) if "name_colour" not in buttons else ():
            if key.startswith((colour, "reverse", "skip", "draw")) or key.endswith("recycling"):
                return Tap(f"[name=card][value={key}]", {"action": "lay", "cards": key})
        name = min(buttons, key=("name_colour", "draw", "pass").index)
        selector = f"[name={name}]" + f"[value={buttons[name]}]" * bool(buttons[name])
        return Tap(selector, {"action": name, "colour": buttons[name]})


class FindPlayer:
    """Taps any card, and after a miss the one that is pointed out."""

    CARD = re.compile(r'class="open-card (\w*)" value="(\d)"')

    def __init__(self) -> None:
        self._cards: list[tuple[str, str]] = []

    def see(self, html: str) -> None:
        self._cards = self.CARD.findall(html) or self._cards

    def choose(self, random: Random) -> Tap | None:
        card = random.choice([card for state, card in self._cards if state != "aside"])
        return Tap(f'#cards [value="{card}"]', {"card": card})


def thinking_seconds(random: Random) -> float:
    """Return the time from an answer to the next tap: three seconds on average, and often more."""
    return 0.6 + random.gammavariate(2, 1.2)
