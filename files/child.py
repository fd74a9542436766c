"""Runs a function in a process of its own, at the lowest priority and with bounded time and memory.

Work done in a thread would take the interpreter from the children's moves, and a hostile file
could take the server's memory.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

from files.errors import FileError

SECONDS = 60
MEMORY_BYTES = 2 * 2**30

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def in_child(
    function: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    search_path = os.pathsep.join([str(Path(__file__).parent.parent), *filter(None, sys.path)])
    try:
        finished = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((function, args, kwargs)),
            env={**os.environ, "PYTHONPATH": search_path},
            capture_output=True,  # An error may quote the file, and must not be logged.
            timeout=SECONDS,
            check=True,
        )
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        raise FileError("too_demanding") from None
    answer = pickle.loads(finished.stdout)
    if isinstance(answer, FileError):
        raise answer
    return cast(Answer, answer)


def _limit_self() -> None:
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 (Windows has no such module)

        os.nice(19)
        with suppress(ValueError, OSError):  # macOS refuses.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def _answer() -> object:
    function, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        return function(*args, **kwargs)
    except FileError as error:
        return error
    except MemoryError:
        return FileError("too_demanding")
    except BaseException:  # A panic in a Rust library is no `Exception`.
        return FileError("damaged")


if __name__ == "__main__":
    _limit_self()
    pickle.dump(_answer(), sys.stdout.buffer)
