"""What is measured for both a release and this code. They take turns, each with its own data."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

from benchmarks import feel, live_tables
from benchmarks.loads import flips, lesson, school
from benchmarks.loads.run import Run, Search, for_each_move, in_turns, take_turns
from benchmarks.loads.school import School
from benchmarks.page_costs import comparing
from harness.server import Program
from harness.tablet import p95_ms

CLASS_SIZE = 25
PACED_PUPILS, MOST_PUPILS = 300, 1800
FLIP_TURNS, LIVE_TURNS = 4, 2


def flip_cpu(release: Program, this: Program) -> dict[str, float]:
    """Compare all the server's CPU time for each flip, at a pace that both hold with ease."""
    classes = PACED_PUPILS // CLASS_SIZE
    with school.served(release, classes) as theirs, school.served(this, classes) as ours:
        their_runs, our_runs = take_turns(
            partial(_paced_flips, "the release", theirs),
            partial(_paced_flips, "this code", ours),
            FLIP_TURNS,
        )
    figures = _compared("flip_cpu", _cpu_ms_a_flip(their_runs), _cpu_ms_a_flip(our_runs), "_ms")
    return figures | {"flip_cpu_errors": sum(run.errors for run in their_runs + our_runs)}


def pupils_held(release: Program, this: Program) -> dict[str, float]:
    classes = MOST_PUPILS // CLASS_SIZE
    with school.served(release, classes) as theirs, school.served(this, classes) as ours:
        return _search("pupils_held", flips.run, theirs, ours, 1100, MOST_PUPILS)


def lesson_pupils_held(release: Program, this: Program) -> dict[str, float]:
    with lesson.served(release) as theirs, lesson.served(this) as ours:
        figures = _search("lesson_pupils_held", lesson.run, theirs, ours, 900, lesson.MOST_PUPILS)
    figures["lesson_pupils_held_ratio"] = figures.pop("lesson_pupils_held_ratio_to_release")
    return figures


def lesson_cpu(release: Program, this: Program) -> dict[str, float]:
    """Compare all the server's CPU time in a lesson, for each tap."""
    with (
        lesson.served(release, lesson.PACED_PUPILS) as theirs,
        lesson.served(this, lesson.PACED_PUPILS) as ours,
    ):
        runs = lesson.paced_in_turns(theirs, ours)
    their_ms, our_ms = (1000 * for_each_move(each, "cpu") for each in runs)
    return _compared("lesson_cpu", their_ms, our_ms, "_ms")


def live_p95(release: Program, this: Program) -> dict[str, float]:
    their_turns, our_turns = take_turns(
        partial(live_tables.waits_on, release), partial(live_tables.waits_on, this), LIVE_TURNS
    )
    their_ms = p95_ms([wait for turn in their_turns for wait in turn])
    our_ms = p95_ms([wait for turn in our_turns for wait in turn])
    return _compared("live_p95", their_ms, our_ms, "_ms")


def waits(release: Program, this: Program) -> dict[str, float]:
    """Compare how long a child waits after a tap."""
    theirs, ours = feel.measure_on(release), feel.measure_on(this)
    return {f"{key}_in_release": each for key, each in theirs.items()} | ours


def class_page(release: Program, this: Program) -> dict[str, float]:
    return _pages_compared(comparing.class_page(release, this))


def slowest_page(release: Program, this: Program) -> dict[str, float]:
    return _pages_compared({"slowest_page": comparing.slowest_page(release, this)})


def _pages_compared(times: dict[str, comparing.Pair]) -> dict[str, float]:
    figures: dict[str, float] = {}
    for name, (theirs, ours) in times.items():
        figures |= _compared(f"{name}_cpu", theirs, ours, "_ms")
        figures[f"{name}_cpu_ratio"] = figures.pop(f"{name}_cpu_ratio_to_release")
    return figures


def _paced_flips(name: str, served: School) -> Run:
    run = flips.run(served, PACED_PUPILS, has_chores=False)
    cost = _cpu_ms_a_flip([run])
    print(f"A flip in {name}: {cost:.2f} ms of CPU, a sum in {run.sum_us} µs", file=sys.stderr)
    return run


def _cpu_ms_a_flip(runs: Sequence[Run]) -> float:
    return 1000 * sum(run.cpu_seconds for run in runs) / sum(len(run.waits) for run in runs)


def _search(
    name: str,
    load: Callable[[School, int], Run],
    theirs: School,
    ours: School,
    first: int,
    most: int,
) -> dict[str, float]:
    their_search = Search(f"{name} in the release", partial(load, theirs), first, most)
    our_search = Search(f"{name} in this code", partial(load, ours), first, most)
    in_turns([their_search, our_search])
    return _compared(name, their_search.pupils_held, our_search.pupils_held)


def _compared(name: str, theirs: float, ours: float, unit: str = "") -> dict[str, float]:
    return {
        f"{name}{unit}_in_release": round(theirs, 2),
        f"{name}{unit}_beside_release": round(ours, 2),
        f"{name}_ratio_to_release": round(ours / theirs, 2),
    }
