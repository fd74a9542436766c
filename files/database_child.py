"""Long work of our own, such as an export, in a child process that has Django and the database."""

import pickle
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import django
from django.conf import settings
from django.db import connection
from django.utils.translation import get_language, override

from files.child import Answer, run


def in_child_with_database(function: Callable[[], Answer]) -> Answer:
    """Call a function in a child process that can use the database, with no limit on its time."""
    if connection.in_atomic_block:  # No other process can see what this one has written.
        return function()
    call = partial(_with_django, settings.DATABASES, get_language(), pickle.dumps(function))
    return cast(Answer, run(call))


def _with_django(databases: dict[str, Any], language: str | None, pickled: bytes) -> object:
    settings.DATABASES = databases
    django.setup()
    try:
        with override(language):
            return pickle.loads(pickled)()
    except Exception as error:
        return error
