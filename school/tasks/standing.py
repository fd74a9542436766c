"""How the pupils on one page stand with one task."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext, ngettext

from cards.collection import Collection
from cards.grids import GRIDS
from cards.models import FEWEST_PAIRS, CardSet
from cards.pairs import Pair, in_teachers_order
from cards.teaching import items_by_letter
from games.registry import GAMES
from players.models import SchoolClass, User
from school.models import Goal, Task
from school.tasks.tally import Tally

MOST_SAMPLES = 4


@dataclass(frozen=True)
class Standing:
    task: Task
    # All who had it. One whom the page may not name is a stand-in with no class.
    pupils: list[User]
    tallies: dict[int, Tally]  # By pupil.
    cards: Collection | None  # None when they have been deleted.
    is_offered: bool  # Whether its pupils are still shown those cards.
    seen_from: SchoolClass  # The class or the group whose page it is on.

    @property
    def name(self) -> str:
        """Return what the cards are called now. A path has a name of its own."""
        is_listed = self.cards is not None and self.cards.pk is not None
        return str(self.cards if is_listed and not self.task.path else self.task)

    @property
    def source(self) -> SchoolClass | None:
        """Return the other class or group whose plan the task is in, if it may be named."""
        plan = self.task.school_class
        return None if plan == self.seen_from else self._if_it_may_be_named(plan)

    @property
    def group(self) -> SchoolClass | None:
        """Return the group that the task is for, if it may be named."""
        return self._if_it_may_be_named(self.task.group)

    def _if_it_may_be_named(self, other: SchoolClass | None) -> SchoolClass | None:
        return other if other and self.seen_from.may_name(other) else None

    @cached_property
    def holders(self) -> list[User]:
        """Return those who still have it."""
        here = (pupil for pupil in self.pupils if pupil.school_class_id)
        return [pupil for pupil in here if not self.tallies[pupil.pk].effort.is_withdrawn]

    @cached_property
    def done(self) -> list[User]:
        """Return those who have finished it, or today's part of it."""
        today = timezone.localdate()
        return [pupil for pupil in self.pupils if self.tallies[pupil.pk].finished_at(today)]

    @cached_property
    def let_off(self) -> list[User]:
        today = timezone.localdate()
        return [pupil for pupil in self.pupils if self.tallies[pupil.pk].is_let_off(today)]

    @property
    def taken_off(self) -> list[User]:
        withdrawn = (pupil for pupil in self.pupils if self.tallies[pupil.pk].is_taken_off)
        return [pupil for pupil in withdrawn if pupil not in self.done + self.let_off]

    @cached_property
    def waiting(self) -> list[User]:
        today = timezone.localdate()
        return [pupil for pupil in self.holders if self.tallies[pupil.pk].is_waiting(today)]

    @property
    def begun(self) -> list[User]:
        """Return those who have played some of what is due today, and not enough."""
        today = timezone.localdate()
        return [pupil for pupil in self._unfinished if self.tallies[pupil.pk].has_begun_on(today)]

    @property
    def not_begun(self) -> list[User]:
        begun = self.begun
        return [pupil for pupil in self._unfinished if pupil not in begun]

    @property
    def _unfinished(self) -> list[User]:
        accounted_for = {*self.done, *self.let_off, *self.taken_off}
        return [pupil for pupil in self.pupils if pupil not in accounted_for]

    @property
    def game_name(self) -> str:
        return gettext("Own practice") if self.task.is_own_practice else GAMES[self.task.kind].name

    @cached_property
    def is_playable(self) -> bool:
        task, grid = self.task, GRIDS.get(self.task.grid)
        classes = [pupil.school_class for pupil in self.holders if pupil.school_class]
        is_on = not classes or not all(task.is_off(each.games_off) for each in classes)
        # A question needs only one answer, and a game of cards needs two that differ.
        needs_two = not (task.path or GAMES[task.kind].report.asks_questions)
        fewest = grid.pairs if grid and not task.path else FEWEST_PAIRS * needs_two
        has_cards = self.cards is not None and (not fewest or fewest <= self.cards.most_at_once)
        return is_on and self.is_offered and has_cards and bool(self.pairs or not task.items)

    @property
    def all_items(self) -> dict[str, Pair]:
        if not isinstance(self.cards, CardSet):
            return {}
        return self.cards.items_in(self.seen_from.language)

    @property
    def pairs(self) -> list[Pair]:
        """Return the items that the teacher has picked, or the week's new letters."""
        if self.task.letters and isinstance(self.cards, CardSet):
            by_letter = items_by_letter(self.cards)
            return [self.cards.items[by_letter[x]] for x in self.task.letters if x in by_letter]
        if not (picked := self.task.items):
            return []
        items = {item: pair for item, pair in self.all_items.items() if item in picked}
        return list(in_teachers_order(items).values())

    @property
    def samples(self) -> Sequence[object]:
        """Return some faces, by which a child who cannot read tells one task from another."""
        if not self.is_offered:
            return ()
        pairs = self.pairs
        if self.task.letters and pairs:
            return [pair.faces[1] for pair in pairs]
        if len(pairs) == 1:
            return pairs[0].faces
        if pairs:
            return [pair.first for pair in pairs[:MOST_SAMPLES]]
        return getattr(self.cards, "samples", ())

    @property
    def amount_text(self) -> str:
        count = self.task.amount
        if self.task.goal == Goal.KNOWN:
            return gettext("Until they know it")
        if self.task.goal == Goal.MINUTES:
            return f"{count} min"
        return ngettext("%(count)d round", "%(count)d rounds", count) % {"count": count}
