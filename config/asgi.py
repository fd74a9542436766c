"""What uvicorn runs: Django in separate thread pools, so that a slow page never holds up a move."""

import asyncio
import io
import os
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from importlib import import_module
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Scope, Send
from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

MOVE_ENDINGS = ("/move/", "/pulse/")
MB = 2**20
# Above the limits of the pages themselves, which can word a refusal better.
MOST_BODY_BYTES = {"/teacher/": 6 * MB, "/": MB}
MOST_UPLOAD_BYTES = 260 * MB

_django = cast(Any, get_wsgi_application())
# SQLite has one writer at a time, and a queue here is fairer than threads waiting for its lock.
# On PostgreSQL, one move can be worked on while another waits for the database.
_moves = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 3)
_pages = WSGIMiddleware(_django, workers=4)
_editor = WSGIMiddleware(_django, workers=2)
# Waits for Feide, however slow that is, without holding up any other page.
_feide = ThreadPoolExecutor(8)
# These need the models loaded.
_stream, hub = import_module("live.stream"), import_module("live.hub").Hub()
STREAM_PATH = reverse("listen")
FEIDE_PATHS = (reverse("feide:start"), reverse("feide:callback"))


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    assert scope["type"] == "http"
    if settings.BASE_URL.startswith("https:"):
        scope["scheme"] = "https"  # A proxy in front of us ends the TLS connection.
    is_post = scope["method"] == "POST"

    if is_post and scope["path"].startswith("/admin/sets/"):
        # Too large to hold in memory, so Django reads it, once it knows who sends it.
        if int(dict(scope["headers"]).get(b"content-length", 0)) > MOST_UPLOAD_BYTES:
            scope = _asking_for_refusal(scope)
        return await _editor(scope, receive, send)

    # The body is read here, so that a tablet on a weak signal does not occupy a thread.
    room = next((most for at, most in MOST_BODY_BYTES.items() if scope["path"].startswith(at)), 0)
    body = bytearray()
    while len(body) <= room:
        if (event := await receive())["type"] != "http.request":
            return None
        body += event.get("body", b"")
        if not event.get("more_body"):
            break

    async def receive_body() -> ReceiveEvent:
        return {"type": "http.request", "body": bytes(body)}

    if len(body) > room:
        answer = await _whole_answer(_pages.executor, _asking_for_refusal(scope))
    elif is_post and scope["path"].endswith(MOVE_ENDINGS):
        answer = await _whole_answer(_moves, scope, bytes(body))
    elif scope["path"] in FEIDE_PATHS:
        answer = await _whole_answer(_feide, scope, bytes(body))
    elif scope["method"] == "GET" and scope["path"] == STREAM_PATH:
        answer = await _whole_answer(_pages.executor, {**scope, "opens_stream": True})
        if listener := _stream.listener_in(answer[0]["headers"]):
            return await _stream.serve(hub, listener, receive, send)  # type: ignore[no-any-return]
    else:
        return await _pages(scope, receive_body, send)
    for message in answer:
        await send(message)
    return None


async def _whole_answer(pool: Executor, scope: Any, body: bytes = b"") -> list[Any]:
    """In one trip to the thread. a2wsgi, which can stream, makes five."""
    messages: list[Any] = []

    def start(status: str, headers: list[tuple[str, str]]) -> None:
        encoded = [(name.lower().encode(), text.strip().encode("latin1")) for name, text in headers]
        messages.append(
            {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}
        )

    def ask() -> None:
        with closing(_django(build_environ(scope, cast(Any, io.BytesIO(body))), start)) as response:
            messages.append({"type": "http.response.body", "body": b"".join(response)})

    await asyncio.get_running_loop().run_in_executor(pool, ask)
    return messages


def _asking_for_refusal(scope: HTTPScope) -> HTTPScope:
    headers = [(name, value) for name, value in scope["headers"] if not name.startswith(b"content")]
    return {**scope, "method": "GET", "path": reverse("too_large"), "headers": headers}
