"""How many moves each computer player needs alone, played through the real rules."""

from random import Random
from statistics import fmean

from benchmarks.server import Site
from games.memory import computer, rules

GAMES = 2000


def moves_needed(pairs: int, retention: float, random: Random) -> int:
    state = rules.deal(pairs, 1, rules.TURN_BACK_MS["normal"], random)
    while not rules.is_over(state):
        now_ms = rules.miss_ends_at(state)
        flip = computer.choose(rules.view(state, now_ms), retention, random)
        state, _events = rules.apply(state, 0, flip, now_ms)
    return rules.view(state, state.flipped_at_ms).moves


def measure(site: Site | None) -> dict[str, float]:
    random = Random(1)
    return {
        f"memory_{strength}_moves_4x4": round(
            fmean(moves_needed(8, retention, random) for _game in range(GAMES)), 2
        )
        for strength, retention in computer.RETENTION.items()
    }
