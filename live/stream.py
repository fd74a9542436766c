"""Server-sent events. Django's view `listen` says whose a stream is, and the hub fills it."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import uniform
from typing import Any

import msgspec

from live.hub import Hub
from live.news import Listener, Message

LISTENER_HEADER = "X-Listener"
# A page that hears nothing for longer takes its stream for lost.
HEARTBEAT_SECONDS = 3
# The page then opens another. That proves it is still there, which an open connection does not.
LIFETIME_SECONDS = (20, 40)
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]

Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]


async def serve(
    hub: Hub, ask_django: Callable[[Send], Awaitable[None]], receive: Receive, send: Send
) -> None:
    answer: list[Any] = []

    async def keep(event: Any) -> None:
        answer.append(event)

    await ask_django(keep)
    if admitted := dict(answer[0]["headers"]).get(LISTENER_HEADER.lower().encode()):
        await _stream(hub, msgspec.json.decode(admitted, type=Listener), receive, send)
    else:
        for event in answer:
            await send(event)


async def _stream(hub: Hub, listener: Listener, receive: Receive, send: Send) -> None:
    loop, queue = asyncio.get_running_loop(), asyncio.Queue[Message | None]()

    def deliver(message: Message | None) -> None:
        loop.call_soon_threadsafe(queue.put_nowait, message)

    async def until_gone() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        deliver(None)

    async def write(message: Message) -> None:
        body = f"data: {json.dumps(message, ensure_ascii=False)}\n\n".encode()
        await send({"type": "http.response.body", "body": body, "more_body": True})

    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    watching, ends_at = (
        asyncio.create_task(until_gone()),
        time.monotonic() + uniform(*LIFETIME_SECONDS),
    )
    hub.add(listener, deliver)
    try:
        while (message := await _next(queue)) is not None:
            if time.monotonic() > ends_at:
                await write({**message, "reopen": True})
                break
            await write(message)
    finally:
        hub.remove(listener)
        watching.cancel()
    await send({"type": "http.response.body", "body": b""})


async def _next(queue: "asyncio.Queue[Message | None]") -> Message | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            return await queue.get()
    return {}
