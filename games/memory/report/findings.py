"""What stands out in a pupil's games of Memory. See `docs/reports.md`."""

from collections.abc import Iterator, Sequence
from math import log
from statistics import mean

from games.memory.report import figures
from records.reports import chance
from records.reports.chance import Share
from records.reports.findings import FEWEST_GAMES, RECENT_GAMES, UNLIKELY, Finding
from records.reports.played import Played

# Forgetting is judged on fewer, so that a child who has moved on is not held to a poor start.
RECENT_FOR_FORGETTING = 15
# Finding a partner again less often than this is like a computer with a retention of 0.7.
SELDOM = {"3x4": 0.38, "4x4": 0.32, "4x5": 0.25, "6x6": 0.15}
UNLIKELY_PROGRESS = 0.01  # Moves vary so much from game to game that a stricter test finds little.


def _memory_progress(games: list[Played]) -> Iterator[Finding]:
    alike = [each for each in figures.series(games) if len(each) > 1]
    places = {id(game): place for place, game in enumerate(games)}
    # Logarithms, so that one very long game does not decide it.
    points = [[(places[id(game)], log(game.moves)) for game in each] for each in alike]
    if chance.p_value_of_downward_trend(points) < UNLIKELY_PROGRESS:
        before = mean(figures.moves_per_pair(g) for each in alike for g in each[: len(each) // 2])
        now = mean(figures.moves_per_pair(g) for each in alike for g in each[-(len(each) // 2) :])
        if now <= 0.9 * before:
            yield Finding("memory_progress", sum(map(len, alike)), moves=(before, now))


def _forgetting(games: list[Played]) -> Iterator[Finding]:
    games = figures.with_equal_faces(games)[-RECENT_FOR_FORGETTING:]
    tries = [(_remembered(game), SELDOM[game.grid]) for game in games]
    if len(games) >= FEWEST_GAMES and chance.p_value_of_shortfall(tries) < UNLIKELY:
        share = Share.total(share for share, _rate in tries)
        yield Finding("forgetting", len(games), share, grid=figures.series(games)[0][0].grid)


def _remembered(game: Played) -> Share:
    count = game.observations.remembered
    return Share(count, count + game.observations.forgotten_misses)


def find(games: Sequence[Played]) -> list[Finding]:
    solo = figures.on_ranked_grids(games)[-RECENT_GAMES:]
    return [*_memory_progress(solo)] or [*_forgetting(solo)]
