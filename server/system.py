"""What the server must arrange differently from one operating system to another."""

import os
import socket
import sys
from contextlib import suppress
from typing import Any

IS_WINDOWS = sys.platform == "win32"
# Python's usual loop on Windows closes the listening socket for good after one failed accept
# (cpython 93821), and its other one can watch only 512 sockets. winloop is uvloop for Windows.
LOOP = "winloop:new_event_loop" if IS_WINDOWS else "auto"
# Linux deals connections out evenly among sockets on one port. Where workers must share a socket,
# the first to wake takes a whole burst.
SPREADS_CONNECTIONS = sys.platform == "linux"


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


def keep_to_own_cores(place: int, workers: int) -> None:
    """Keep this thread, and those that it starts, to one worker's share of the cores.

    Only one thread runs Python at a time, and handing that over to another core is slow.
    """
    if sys.platform == "linux" and workers <= len(cores := sorted(os.sched_getaffinity(0))):
        with suppress(OSError):  # A service may be forbidden to.
            os.sched_setaffinity(0, cores[place::workers])


def listen(host: str, port: int, is_beside_another: bool = False) -> socket.socket:
    """Open a listening socket. It fails if the port is taken, unless it is to join our own."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    options: Any = {"family": family, "backlog": 1024, "dualstack_ipv6": host == "::"}
    listener = socket.create_server((host, port), reuse_port=is_beside_another, **options)
    if SPREADS_CONNECTIONS and not is_beside_another:  # The port was free, so nobody else has it.
        port = listener.getsockname()[1]
        listener.close()
        listener = socket.create_server((host, port), reuse_port=True, **options)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listener_beside(first: socket.socket) -> socket.socket:
    """Return the socket for one more worker."""
    host, port = first.getsockname()[:2]
    return listen(host, port, is_beside_another=True) if SPREADS_CONNECTIONS else first
