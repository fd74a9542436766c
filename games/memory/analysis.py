"""What a finished game of Memory says about each seat."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import Literal

from games.engine.game_rules import Outcome
from games.memory import rules
from games.memory.rules import Flip, State

Verdict = Literal["amazing", "very_good", "good", "finished"]


def outcomes(
    last: State,
    opening: State,
    log: Sequence[tuple[int, Flip, int]],
    not_theirs: Container[int] = (),
) -> list[Outcome]:
    moves: Counter[tuple[int, str]] = Counter()
    # Moves whose first card's partner had been shown, by how they ended.
    known: Counter[tuple[int, str]] = Counter()
    stood_in = Counter(entry[0] for place, entry in enumerate(log) if place in not_theirs)
    state = opening
    for place, (seat, flip, at_ms) in enumerate(log):
        before = state
        state, events = rules.apply(state, seat, flip, at_ms)
        if (ending := events[-1].name) in ("missed", "paired") and place not in not_theirs:
            pair = before.deal[before.up[0]]
            seen = [card for card, when in enumerate(before.last_shown) if when]
            moves[seat, ending] += 1
            known[seat, ending] += sum(before.deal[card] == pair for card in seen) == 2
    return [
        Outcome(
            moves=moves[seat, "paired"] + moves[seat, "missed"],
            score=rules.scores(last)[seat],
            place=place,
            observations={
                "misses": moves[seat, "missed"],
                "forgotten_misses": known[seat, "missed"],
                "remembered": known[seat, "paired"],
            },
            stand_in_moves=stood_in[seat],
        )
        for seat, place in enumerate(rules.places(last) or ())
    ]


def verdict(moves: int, pairs: int) -> Verdict:
    if moves < 1.5 * pairs:
        return "amazing"
    if moves <= 2 * pairs:
        return "very_good"
    return "good" if moves < 3 * pairs else "finished"
