"""`make bench`: prints the figures beside their targets, and writes `build/bench.json`."""

import json
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

from benchmarks import browser, computers, matchit, transfer
from benchmarks.server import Program

OUTPUT = Path("build/bench.json")


def measure(data_dir: Path) -> dict[str, float]:
    program = Program(data_dir)
    pupil_link = program.demo()["pupil"]
    os.environ.update(
        VRI_DATA_DIR=str(data_dir), DATABASE_URL="", DJANGO_SETTINGS_MODULE="config.settings"
    )
    django.setup()
    # These need the models loaded.
    queries, sign_in = map(import_module, ("benchmarks.queries", "benchmarks.sign_in"))
    with program.serve() as server:
        figures: dict[str, float] = sign_in.measure(server.address)
        with sync_playwright() as playwright:
            figures |= transfer.measure(browser.launch(playwright), server.address, pupil_link)
    return {**figures, **queries.measure(pupil_link), **computers.measure(), **matchit.measure()}


def targets(figures: dict[str, float]) -> dict[str, tuple[str, bool]]:
    return {
        "first_visit_bytes": ("below 70,000", figures["first_visit_bytes"] < 70_000),
        "signin_30_seconds": ("at most 2", figures["signin_30_seconds"] <= 2),
        "flip_bytes": ("below 2,000", figures["flip_bytes"] < 2_000),
        "matchit_strong_win_rate": ("at least 0.60", figures["matchit_strong_win_rate"] >= 0.6),
        "flip_queries": (
            "the same on 3x4 and 6x6",
            figures["flip_queries_3x4"] == figures["flip_queries_6x6"],
        ),
    }


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        figures = measure(Path(folder, "data"))
    OUTPUT.parent.mkdir(exist_ok=True)
    OUTPUT.write_text(json.dumps(figures, indent=2) + "\n")

    verdicts = targets(figures)
    for key, value in figures.items():
        target, is_met = verdicts.get(key, ("", True))
        print(f"{key:<28}{value:>10,}  {target}{'' if is_met else '  MISSED'}")
    if not all(is_met for _target, is_met in verdicts.values()):
        sys.exit("A target was missed.")


main()
