"""Chooses a round's questions for one child. See "What is asked" in `docs/learning.md`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random

from games.find.rules import CARDS, QUESTIONS, Question
from records.learning.knowledge import (
    KNOWN_AT,
    MIX_UP_AT,
    SLIP,
    SWAPS,
    UNLIKE_PAIR,
    Knowledge,
    chance,
)

# The share of right answers that a round is planned for, and how much of the child's distance
# from it the next round makes up. Children come out a little above it.
AIM, CORRECTION = 0.762, 0.45
FEWEST_OPEN, MOST_IN_DOUBT = 6, 10
# A pair of items is looked into above the first score, and let be below the second.
SUSPECTED_PAIR, CLEARED_PAIR = -1.5, -4.2
RETRY_CLEARED = 0.25
# A known item comes back after this many days, and later the longer it has been known.
FIRST_REVIEW_DAYS = 3


class Worth:
    """Weighs the reasons for asking about an item. They were tuned on simulated children."""

    RECOVERING = 120  # It is flagged, and was right last time.
    IN_DOUBT = 90
    SUSPECTED_PAIR = NEW = 35
    DUE_FOR_REVIEW = 6
    UNTESTED_LOOK_ALIKE = 6
    LIKELY_KNOWN = 3
    FLAGGED = 2
    KNOWN = 0.06
    MOST_WHEN_EASY = 8


class Planner:
    """Plans one round.

    `alike` has every item of the set, in the set's order, with its look-alikes. The round asks
    about those that are `chosen`.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        alike: Mapping[str, Sequence[str]],
        chosen: Sequence[str],
        today: int,
        random: Random,
        cards: int = CARDS,
    ) -> None:
        self.knowledge, self.alike, self.today, self.random = knowledge, alike, today, random
        self.chosen, self.cards = list(chosen), cards
        # Fewer items than cards are joined by the child's surest, so that the table is full.
        rest = sorted((x for x in alike if x not in chosen), key=knowledge.score, reverse=True)
        self.items = [*chosen, *rest[: max(0, cards - len(chosen))]]
        # Those are asked only if they are known, or if every answer would else be the same.
        known = [x for x in self.items[len(chosen) :] if knowledge.score(x) >= KNOWN_AT]
        self.askable = [*chosen, *known] if known or len(chosen) > 1 else self.items
        self.asked: list[str] = []
        self.suspects: dict[str, list[str]] = {item: [] for item in self.items}
        for key, score in knowledge.pairs.items():
            one, other = key.split()
            if score > SUSPECTED_PAIR and one in alike and other in alike:
                self.suspects.setdefault(one, []).append(other)
                self.suspects.setdefault(other, []).append(one)
        tried = [item.score for item in knowledge.items.values()]
        # The chance that the child knows an item that has not been asked yet.
        self.knows_new = (0.8 + sum(map(chance, tried))) / (1 + len(tried))

    def plan(self) -> tuple[Question, ...]:
        """Ask what is most worth asking, and something easy whenever the round grows too hard."""
        aim = AIM + CORRECTION * (AIM - self.knowledge.success)
        questions, spare = [], 0.0
        for _number in range(QUESTIONS):
            question = self.question_about(self._next_item(wants_easy=spare < 0))
            spare += self._expected_success(question) - aim
            self.asked.append(question.item)
            questions.append(question)
        return tuple(questions)

    def _next_item(self, wants_easy: bool) -> str:
        # Never the last few again, but always a choice, so that the order cannot be guessed.
        resting = min(3, len(self.askable) // 3)
        just_asked = self.asked[::-1][:resting]
        free = [x for x in self._open_items if x not in just_asked] or self.askable
        if len(self.chosen) < len(self.askable) and not wants_easy:
            unasked = [x for x in self.chosen if x not in self.asked]
            free = unasked or [x for x in free if x in self.chosen] or free
        weights = self._easy_weights if wants_easy else self._worths
        return self.random.choices(
            free, [weights[x] / (1 + self.asked.count(x)) ** 2 for x in free]
        )[0]

    @cached_property
    def _worths(self) -> dict[str, float]:
        return {item: self._worth(item) for item in self.items}

    @cached_property
    def _easy_weights(self) -> dict[str, float]:
        """Favour what the child very likely knows, and among that what is still worth asking."""
        return {
            item: self._knows(item) ** 12 * min(worth + 1, Worth.MOST_WHEN_EASY) + 1e-9
            for item, worth in self._worths.items()
        }

    @cached_property
    def _open_items(self) -> list[str]:
        """Return the items that have been met, and the next few in the set's order."""
        met = self.knowledge.items
        new = [x for x in self.askable if x not in met]
        in_doubt = sum(met[x].score < 0 and not met[x].is_flagged for x in self.items if x in met)
        room = round(MOST_IN_DOUBT * self.knows_new) - in_doubt
        opened = new[: max(0, room, FEWEST_OPEN - (len(self.askable) - len(new)))]
        return [x for x in self.askable if x in met or x in opened]

    def _worth(self, item: str) -> float:
        """Return how much there is to gain, for the teacher or the child, from asking the item."""
        if item not in self.chosen:
            return Worth.LIKELY_KNOWN
        if (found := self.knowledge.items.get(item)) is None:
            return Worth.NEW
        if found.is_flagged:
            return Worth.RECOVERING if found.in_a_row else Worth.FLAGGED
        if found.score < 0:
            return Worth.IN_DOUBT
        pairs = [self.knowledge.pair_score(item, x, True) for x in self._rivals(item)]
        if any(SUSPECTED_PAIR < score < MIX_UP_AT + 1 for score in pairs):
            return Worth.SUSPECTED_PAIR
        if any(score > CLEARED_PAIR for score in pairs):
            return Worth.UNTESTED_LOOK_ALIKE
        if found.score < KNOWN_AT:
            return Worth.LIKELY_KNOWN
        rest = max(FIRST_REVIEW_DAYS, found.asked_on - found.known_since)
        return Worth.DUE_FOR_REVIEW if self.today - found.asked_on >= rest else Worth.KNOWN

    def _knows(self, item: str) -> float:
        """Return the chance that the child knows the item, given how much else they know."""
        found = self.knowledge.items.get(item)
        return self.knows_new if found is None else chance(found.score + 3 * (self.knows_new - 0.5))

    def _rivals(self, item: str) -> list[str]:
        """Return the items that the child may take for this one."""
        return list(dict.fromkeys([*self.suspects[item], *self.alike[item]]))

    def question_about(self, item: str) -> Question:
        """Offer a rival and the child's weakest items, since a known card is easy to rule out."""
        knowledge, random = self.knowledge, self.random
        rivals = [x for x in self._rivals(item) if x in self.items]
        rivals.sort(key=lambda x: -knowledge.pair_score(item, x, True) - random.random())
        # A pair that seemed fine is still tried now and then.
        lowest = CLEARED_PAIR if random.random() > RETRY_CLEARED else UNLIKE_PAIR - 1
        wrong = [x for x in rivals if knowledge.pair_score(item, x, True) > lowest][:1]
        rest = [x for x in self.items if x != item and x not in wrong]
        # With some chance, or the wrong cards would be the same every time.
        rest.sort(key=lambda x: max(knowledge.score(x), -2) + 1.5 * random.random())
        cards = [item, *wrong, *rest, *[""] * CARDS][: self.cards]
        random.shuffle(cards)
        return Question(item, tuple(cards), tuple(x for x in cards if x in self.alike[item]))

    def _expected_success(self, question: Question) -> float:
        item, knowledge = question.item, self.knowledge
        others = [x for x in question.cards if x != item]
        scores = (knowledge.pair_score(item, x, x in question.alike) for x in others)
        if_known = (1 - SLIP) * (1 - SWAPS * chance(max(scores)))
        knows = self._knows(item)
        return knows * if_known + (1 - knows) * knowledge.lucky_guess(others)
