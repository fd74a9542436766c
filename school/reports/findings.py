"""What stands out in a pupil's recent play, beyond what luck would give. See `docs/reports.md`."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from math import log
from statistics import mean, mode
from typing import NamedTuple

from django.utils import timezone

from cards.matchit import COLOURS
from cards.models import OWN_DECK
from school.reports import chance, matchit, memory
from school.reports.chance import Share
from school.reports.played import Played

RECENT_GAMES = 40  # Of each game.
RECENT = timedelta(days=120)
FEWEST_GAMES = 5
# So many good turns in a row end a finding, however clear it was.
LATELY = 7
# Forgetting is judged on fewer, so that a child who has moved on is not held to a poor start.
RECENT_FOR_FORGETTING = 15
# Finding a partner again less often than this is like a computer with a retention of 0.7.
SELDOM = {"3x4": 0.38, "4x4": 0.32, "4x5": 0.25, "6x6": 0.15}
# A test that is tried on many pictures or quantities must be stricter than one that is tried once.
UNLIKELY, UNLIKELY_AMONG_MANY = 0.005, 0.003
UNLIKELY_PROGRESS = 0.01  # Moves vary so much from game to game that a stricter test finds little.


class Finding(NamedTuple):
    kind: str
    games: int
    share: Share = Share()
    otherwise: Share = Share()  # What it stands out from.
    quantities: tuple[int, ...] = ()
    colour: str = ""
    grid: str = ""
    moves: tuple[float, ...] = ()  # Per pair, before and now.

    @property
    def is_progress(self) -> bool:
        return self.kind.endswith("_progress")


def _recent(games: Sequence[Played]) -> list[Played]:
    since = timezone.now() - RECENT
    return [game for game in games if game.finished_at > since]


def has_enough(games: Sequence[Played]) -> bool:
    games = _recent(games)
    return max(len(memory.telling(games)), len(matchit.games_of(games, False))) >= FEWEST_GAMES


def find(games: Sequence[Played]) -> list[Finding]:
    """Helped and open-hand play is left out."""
    found: list[Finding] = []
    games = _recent(games)
    if len(solo := memory.telling(games)[-RECENT_GAMES:]) >= FEWEST_GAMES:
        found += [*_memory_progress(solo)] or _forgetting(solo)
    if len(hidden := matchit.games_of(games, open_hands=False)[-RECENT_GAMES:]) >= FEWEST_GAMES:
        own = [each for each in matchit.chances(hidden) if not each.is_helped]
        progress = [*_match_progress(hidden, own)]
        found += [*_mix_ups(hidden), *progress]
        found += [*_picture(own, len(hidden))] or (
            [] if progress else _quantities(own, len(hidden))
        )
    return found


def _memory_progress(games: list[Played]) -> Iterator[Finding]:
    alike = [each for each in memory.series(games) if len(each) > 1]
    places = {id(game): place for place, game in enumerate(games)}
    # Logarithms, so that one very long game does not decide it.
    points = [[(places[id(game)], log(game.moves)) for game in each] for each in alike]
    if chance.of_such_a_fall(points) < UNLIKELY_PROGRESS:
        before = mean(memory.moves_per_pair(g) for each in alike for g in each[: len(each) // 2])
        now = mean(memory.moves_per_pair(g) for each in alike for g in each[-(len(each) // 2) :])
        if now <= 0.9 * before:
            yield Finding("memory_progress", sum(map(len, alike)), moves=(before, now))


def _forgetting(games: list[Played]) -> Iterator[Finding]:
    games = memory.with_equal_faces(games)[-RECENT_FOR_FORGETTING:]
    tries = [(_remembered(game), SELDOM[game.grid]) for game in games]
    if len(games) >= FEWEST_GAMES and chance.of_so_few(tries) < UNLIKELY:
        share = Share.total(share for share, _rate in tries)
        yield Finding("forgetting", len(games), share, grid=memory.series(games)[0][0].grid)


def _remembered(game: Played) -> Share:
    count = game.observations.remembered
    return Share(count, count + game.observations.forgotten_misses)


def _mix_ups(games: list[Played]) -> Iterator[Finding]:
    shares = matchit.mix_ups(games)
    for (low, high), share in sorted(shares.items()):
        if matchit.is_often(share) and _is_still_mixed_up(games, f"{low}-{high}"):
            # Everybody slips between neighbours, so those are compared with other neighbours.
            peers = (each for (a, b), each in shares.items() if b - a == 1 or high - low > 1)
            others = Share.total(peers).without(share)
            if chance.of_so_much_higher(share, others) < UNLIKELY_AMONG_MANY:
                yield Finding("mix_up", len(games), share, others, quantities=(low, high))


def _is_still_mixed_up(games: list[Played], quantities: str) -> bool:
    clean_turns = 0
    for game in reversed(games):
        if turns := game.observations.mix_ups.get(quantities):
            if turns.hits:
                break
            clean_turns += turns.of
    return clean_turns < LATELY


def _is_still_missed(chances: list[matchit.Chance]) -> bool:
    return matchit.made(chances[-LATELY:]).rest > 1


def _picture(chances: list[matchit.Chance], games: int) -> Iterator[Finding]:
    """Only the clearest, since every miss counts against two kinds of picture."""
    everything, candidates = matchit.made(chances), []
    for colour in COLOURS:
        such = [each for each in chances if colour in each.colours]
        share = matchit.made(such)
        others = everything.without(share)
        is_large = share.of >= matchit.FEWEST_CHANCES and share.rate <= others.rate - 0.3
        if is_large and _is_still_missed(such):
            finding = Finding("picture", games, share, others, colour=colour)
            candidates.append((chance.of_so_much_higher(others, share), colour, finding))
    if candidates and min(candidates)[0] < UNLIKELY_AMONG_MANY:
        yield min(candidates)[2]


def _quantities(chances: list[matchit.Chance], games: int) -> Iterator[Finding]:
    if chance.of_so_few([(share := matchit.made(chances), 0.5)]) < UNLIKELY and _is_still_missed(
        chances
    ):
        yield Finding("quantities", games, share)


def _match_progress(games: list[Played], chances: list[matchit.Chance]) -> Iterator[Finding]:
    """Within one deck, since an easier deck is no progress. Own decks all differ."""
    deck = mode([game.card_set for game in games if game.card_set != OWN_DECK] or [""])
    chances = [each for each in chances if each.deck == deck]
    middle = len(chances) // 2
    before, now = matchit.made(chances[:middle]), matchit.made(chances[middle:])
    if now.rate >= before.rate + 0.2 and chance.of_so_much_higher(now, before) < UNLIKELY:
        yield Finding("match_progress", sum(game.card_set == deck for game in games), now, before)
