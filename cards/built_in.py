"""The card sets and decks that come with the program."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from cards.access import Audience
from cards.collection import Collection


def keep(model: type[Collection], slug: str, **fields: object) -> None:
    """Add or update built-in cards, unless an admin's own have taken the slug."""
    if not model._default_manager.filter(slug=slug).exists():
        model._default_manager.create(
            slug=slug, is_built_in=True, audience=Audience.PUBLIC, **fields
        )
    else:
        model._default_manager.filter(slug=slug, is_built_in=True).update(**fields)


@cache
def read(folder: Path, shape: type[Any]) -> list[tuple[str, Any]]:
    """Return each TOML file's slug and contents, in the order that the files give."""
    paths = folder.glob("*.toml")
    by_slug = {path.stem: msgspec.toml.decode(path.read_bytes(), type=shape) for path in paths}
    in_order = sorted(by_slug, key=lambda slug: by_slug[slug].order)
    return [(slug, by_slug[slug]) for slug in in_order]
