"""The built-in card sets: one TOML file each, named after its slug."""

from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from django.db import transaction

from cards.built_in import keep, read
from cards.faces import Pair
from cards.models import CardSet
from games.registry import GAMES


@dataclass(frozen=True)
class SetFile:
    order: int
    names: dict[str, str]
    record_group: str
    pairs: list[Pair]
    path: str = ""
    step: int = 0
    topics: dict[str, str] = field(default_factory=dict)


@transaction.atomic
def load() -> None:
    """Add or update what is built in. An admin's own work and choices are left alone."""
    for slug, data in read(Path(__file__).with_name("sets"), SetFile):
        keep(
            CardSet,
            slug,
            names=data.names,
            record_group=data.record_group,
            stored_pairs=msgspec.to_builtins(data.pairs),
            path=data.path,
            step=data.step,
            topics=data.topics,
        )
    for spec in GAMES.values():
        spec.load_built_in()
