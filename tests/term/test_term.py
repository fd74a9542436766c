"""A school term, simulated. `make term STEPS=1000 SEED=7` takes a longer walk, or another."""

import operator
import os
import random

import pytest

from files import media
from tests.term.walk import Walk

pytestmark = pytest.mark.slow

STEPS = int(os.environ.get("VRI_TERM_STEPS", 60))
SEEDS = [*map(int, os.environ.get("VRI_TERM_SEEDS", "1").split())]


@pytest.fixture(params=SEEDS)
def seed(request, monkeypatch, settings):
    """The product's deals, seatings and secrets follow the seed too, so that a walk repeats."""
    source, seed_with = random.Random(request.param), random.Random.seed

    def seed_from_source(generator, value=None, version=2):
        seed_with(generator, source.random() if value is None else value, version)

    monkeypatch.setattr(random.Random, "seed", seed_from_source)
    monkeypatch.setattr(random, "_urandom", source.randbytes)
    monkeypatch.setattr(os, "urandom", source.randbytes)
    settings.SECRET_KEY = f"term {request.param}"
    return request.param


def test_a_school_term(db, time_machine, monkeypatch, seed):
    # A child process for each recorded word would take longer than all the rest of its step.
    monkeypatch.setattr(media, "in_child", operator.call)
    walk = Walk(time_machine, seed)
    try:
        walk.take(STEPS)
    except Exception as error:
        error.add_note(f"Seed {seed} fails at step {walk.number}. Its steps are in the output.")
        raise
    finally:
        print(*walk.trace, sep="\n")
