"""Which set a child's own practice is about, and when to ask whether it has stuck.

See "Each child's own practice" in `docs/plan.md`.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from cards import teaching
from cards.faces import Face, FaceKind
from cards.models import FEWEST_PAIRS, CardSet, Path
from cards.names import in_every_language
from cards.pairs import Pair
from common.dates import start_of
from players.models import User
from records.learning import paths, store
from records.learning.gaps import Gaps, in_every_set, taught_to_all
from records.models import Result

# In a game's address, this stands in place of a set's slug. The set is then chosen at the deal.
WHAT_IS_NEEDED = "own:gaps"
REMEMBERED = timedelta(days=60)
FIRST_ROUNDS = 2  # In one day, to begin the map of a child who has none.


class PastRound(NamedTuple):
    kind: str
    card_set: str
    finished_at: datetime
    has_asked: bool  # Whether it was a round of questions, and not a game that practises.
    path: str | None


def as_cards() -> CardSet:
    """Return an unstored stand-in for whichever sets the children need, to name and show."""
    names = in_every_language(lambda: _("What each one needs"))
    cards = CardSet(slug=WHAT_IS_NEEDED, names=names)
    cards.set_pairs([Pair(Face(FaceKind.EMOJI, "🌱"), Face(FaceKind.EMOJI, "🌻"))])
    return cards


def rounds_of(people: Sequence[User]) -> list[PastRound]:
    """Return what these children have played lately, the oldest first."""
    since = timezone.now() - REMEMBERED
    results = Result.objects.played().filter(player__in=people, finished_at__gt=since)
    rows = results.annotate(has_asked=Q(observations__has_key=store.ANSWERS)).values_list(
        "kind", "card_set", "finished_at", "has_asked", "settings__path"
    )
    return [*map(PastRound._make, rows.order_by("finished_at", "pk"))]


def set_to_practise(people: Sequence[User]) -> CardSet | None:
    """Return the set with gaps that these children practised longest ago.

    A lone child keeps it all day. A table moves on with each game, so that everyone has a turn.
    """
    today, is_shared = start_of(timezone.localdate()), len(people) > 1
    rounds = [each for each in rounds_of(people) if is_shared or each.finished_at < today]
    practised_at = _last_practised(rounds)
    found = {x: own for x, own in in_every_set(people).items() if _fills_a_board(own)}

    def priority(card_set: CardSet) -> tuple[bool, bool, datetime, int, str]:
        gaps, last = found[card_set], practised_at.get(card_set.slug, today - REMEMBERED)
        clear, in_doubt = sum(bool(x.clear) for x in gaps), sum(bool(x.open) for x in gaps)
        return not clear, not in_doubt, last, -clear, card_set.slug

    return min(found, key=priority, default=None) or set_to_explore(people[0] if people else None)


def _fills_a_board(gaps: Sequence[Gaps]) -> bool:
    return len(taught_to_all(gaps)) >= FEWEST_PAIRS


def _last_practised(rounds: Sequence[PastRound]) -> dict[str, datetime]:
    return {each.card_set: each.finished_at for each in rounds if not each.has_asked}


def set_to_explore(player: User | None) -> CardSet | None:
    """Return where to look for gaps: the child's step on the path that they were last asked on.

    A step that is not for the child's grade comes after those that are.
    """
    met = in_every_set([player]) if player else {}
    latest = sorted(met, key=lambda each: met[each][0].asked_at or timezone.now(), reverse=True)
    for card_set in latest:
        step = paths.step_for(player, card_set.path) if card_set.path else None
        if step and step.suits(teaching.class_of(player)):
            return step
    steps = [step for path in Path if (step := paths.step_for(player, path))]
    steps.sort(key=lambda step: not step.suits(teaching.class_of(player)))
    return next(iter([*steps, *latest] or CardSet.objects.to_choose_among(player)), None)


class Practice:
    """One child's practice as it stands just now."""

    def __init__(self, player: User) -> None:
        self.player, self._today = player, start_of(timezone.localdate())
        self._gaps = [own for (own,) in in_every_set([player]).values()]
        rounds = rounds_of([player])
        self._practised_at = _last_practised(rounds)
        self._own = [each for each in rounds if each.path == WHAT_IS_NEEDED]

    @property
    def last_game(self) -> str:
        """Return the slug of the game that the child last practised with, if any."""
        return next((each.kind for each in reversed(self._own) if not each.has_asked), "")

    @property
    def taps_at_random(self) -> bool:
        latest = max(self._gaps, key=lambda each: each.asked_at or self._today, default=None)
        return latest is not None and latest.knowledge.taps_at_random

    @property
    def to_check(self) -> Gaps | None:
        """Return the gaps that have waited longest for a check, if any are due for one."""
        due = filter(self._is_due, self._gaps)
        return min(due, key=lambda each: each.asked_at or self._today, default=None)

    def _is_due(self, gaps: Gaps) -> bool:
        """Return whether a night has passed since they were practised, so no answer is an echo."""
        slug, asked_at = gaps.card_set.slug, gaps.asked_at
        if not (asked_at and asked_at < self._today) or self._was_practised_today(slug):
            return False
        if gaps.knowledge.taps_at_random:  # Such a child needs to be shown the right cards.
            return False
        is_practised = self._practised_at.get(slug, asked_at) > asked_at
        return bool((gaps.clear and is_practised) or (gaps.closing and not gaps.clear))

    def _was_practised_today(self, slug: str) -> bool:
        return slug in self._practised_at and self._practised_at[slug] >= self._today

    @property
    def is_time_to_ask(self) -> bool:
        """Return whether the next round is one of questions. Those come before the day's games."""
        today = [each for each in self._own if each.finished_at >= self._today]
        if not all(each.has_asked for each in today):
            return False
        has_just_asked = bool(self._own) and self._own[-1].has_asked
        if self.to_check:
            return not today
        if any(each.clear for each in self._gaps):
            return False
        card_set = set_to_explore(self.player)
        if card_set is None or self._was_practised_today(card_set.slug):
            return False
        gaps = Gaps.of(self.player, card_set)
        is_unmapped = gaps.knowledge.needs_check_up(gaps.taught)
        return not has_just_asked or (is_unmapped and len(today) < FIRST_ROUNDS)
