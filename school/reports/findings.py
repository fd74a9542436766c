"""What stands out in a pupil's recent play, beyond what luck would give. See `docs/reports.md`."""

from collections.abc import Iterator, Sequence
from math import log
from statistics import mean
from typing import NamedTuple

from cards.matchit import COLOURS
from school.reports import chance, matchit, memory
from school.reports.chance import Share
from school.reports.played import Played

RECENT_GAMES = 40  # Of each game.
FEWEST_GAMES = 5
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


def has_enough(games: Sequence[Played]) -> bool:
    return max(len(memory.telling(games)), len(matchit.games_of(games, False))) >= FEWEST_GAMES


def find(games: Sequence[Played]) -> list[Finding]:
    """Helped and open-hand play is left out."""
    found: list[Finding] = []
    if len(solo := memory.telling(games)[-RECENT_GAMES:]) >= FEWEST_GAMES:
        found += [*_memory_progress(solo)] or _forgetting(solo)
    if len(hidden := matchit.games_of(games, open_hands=False)[-RECENT_GAMES:]) >= FEWEST_GAMES:
        own = [each for each in matchit.chances(hidden) if not each.is_helped]
        found += _mix_ups(hidden)
        found += (
            [*_match_progress(own, len(hidden))]
            or [*_picture(own, len(hidden))]
            or _quantities(own, len(hidden))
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
        if share.hits >= 3 and share.rate >= 0.2:
            # Everybody slips between neighbours, so those are compared with other neighbours.
            peers = (each for (a, b), each in shares.items() if b - a == 1 or high - low > 1)
            others = Share.total(peers).without(share)
            if chance.of_so_much_higher(share, others) < UNLIKELY_AMONG_MANY:
                yield Finding("mix_up", len(games), share, others, quantities=(low, high))


def _picture(chances: list[matchit.Chance], games: int) -> Iterator[Finding]:
    """Only the clearest, since every miss counts against two kinds of picture."""
    everything, candidates = matchit.made(chances), []
    for colour in COLOURS:
        share = matchit.made(each for each in chances if colour in each.colours)
        others = everything.without(share)
        if share.of >= matchit.FEWEST_CHANCES and share.rate <= others.rate - 0.3:
            finding = Finding("picture", games, share, others, colour=colour)
            candidates.append((chance.of_so_much_higher(others, share), colour, finding))
    if candidates and min(candidates)[0] < UNLIKELY_AMONG_MANY:
        yield min(candidates)[2]


def _quantities(chances: list[matchit.Chance], games: int) -> Iterator[Finding]:
    if chance.of_so_few([(share := matchit.made(chances), 0.5)]) < UNLIKELY:
        yield Finding("quantities", games, share)


def _match_progress(chances: list[matchit.Chance], games: int) -> Iterator[Finding]:
    middle = len(chances) // 2
    before, now = matchit.made(chances[:middle]), matchit.made(chances[middle:])
    if now.rate >= before.rate + 0.2 and chance.of_so_much_higher(now, before) < UNLIKELY:
        yield Finding("match_progress", games, now, before)
