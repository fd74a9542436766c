"""One of the server's processes. The first also does the upkeep and keeps the certificate."""

import asyncio
import ctypes
import gc
import os
import platform
import socket
import sys
import threading
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module

import uvicorn

from files.child import command_for
from server import system
from server.stalls import PATIENCE_SECONDS, ImpatientProtocol

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # From glibc's malloc.h.
OWN_MAPPING_BYTES = 2**18  # A larger block goes back to the system as soon as it is freed.
# uvicorn then calls back every second, even if the clock is set back.
NOTIFY_ALWAYS = -(10**9)
# Well past the longest wait for the database.
FROZEN_MOVES_SECONDS = 60


class Worker(uvicorn.Server):
    def __init__(
        self, listeners: Sequence[socket.socket], supervisor: socket.socket | None
    ) -> None:
        """Take the socket for HTTP and, if the server has its own HTTPS, the one for that."""
        self._plain, *self._secure = listeners
        self._supervisor = supervisor
        self.asgi = import_module("server.asgi")  # Only now, since it reads the static files.
        super().__init__(
            uvicorn.Config(
                self.asgi.application,
                lifespan="off",
                loop=system.LOOP,
                http=ImpatientProtocol,
                ws="none",
                log_config=None,
                access_log=False,  # Sign-in links are addresses.
                server_header=False,
                timeout_keep_alive=75,  # Longer than a proxy keeps its end.
                timeout_graceful_shutdown=3,
                callback_notify=self._give_sign_of_life,
                timeout_notify=NOTIFY_ALWAYS,
            )
        )

    def work(self, place: int, workers: int) -> None:
        system.allow_many_open_files()
        if place == 0:
            host, port = self._plain.getsockname()[:2]
            import_module("server.housekeeping").start(host, port)
        _tune_interpreter()
        system.keep_to_own_cores(place, workers)
        self.asgi.hub.start()
        self.run([self._plain])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        protocol = partial(ImpatientProtocol, self.config, self.server_state, self.lifespan.state)
        for listener in self._secure:  # uvicorn would serve all its sockets alike.
            server = await asyncio.get_running_loop().create_server(
                protocol,
                sock=listener,
                ssl=import_module("upkeep.certificates").server_context(),
                ssl_handshake_timeout=PATIENCE_SECONDS,
                backlog=self.config.backlog,
            )
            self.servers.append(server)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.asgi.hub.close()  # uvicorn waits for the streams to end.
        await super().shutdown(sockets)

    async def _give_sign_of_life(self) -> None:
        if self._supervisor and self.asgi.move_line.stuck_seconds < FROZEN_MOVES_SECONDS:
            with suppress(OSError):  # Play goes on, even if the supervisor has stopped reading.
                self._supervisor.send(b".", socket.MSG_DONTWAIT)


def command(listeners: Sequence[socket.socket], place: int, workers: int) -> list[str]:
    """Return the command for a supervised worker."""
    arguments = [place, workers, *(each.fileno() for each in listeners)]
    return [*command_for(__name__), *map(str, arguments)]


def _tune_interpreter() -> None:
    gc.collect()
    gc.freeze()  # What has been loaded stays, so the collector need not look at it again.
    gc.set_threshold(5000, 10, 200)  # Short pauses, and seldom a look at all that lives long.
    # Every call to SQLite lets go of the interpreter, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.0005)
    if platform.libc_ver()[0] == "glibc":  # Or each thread keeps all the memory that it has used.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_BYTES)
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _end_with_supervisor() -> None:
    """End this worker when `serve` has gone.

    If `serve` is killed, a worker that lived on would keep the port from the next one.
    """
    with suppress(ConnectionError):
        os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    parser = ArgumentParser()
    parser.add_argument("place", type=int)
    parser.add_argument("workers", type=int)
    parser.add_argument("listeners", nargs="+", type=int)
    given = parser.parse_args()
    inherited = [socket.socket(fileno=number) for number in given.listeners]
    line_to_supervisor = socket.socket(fileno=os.dup(sys.stdin.fileno()))
    Worker(inherited, line_to_supervisor).work(given.place, given.workers)
