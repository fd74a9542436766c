"""What a server process does as it starts and stops."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from functools import partial
from typing import TYPE_CHECKING, Any

from a2wsgi.asgi_typing import Receive, Send

if TYPE_CHECKING:
    from live.hub import Hub


async def live(hub: "Hub", receive: Receive, send: Send) -> None:
    await receive()
    _tune_interpreter()
    _close_streams_when_told_to_stop(hub)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    hub.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    hub.close()
    await send({"type": "lifespan.shutdown.complete"})


def _tune_interpreter() -> None:
    gc.freeze()  # What has been loaded stays, so the collector need not look at it again.
    gc.set_threshold(10_000)
    # Every call to SQLite lets go of the interpreter, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.0005)


def _close_streams_when_told_to_stop(hub: "Hub") -> None:
    """uvicorn says that it is stopping only once the streams have ended, hence the signals."""

    def close_and(stop: Any, *arguments: object) -> None:
        hub.close()
        stop(*arguments)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(close_and, signal.getsignal(number)))


def _end_with_parent() -> None:
    """If `serve` is killed, a worker that lived on would keep the port from the next one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
