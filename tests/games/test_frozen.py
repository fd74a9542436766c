from dataclasses import FrozenInstanceError, replace

import pytest

from games.engine.frozen import changed
from games.matchit import example


def test_a_changed_state_is_what_replace_gives_and_the_original_stays():
    before = replace(example.OPENING)
    after = changed(example.OPENING, turn=1, draws=2)
    assert after == replace(before, turn=1, draws=2)
    assert hash(after) == hash(replace(before, turn=1, draws=2))
    assert before == example.OPENING
    with pytest.raises(FrozenInstanceError):
        after.turn = 0


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match=r"State has no .*trun"):
        changed(example.OPENING, trun=1)
