"""The server's processes. The one that `serve` runs in is a worker too, and starts the others."""

import ctypes
import gc
import logging
import os
import platform
import socket
import subprocess
import sys
import threading
from importlib import import_module

import uvicorn

from config.server import system
from config.server.stalls import ImpatientProtocol
from files.child import command_for

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # From glibc's malloc.h.

logger = logging.getLogger(__name__)


class Worker(uvicorn.Server):
    def __init__(self, others: int) -> None:
        self.asgi = import_module("config.asgi")  # Only now, since it reads the static files.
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
            )
        )
        self._others, self._stopping = others, threading.Event()
        self._keepers: list[threading.Thread] = []
        self._processes: set[subprocess.Popen[bytes]] = set()

    def work(self, listener: socket.socket) -> None:
        system.allow_many_open_files()
        _tune_interpreter()
        for _ in range(self._others):
            theirs = system.listener_beside(listener)
            self._keepers.append(
                threading.Thread(target=self._keep_one, args=[theirs], daemon=True)
            )
            self._keepers[-1].start()
        self.asgi.hub.start()
        self.run([listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._stopping.set()
        for process in [*self._processes]:
            process.terminate()
        self.asgi.hub.close()  # uvicorn waits for the streams to end.
        await super().shutdown(sockets)
        for keeper in self._keepers:
            keeper.join(5)

    def _keep_one(self, listener: socket.socket) -> None:
        while not self._stopping.is_set():
            with subprocess.Popen(
                [*command_for(__name__), str(listener.fileno())],
                stdin=subprocess.PIPE,
                pass_fds=[listener.fileno()],
                process_group=0,  # Ctrl+C is for this process to pass on.
            ) as process:
                self._processes.add(process)
                status = process.wait()
            self._processes.remove(process)
            if not self._stopping.wait(1):
                logger.error("A worker ended with status %d, and another is started", status)


def _tune_interpreter() -> None:
    gc.collect()
    gc.freeze()  # What has been loaded stays, so the collector need not look at it again.
    gc.set_threshold(5000, 10, 200)  # Short pauses, and seldom a look at all that lives long.
    # Every call to SQLite lets go of the interpreter, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.0005)
    if platform.libc_ver()[0] == "glibc":  # Or each thread keeps all the memory that it has used.
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**18)
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _end_with_parent() -> None:
    """End this worker when `serve` has gone.

    If `serve` is killed, a worker that lived on would keep the port from the next one.
    """
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    Worker(others=0).work(socket.socket(fileno=int(sys.argv[1])))
