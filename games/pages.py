from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from games.dealing import Choice
from games.kind import Kind
from games.table import AnyTable
from players.models import User


@dataclass(frozen=True)
class Pages:
    """How one game is read from a request, and what its templates are given."""

    name: str
    kind: Kind[Any, Any, Any]
    read_choice: Callable[[QueryDict, User | None], Choice]
    read_action: Callable[[QueryDict], object]
    # From a choice and the player to the context of `choose.html` and `help.html`.
    options: Callable[[Any, User | None], dict[str, object]]
    # From a table and the version that the page shows, if any, to the templates' `board`.
    present: Callable[[AnyTable, int | None], object]
