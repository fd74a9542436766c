"""The built-in card sets: one TOML file each, named after its slug."""

from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from django.db import transaction

from cards.built_in import keep, read
from cards.models import CardSet, PastCards
from cards.pairs import Pair
from games.registry import GAMES
from players.models import SchoolClass
from seeds.sums import pairs_of


@dataclass(frozen=True)
class SetFile:
    order: int
    names: dict[str, str]
    record_group: str
    pairs: list[Pair] = field(default_factory=list)
    # A short way to write pairs. See `seeds/sums.py`.
    sums: list[str] = field(default_factory=list)
    confused: list[str] = field(default_factory=list)
    grades: list[int] = field(default_factory=lambda: [1, 2, 3, 4])  # Kindergarten is 0.
    repeats: str = ""
    path: str = ""
    step: int = 0
    topics: dict[str, str] = field(default_factory=dict)


@transaction.atomic
def load() -> None:
    """Add or update what is built in. An admin's own work and choices are left alone."""
    stored = set(CardSet.objects.values_list("slug", flat=True))
    before = {each.slug: each.pairs for each in CardSet.objects.filter(is_built_in=True)}
    for slug, data in read(Path(__file__).with_name("sets"), SetFile):
        pairs = [*data.pairs, *pairs_of(data.sums, data.confused)]
        if slug in before:  # Answers about a pair that an upgrade takes out can still be read.
            PastCards.note_removals(slug, before[slug], pairs)
        keep(
            CardSet,
            slug,
            names=data.names,
            record_group=data.record_group,
            stored_pairs=msgspec.to_builtins(pairs),
            repeats=data.repeats,
            grades=data.grades,
            path=data.path,
            step=data.step,
            topics=data.topics,
        )
        if stored and data.path and slug not in stored:
            _show_on_its_path(CardSet.objects.get(slug=slug))
    for spec in GAMES.values():
        spec.load_built_in()


def _show_on_its_path(step: CardSet) -> None:
    """Give a new step to the classes whose teachers have ticked another on the same path."""
    step.classes.add(*SchoolClass.objects.filter(cardset__path=step.path).distinct())
