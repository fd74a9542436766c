from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from games.memory import computer, rules
from games.memory.game_rules import MEMORY
from harness.memory_robots import moves_needed
from records.computers import COMPUTERS


def sample(pairs, retention, games):
    random = Random(pairs)
    return [moves_needed(pairs, retention, random) for _ in range(games)]


# Exact figures for perfect memory, after Velleman and Warrington (2013).
@pytest.mark.parametrize(
    ("pairs", "expected", "deviation"),
    [(6, 9.1625, 0.67), (8, 12.3930, 0.72), (10, 15.6217, 0.77), (18, 28.5332, 0.94)],
)
@pytest.mark.slow
def test_perfect_memory_needs_the_moves_that_theory_gives(pairs, expected, deviation):
    games = 1000
    moves = sample(pairs, computer.RETENTION["strong"], games)
    assert fmean(moves) == pytest.approx(expected, abs=3 * deviation / sqrt(games))
    assert stdev(moves) == pytest.approx(deviation, abs=0.06)
    assert max(moves) <= 2 * pairs - 1


@pytest.mark.slow
def test_no_memory_needs_the_square_of_the_pairs():
    moves = sample(4, 0.0, 1500)
    assert fmean(moves) == pytest.approx(16, abs=3 * stdev(moves) / sqrt(len(moves)))


@pytest.mark.slow
def test_each_strength_is_clearly_better_than_the_one_before():
    gentle, clever, strong = (fmean(sample(8, computer.RETENTION[name], 100)) for name in COMPUTERS)
    assert gentle > clever + 5 > strong + 7


@pytest.mark.parametrize("strength", COMPUTERS)
def test_its_choice_does_not_depend_on_cards_never_shown(strength):
    state, _ = rules.apply(rules.deal(8, 1, 1200, Random(0)), 0, rules.Flip(0), 0)
    other = replace(state, deal=(state.deal[0], *reversed(state.deal[1:])))
    for seed in range(20):
        choices = {MEMORY.due_action(each, 0, strength, 0, Random(seed)) for each in (state, other)}
        assert len(choices) == 1
