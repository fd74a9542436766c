from hypothesis import given
from hypothesis import strategies as st

from games.engine.clock import SIGNALS, Clock


def played(*signals):
    clock = Clock()
    for signal, seconds in signals:
        clock = SIGNALS[signal](clock, seconds * 1000)
    return clock.played_ms / 1000


def test_it_starts_at_the_first_sign_of_life():
    assert played(("here", 50), ("here", 52), ("here", 55)) == 5


def test_a_pause_is_left_out():
    assert played(("here", 0), ("away", 2), ("back", 4), ("here", 5)) == 3


def test_a_flip_ends_a_pause():
    assert played(("here", 0), ("away", 2), ("here", 4), ("here", 5)) == 3


def test_a_tablet_that_slept_without_a_word_adds_nothing():
    assert played(("here", 0), ("here", 3), ("here", 600), ("here", 601)) == 4


def test_a_short_absence_without_a_word_adds_nothing_either():
    assert played(("here", 0), ("here", 3), ("back", 7), ("here", 8)) == 4


def test_a_system_clock_set_back_takes_nothing_away():
    assert played(("here", 100), ("here", 103), ("here", 50), ("here", 51)) == 4


@given(st.lists(st.tuples(st.sampled_from(list(SIGNALS)), st.integers(0, 10_000))))
def test_no_signal_takes_back_counted_time_or_adds_more_than_has_passed(signals):
    clock, now = Clock(), 0
    for signal, gap in signals:
        now += gap
        before, clock = clock, SIGNALS[signal](clock, now)
        assert 0 <= clock.played_ms - before.played_ms <= gap
