"""The built-in card sets and decks: one TOML file each, named after its slug."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from django.db import transaction

from cards import matchit
from cards.faces import Pair
from cards.models import Audience, CardSet, Deck


@dataclass(frozen=True)
class SetFile:
    order: int
    names: dict[str, str]
    record_group: str
    pairs: list[Pair]


@dataclass(frozen=True)
class DeckFile:
    order: int
    names: dict[str, str]
    colours: list[str]
    quantities: list[int]
    tigers: list[str]


@transaction.atomic
def load() -> None:
    """Adds or updates what is built in. An admin's own work and choices are left alone."""
    for slug, data in _read("sets", SetFile):
        pairs = msgspec.to_builtins(data.pairs)
        _keep(CardSet, slug, names=data.names, record_group=data.record_group, stored_pairs=pairs)
    for slug, deck in _read("decks", DeckFile):
        ordinary = (f"{colour}-{number}" for colour in deck.colours for number in deck.quantities)
        _keep(Deck, slug, names=deck.names, cards=matchit.compose(ordinary, deck.tigers))


def _keep(model: type[CardSet | Deck], slug: str, **fields: object) -> None:
    """Where an admin's own has taken the slug, the built-in one is left out."""
    if not model.objects.filter(slug=slug).exists():
        model.objects.create(slug=slug, is_built_in=True, audience=Audience.PUBLIC, **fields)
    else:
        model.objects.filter(slug=slug, is_built_in=True).update(**fields)


@cache
def _read(folder: str, shape: type[SetFile | DeckFile]) -> list[tuple[str, Any]]:
    paths = Path(__file__).with_name(folder).glob("*.toml")
    files = [(path.stem, msgspec.toml.decode(path.read_bytes(), type=shape)) for path in paths]
    return sorted(files, key=lambda file: file[1].order)
