"""Changes frozen states quickly. A move in some games makes ten copies of its state."""

from typing import Any, TypeVar

Frozen = TypeVar("Frozen")


def changed(state: Frozen, **changes: Any) -> Frozen:
    """Return a copy with these fields changed, as `dataclasses.replace` does in far more time.

    The class must have no `__post_init__` and no cached property.
    """
    copy = object.__new__(type(state))
    vars(copy).update(vars(state), **changes)
    if len(vars(copy)) != len(vars(state)):
        raise TypeError(f"{type(state).__name__} has no {changes.keys() - vars(state).keys()}")
    return copy
