"""Simulated children. Like the computer players, they see a seat's view and nothing else."""

from dataclasses import dataclass, field, replace
from random import Random

from cards.matchit import CARDS
from games.matchit import computer as matchit_computer
from games.matchit.state import Action
from games.matchit.view import View


@dataclass(frozen=True)
class Child:
    retention: float  # In Memory, as for the computer.
    accuracy: float  # The chance of reading a card's quantity right.
    impulse: float  # The chance of tapping any card at all.
    gain: float = 0  # In retention, from the first game to the last.
    mixes_up: tuple[int, ...] = ()  # Quantities that look alike to this child.
    cannot_read: str = ""  # The colour whose kind of picture says nothing to this child.

    @classmethod
    def with_trait(cls, trait: str, random: Random) -> "Child":
        """Without a trait, children still differ, slip and tap at random."""
        child = cls(random.uniform(0.75, 0.95), random.uniform(0.88, 0.99), random.uniform(0, 0.1))
        return {
            "": child,
            "mix_up": replace(child, mixes_up=(6, 7)),
            "picture": replace(child, cannot_read="purple"),
            "memory_progress": replace(child, retention=0.6, gain=0.35),
            "forgetting": replace(child, retention=0.5),
        }[trait]

    def after(self, share_of_games: float) -> "Child":
        return replace(self, retention=self.retention + self.gain * share_of_games)

    def read(self, key: str, random: Random) -> int | None:
        quantity = CARDS[key].quantity
        if quantity is None or (CARDS[key].colour == self.cannot_read and not CARDS[key].special):
            return None
        if random.random() > self.accuracy:
            return random.choice([None, quantity - 1, quantity + 1])
        return self.mixes_up[0] if quantity in self.mixes_up else quantity


@dataclass
class AtMatchIt:
    """A child who lays what seems to fit, and tries no card twice in a turn."""

    child: Child
    random: Random
    tried: set[tuple[int, str]] = field(default_factory=set)

    def choose(self, view: View) -> Action:
        child, random = self.child, self.random
        if view.phase == "naming":
            return matchit_computer.choose(view, "clever", 0, random)
        top = child.read(view.discards[-1], random)
        untried = [key for key in view.hand if (view.turns, key) not in self.tried]
        fitting = [
            key
            for key in untried
            if CARDS[key].special
            or CARDS[key].colour == view.colour
            or (top is not None and child.read(key, random) == top)
        ]
        if cards := untried if random.random() < child.impulse else fitting:
            self.tried.add((view.turns, key := random.choice(cards)))
            return Action("lay", (key,), call=True)
        return Action("draw" if "draw" in view.allowed else "pass")
