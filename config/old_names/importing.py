"""Follows the table of old names whenever Python imports one of our modules.

A module that has moved is answered with a stand-in. A module that is still there gets its old
names, attributes and arguments back as soon as it has been run. Nothing is imported in advance.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from config.old_names.aliases import OldAttribute, add_old_arguments, warn
from config.old_names.table import OLD_NAMES

MOVED_MODULES = {old: new for old, new in OLD_NAMES.items() if ":" not in old}


def address_today(module: str, name: str) -> str:
    """Return where a top-level name of an old module is now, as `module:name`."""
    new = OLD_NAMES.get(f"{module}:{name}", name)
    return new if ":" in new else f"{MOVED_MODULES.get(module, module)}:{new}"


class Changes:
    """Holds the rows of the table that concern one of today's modules."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self.attributes: dict[str, str] = {}  # By dotted path in the module, as the next is.
        self.arguments: dict[str, dict[str, str]] = defaultdict(dict)

    def add_to(self, module: ModuleType) -> None:
        def old_name(name: str) -> Any:
            if name not in self.names:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            warn(f"{module.__name__}:{name}", self.names[name])
            return resolve_name(self.names[name])

        if self.names:
            vars(module)["__getattr__"] = old_name
        for dotted, new in self.attributes.items():
            *owners, old = dotted.split(".")
            owner: object = reduce(getattr, owners, module)
            owning_class = owner if isinstance(owner, type) else type(owner)  # As of a manager.
            setattr(owning_class, old, OldAttribute(dotted, new))
        for dotted, renamed in self.arguments.items():
            *owners, name = dotted.split(".")
            add_old_arguments(reduce(getattr, owners, module), name, renamed)


def _changes_by_module() -> dict[str, Changes]:
    changes: dict[str, Changes] = defaultdict(Changes)
    for row, new in OLD_NAMES.items():
        if row in MOVED_MODULES:
            continue
        module, _, rest = row.partition(":")
        dotted, _, argument = rest.removesuffix(")").partition("(")
        name, dot, attribute = dotted.partition(".")
        home, _, name_today = address_today(module, name).partition(":")
        if argument:
            changes[home].arguments[name_today + dot + attribute][argument] = new
        elif attribute:
            changes[home].attributes[name_today + dot + attribute] = new
        elif module not in MOVED_MODULES:
            changes[module].names[name] = address_today(module, name)
    return dict(changes)


CHANGES = _changes_by_module()


class MovedModule(ModuleType):
    """Reads and writes each name where it is today, so that patching it has its effect too."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            prefix = f"{self.__name__}:"
            renamed = [row.removeprefix(prefix) for row in OLD_NAMES if row.startswith(prefix)]
            names = [*vars(import_module(MOVED_MODULES[self.__name__])), *renamed]
            return [each for each in names if each.isidentifier() and not each.startswith("_")]
        if name.startswith("__"):
            raise AttributeError(name)
        found = resolve_name(address := address_today(self.__name__, name))
        warn(f"{self.__name__}:{name}", address)
        return found

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("__"):
            return super().__setattr__(name, value)
        home, _, name_today = address_today(self.__name__, name).partition(":")
        return setattr(import_module(home), name_today, value)

    def __delattr__(self, name: str) -> None:
        home, _, name_today = address_today(self.__name__, name).partition(":")
        delattr(import_module(home), name_today)


class MovedModuleLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return MovedModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """There is nothing to run."""


class ChangedModuleLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        CHANGES[module.__name__].add_to(module)


class Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MOVED_MODULES:
            return ModuleSpec(fullname, MovedModuleLoader())
        spec = PathFinder.find_spec(fullname, path) if fullname in CHANGES else None
        if spec and spec.origin:
            spec.loader = ChangedModuleLoader(fullname, spec.origin)
        return spec


def install() -> None:
    sys.meta_path.insert(0, Finder())
