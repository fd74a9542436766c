"""What Finn maken finds out about simulated children, through the real planner and rules.

`docs/learning.md` describes the children.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import Any

from benchmarks.server import Site
from cards.models import CardSet
from games.children import Child
from games.find import rules, simulated_child
from games.find.planning import Planner
from records.learning.knowledge import Knowledge, Status

CHILDREN = 1000
QUESTION_SECONDS, MISS_SECONDS, BETWEEN_ROUNDS = 6, 3, 15
TODAY = 1


@dataclass(frozen=True)
class Subject:
    alike: Mapping[str, Sequence[str]]
    typical_lacks: int
    beginner_lacks: int
    swapped: tuple[str, str]


class Pupil:
    """Plays round after round, and keeps the time that a child would take."""

    def __init__(
        self,
        subject: Subject,
        random: Random,
        lacks: int = 0,
        swaps: Sequence[str] = (),
        slip: float = 0,
        rules_out: float = 0.5,
        learns: float = 0,
        pace: float = 1,
        chosen: Sequence[str] = (),
    ) -> None:
        self.alike, self.random, self.learns, self.pace = subject.alike, random, learns, pace
        self.chosen = list(chosen or subject.alike)
        lacking = random.sample([item for item in self.chosen if item not in swaps], lacks)
        accuracy = 1 - (slip or random.uniform(0.08, 0.10))
        self.child = Child(0, accuracy, 0, lacks=frozenset(lacking), swaps=frozenset(swaps))
        self.child = replace(self.child, rules_out=rules_out)
        self.knowledge, self.seconds = Knowledge(), 0.0
        self.answers: list[bool] = []
        self.learnt_while_flagged: dict[str, float] = {}  # The time at which it was.

    def rounds_until(self, minutes: float) -> Iterator[None]:
        """Play the rounds that fit. One that is cut short by the time does not count."""
        while True:
            planner = Planner(self.knowledge, self.alike, self.chosen, TODAY, self.random)
            state, seconds = rules.State(planner.plan()), self.seconds
            while not rules.is_over(state):
                seconds += self.pace * (
                    MISS_SECONDS if state.is_showing_partner else QUESTION_SECONDS
                )
                asked = None if state.is_showing_partner else state.questions[state.done].item
                tap = simulated_child.player(self.child, self.random)(state, 0)
                assert isinstance(tap, rules.Tap)
                state, _events = rules.apply(state, 0, tap, 0)
                if asked in self.child.lacks and self.random.random() < self.learns:
                    self._learn(str(asked), seconds)
            if seconds > 60 * minutes:
                return
            for answer in rules.answers(state):
                self.knowledge.take_in(answer, TODAY)
                self.answers.append(answer.is_right)
            self.seconds = seconds + BETWEEN_ROUNDS
            yield

    def play(self, minutes: float) -> "Pupil":
        for _round in self.rounds_until(minutes):
            pass
        return self

    def _learn(self, item: str, seconds: float) -> None:
        self.child = replace(self.child, lacks=self.child.lacks - {item})
        if self.is_flagged(item):
            self.learnt_while_flagged[item] = seconds

    def is_flagged(self, item: str) -> bool:
        return self.knowledge.status(item) == Status.NEEDS_PRACTICE

    @property
    def has_false_flag(self) -> bool:
        known = (item for item in self.chosen if item not in self.child.lacks)
        mix_ups = (each for each in self.knowledge.mix_ups if set(each) != self.child.swaps)
        return any(map(self.is_flagged, known)) or any(mix_ups)

    @property
    def is_named(self) -> bool:
        return self.child.swaps in map(frozenset, self.knowledge.mix_ups)


def percent(outcomes: Iterator[bool]) -> float:
    return round(100 * fmean(outcomes), 2)


def _about_gaps(pupils: Sequence[Pupil]) -> dict[str, float]:
    unknown = [x.knowledge.status(item) for x in pupils for item in x.child.lacks]
    known = [x.knowledge.status(i) for x in pupils for i in x.chosen if i not in x.child.lacks]
    return {
        "unknown_flagged": percent(each == Status.NEEDS_PRACTICE for each in unknown),
        "unknown_shown_as_known": percent(each == Status.KNOWN for each in unknown),
        "unknown_flagged_or_mixed_up": percent(
            x.is_flagged(item) or any(item in pair for pair in x.knowledge.mix_ups)
            for x in pupils
            for item in x.child.lacks
        ),
        "known_flagged": percent(each == Status.NEEDS_PRACTICE for each in known),
        "known_shown_as_known": percent(each == Status.KNOWN for each in known),
        "success": percent(answer for each in pupils for answer in each.answers),
    }


def _flags_gone(pupil: Pupil) -> Iterator[bool]:
    """Yield for each flagged item learnt in 30 minutes whether its flag went in the next ten."""
    gone_at: dict[str, float] = {}
    for _round in pupil.rounds_until(41):
        for item in pupil.learnt_while_flagged:
            if not pupil.is_flagged(item):
                gone_at.setdefault(item, pupil.seconds - BETWEEN_ROUNDS)
    for item, learnt_at in pupil.learnt_while_flagged.items():
        if learnt_at <= 30 * 60:
            yield gone_at.get(item, float("inf")) - learnt_at <= 10 * 60


def about(subject: Subject, children: int, random: Random) -> dict[str, float]:
    """Return the figures for one set, in per cent."""
    lacks, figures = subject.typical_lacks, dict[str, float]()
    kinds: dict[str, dict[str, float]] = {
        "typical": {"lacks": lacks},
        "beginner": {"lacks": subject.beginner_lacks},
        "slow": {"lacks": lacks, "pace": 2},
        "eliminating": {"lacks": lacks, "rules_out": 1},
    }

    def some(**traits: Any) -> list[Pupil]:
        return [Pupil(subject, random, **traits) for _child in range(children)]

    for kind, traits in kinds.items():
        found = _about_gaps([pupil.play(30) for pupil in some(**traits)])
        figures |= {f"{kind}_{name}": value for name, value in found.items()}
    swapping = some(lacks=lacks, swaps=subject.swapped)
    figures["mix_up_named"] = percent(pupil.play(30).is_named for pupil in swapping)
    knowing = some()
    for minutes in (15, 30, 60):
        figures[f"false_flag_{minutes}_min"] = percent(
            x.play(minutes).has_false_flag for x in knowing
        )
    for slip in (15, 25):
        careless = [pupil.play(30) for pupil in some(slip=slip / 100)]
        figures[f"careless_{slip}_false_flag"] = percent(x.has_false_flag for x in careless)
        figures[f"careless_{slip}_uneven"] = percent(x.knowledge.is_uneven for x in careless)
    learners = some(lacks=lacks, learns=0.05)
    figures["flag_gone"] = percent(gone for pupil in learners for gone in _flags_gone(pupil))
    return figures


def named_among_four(letters: Subject, children: int, random: Random) -> float:
    pupils = (Pupil(letters, random, swaps="il", chosen="silo") for _child in range(children))
    return percent(pupil.play(15).is_named for pupil in pupils)


def subjects() -> dict[str, Subject]:
    letters, numbers = (CardSet.objects.get(slug=x).look_alikes for x in ("letters", "ten-frames"))
    return {
        "letters": Subject(letters, 5, 19, ("b", "d")),
        # The standard child has ten numbers, and the set has zero as well.
        "numbers": Subject(_without("0", numbers), 2, 6, ("6", "9")),
    }


def _without(item: str, alike: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    return {key: [x for x in others if x != item] for key, others in alike.items() if key != item}


def measure(site: Site | None) -> dict[str, float]:
    random, by_name = Random(1), subjects()
    figures = {
        f"{name}_{figure}": value
        for name, subject in by_name.items()
        for figure, value in about(subject, CHILDREN, random).items()
    }
    return figures | {
        "i_l_named_among_four": named_among_four(by_name["letters"], CHILDREN, random)
    }
