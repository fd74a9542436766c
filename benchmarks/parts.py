"""The parts of the benchmarks, and their order. Each is a module here with a `measure`."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from typing import Any

import django

from benchmarks.demo_site import Site
from files import child

# These need the machine to themselves.
ALONE = [
    *("sign_in", "feel", "floors", "load", "lesson"),
    *("flood", "live_tables", "school_sizes", "chores"),
]
# These count, or compare two things in alternating turns.
IN_COMPANY = [
    *("transfer", "queries", "class_list", "browser_mix", "crashes"),
    *("growth", "municipality", "learning_costs"),
]
# These are seeded and time nothing. They run beside the last, in processes of the lowest priority.
SIMULATED = ["learning", "matchit", "computers"]
USUAL = [*ALONE, *IN_COMPANY, *SIMULATED]
# These run only when they are named. Those for PostgreSQL start a server of their own.
LONG = [
    "thousand_crashes",
    "postgres_cpu",
    "postgres_workers",
    "postgres_crashes",
    "postgres_lesson",
]


def measure(site: Site, names: list[str]) -> dict[str, float]:
    figures: dict[str, float] = {}
    for name in (each for each in names if each not in (*IN_COMPANY, *SIMULATED)):
        figures |= _measure(name, site)
    with ThreadPoolExecutor(2) as pool:
        simulations: list[Any] = [
            pool.submit(child.run, partial(_measure, name)) for name in names if name in SIMULATED
        ]
        for name in (each for each in names if each in IN_COMPANY):
            figures |= _measure(name, site)
        for each in simulations:
            figures |= each.result()
    return figures


def _measure(name: str, site: Site | None = None) -> dict[str, float]:
    django.setup()  # The part needs the models loaded.
    began = time.monotonic()
    figures: dict[str, float] = import_module(f"benchmarks.{name}").measure(site)
    print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    if site:  # So that they are not lost if a later part fails.
        print(figures, file=sys.stderr)
    return figures
