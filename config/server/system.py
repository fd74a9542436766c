"""What the server must arrange differently from one operating system to another."""

import sys
from contextlib import suppress

IS_WINDOWS = sys.platform == "win32"
# Python's usual loop on Windows closes the listening socket for good after one failed accept
# (cpython 93821). The other one can watch 512 sockets, and fails if it is given more.
LOOP = "asyncio:SelectorEventLoop" if IS_WINDOWS else "auto"
MOST_CONNECTIONS = 480 if IS_WINDOWS else sys.maxsize


def allow_many_open_files() -> None:
    """Raise the limit on open files, since every open page holds a connection."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 (Windows has no such module)

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls the hard limit infinite, and may still refuse more than the second number.
        for wanted in (65_536, 10_240):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(ValueError, OSError):
                if 0 <= soft < allowed:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                return
