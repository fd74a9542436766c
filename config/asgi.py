"""What uvicorn runs: Django in three thread pools, so that a slow page never holds up a move."""

import os
from collections import deque
from importlib import import_module
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Scope, Send
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from config import worker

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

MOVE_ENDINGS = ("/move/", "/pulse/")
MB = 2**20
# Above the limits of the pages themselves, which can word a refusal better.
MOST_BODY_BYTES = {"/teacher/": 6 * MB, "/": MB}
MOST_UPLOAD_BYTES = 260 * MB

_django = cast(Any, get_wsgi_application())
# SQLite has one writer at a time, and a queue here is fairer than threads waiting for its lock.
_moves = WSGIMiddleware(_django, workers=1)
_pages = WSGIMiddleware(_django, workers=4)
_editor = WSGIMiddleware(_django, workers=2)
# These need the models loaded.
_stream, _hub = import_module("live.stream"), import_module("live.hub").Hub()
STREAM_PATH = reverse("listen")


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await worker.live(_hub, receive, send)
    if scope["type"] != "http":
        return
    if settings.BASE_URL.startswith("https:"):
        scope["scheme"] = "https"  # A proxy in front of us ends the TLS connection.

    if scope["method"] == "POST" and scope["path"].startswith("/admin/sets/"):
        # Too large to hold in memory, so Django reads it, once it knows who sends it.
        if int(dict(scope["headers"]).get(b"content-length", 0)) > MOST_UPLOAD_BYTES:
            scope = _asking_for_refusal(scope)
        await _editor(scope, receive, send)
        return

    # The body is read here, so that a tablet on a weak signal does not occupy a thread.
    room = next((most for at, most in MOST_BODY_BYTES.items() if scope["path"].startswith(at)), 0)
    parts: deque[ReceiveEvent] = deque()
    while True:
        event = await receive()
        if event["type"] != "http.request":
            return
        parts.append(event)
        room -= len(event.get("body", b""))
        if room < 0:
            scope, parts = _asking_for_refusal(scope), deque()
        if room < 0 or not event.get("more_body"):
            break

    async def receive_body() -> ReceiveEvent:
        return parts.popleft() if parts else {"type": "http.request", "body": b""}

    if scope["method"] == "GET" and scope["path"] == STREAM_PATH:
        marked = cast(Any, {**scope, "opens_stream": True})
        await _stream.serve(_hub, lambda keep: _pages(marked, receive_body, keep), receive, send)
        return
    pool = _moves if scope["method"] == "POST" and scope["path"].endswith(MOVE_ENDINGS) else _pages
    await pool(scope, receive_body, send)


def _asking_for_refusal(scope: HTTPScope) -> HTTPScope:
    headers = [(name, value) for name, value in scope["headers"] if not name.startswith(b"content")]
    return {**scope, "method": "GET", "path": reverse("too_large"), "headers": headers}
