"""Lets an attribute or an argument be used under its old name."""

import inspect
import warnings
from collections.abc import Callable, Mapping
from functools import reduce, wraps
from pkgutil import resolve_name
from typing import Any


def warn(old: str, new: str) -> None:
    """Warn at the line that has used the old name, which is the one that called our caller."""
    warnings.warn(f"{old} is deprecated. Use {new}.", DeprecationWarning, stacklevel=3)


class OldAttribute:
    """Stands in a class under an attribute's old name.

    The new name is a dotted path from the instance, or the address of something in a module.
    """

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None and ":" not in self.new:
            # Django and other tools look through all of a class, and should set off no warning.
            return getattr(owner, self.new, self)
        warn(self.old, self.new)
        if ":" not in self.new:
            return reduce(_part_of, self.new.split("."), instance)
        found = resolve_name(self.new)
        return found.__get__(instance, owner) if inspect.isfunction(found) else found

    def __set__(self, instance: object, value: object) -> None:
        warn(self.old, self.new)
        *path, name = self.new.split(".")
        setattr(reduce(_part_of, path, instance), name, value)


def _part_of(whole: Any, name: str) -> Any:
    return whole[name] if isinstance(whole, dict) else getattr(whole, name)


def with_old_arguments(function: Callable[..., Any], renamed: Mapping[str, str]) -> Any:
    """Return a function that also takes its keyword arguments under their old names."""

    @wraps(function)
    def accepting(*args: Any, **kwargs: Any) -> Any:
        for old in renamed.keys() & kwargs.keys() if kwargs else ():
            warn(f"The argument {old} of {function.__qualname__}", renamed[old])
            kwargs[renamed[old]] = kwargs.pop(old)
        return function(*args, **kwargs)

    accepting.old_arguments = renamed  # type: ignore[attr-defined]
    return accepting


def add_old_arguments(owner: Any, name: str, renamed: Mapping[str, str]) -> None:
    """Do the same, in place, to a function in a module, a method, or a class's constructor."""
    target = vars(owner)[name]
    if inspect.isclass(target):
        add_old_arguments(target, "__new__" if issubclass(target, tuple) else "__init__", renamed)
        for old, new in renamed.items():
            setattr(target, old, OldAttribute(f"{name}.{old}", new))
    elif isinstance(target, classmethod | staticmethod):
        setattr(owner, name, type(target)(with_old_arguments(target.__func__, renamed)))
    else:
        setattr(owner, name, with_old_arguments(target, renamed))
