"""What a simulated child is like. Each game has its own way of playing as one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any


@dataclass(frozen=True)
class Child:
    retention: float  # The chance of still recalling a card, for each flip since it was seen.
    accuracy: float  # The chance of reading a card right.
    impulse: float  # The chance of tapping any card at all.
    gain: float = 0  # In retention, from the first game to the last.
    mixes_up: tuple[int, ...] = ()  # Quantities that look alike to this child.
    cannot_read: str = ""  # The colour whose kind of picture says nothing to this child.
    # By the ids of a set's items: those that the child does not know, and two that it mixes up.
    lacks: frozenset[str] = frozenset()
    swaps: frozenset[str] = frozenset()
    rules_out: float = 0.5  # The chance of passing over a known card when guessing.

    @classmethod
    def with_trait(cls, trait: str, random: Random) -> "Child":
        """Make a child who has this trait.

        Without a trait, children still differ, slip and tap at random.
        """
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


# From a game's state and the time to the child's next action.
Decide = Callable[[Any, int], object]
