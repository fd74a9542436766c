"""What uvicorn runs: it reads a request, has Django answer it in a thread, and sends the answer."""

import asyncio
import io
import os
import time
from functools import partial
from importlib import import_module
from typing import IO, Any, cast

from a2wsgi.asgi_typing import Receive, Scope, Send
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from common import address
from server import bodies, busy, pools, uploads
from server.bodies import Answer
from upkeep import timings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

MB = 2**20
# Above the limits of the pages themselves, which can word a refusal better.
MOST_BODY_BYTES = {"/teacher/": 21 * MB, "/admin/import/": 21 * MB, "/": MB}
MOST_UPLOAD_BYTES = 260 * MB

_django = get_wsgi_application()
# These need the models loaded.
move_lane = import_module("server.move_lane")
stream = import_module("server.stream")
move_line = import_module("server.move_line").MoveLine()
cookie_jar = import_module("server.cookie_jar")
hub = import_module("live.hub").Hub()
OWN_HTTPS_PORT = address.own_https_port()
STREAM_PATH, TRIAL_STREAM_PATH = reverse("listen"), reverse("trial_stream")


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    assert scope["type"] == "http"
    if settings.BASE_URL.startswith("https:"):
        scope["scheme"] = "https"  # A proxy in front of us ends the TLS connection.
    _host, port = scope.get("server") or ("", 0)
    is_own_https = port == OWN_HTTPS_PORT
    if is_own_https:
        scope["headers"] = cookie_jar.coming_in(list(scope["headers"]))
    opens_stream = (scope["method"], scope["path"]) == ("GET", STREAM_PATH)
    began = time.monotonic()
    try:
        answer = await _answer({**scope, "opens_stream": opens_stream}, receive)
    except pools.BusyError:
        wants_page = b"text/html" in dict(scope["headers"]).get(b"accept", b"")
        answer = busy.answer(scope["method"], wants_page)
    if is_own_https:
        answer.headers = cookie_jar.going_out(answer.headers)
    if scope["path"].endswith("/move/"):
        timings.latest_seconds.append(time.monotonic() - began)
    if opens_stream and (listener := stream.listener_in(answer.headers)):
        await stream.serve(hub, listener, receive, send)
    elif (scope["method"], scope["path"], answer.status) == ("GET", TRIAL_STREAM_PATH, 204):
        await stream.serve_trial(receive, send)
    else:
        await answer.send(receive, send, pools.MEDIA)


async def _answer(scope: Any, receive: Receive) -> Answer:
    is_upload = scope["path"].startswith(uploads.FOR_CARDS)
    most_bytes = MOST_UPLOAD_BYTES if is_upload else _most_body_bytes(scope["path"])
    promised = int(dict(scope["headers"]).get(b"content-length", 0))
    if promised > most_bytes:
        return await _page(scope, "too_large")
    if promised > MB and not await _is_from_staff(scope):
        return await _ask(_without_body(scope), io.BytesIO())  # Django turns them away.

    # A class list may hold identity numbers, and so never reaches the disk.
    with bodies.new_body(uploads.MOST_CARDS_IN_MEMORY) if is_upload else io.BytesIO() as body:
        try:
            has_come = await bodies.receive_into(body, receive, max(promised, MB))
        except bodies.TooLargeError:
            return await _page(scope, "too_large")
        except OSError:
            return await _page(scope, "too_large", b"full")
        if not has_come:
            return _timed_out()
        if move_lane.is_from_board(scope["method"], scope["path"]):
            return cast(Answer, await move_line.answer(scope, body.read()))
        return await _ask(scope, body, receive)


def _most_body_bytes(path: str) -> int:
    for start, most_bytes in MOST_BODY_BYTES.items():
        if path.startswith(start):
            return most_bytes
    return 0


async def _ask(scope: Any, body: IO[bytes], receive: Receive | None = None) -> Answer:
    pool = pools.pool_for(scope["method"], scope["path"])
    if pool is pools.REPORTS and move_line.is_behind:
        raise pools.BusyError
    work = pool.admit(partial(Answer.of, _django, scope, body))
    answered = asyncio.wrap_future(work)
    # One that nobody waits for gives up its place in line.
    if receive and (scope["method"] == "GET" or pool is pools.EXPORTS):
        left: asyncio.Future[Any] = asyncio.ensure_future(bodies.until_gone(receive))
        await asyncio.wait([answered, left], return_when=asyncio.FIRST_COMPLETED)
        left.cancel()
        if work.cancel():
            return _timed_out()
    return await answered


async def _page(scope: Any, name: str, query: bytes = b"") -> Answer:
    """Return the page of this name, in place of what was asked for."""
    asked = {**_without_body(scope), "method": "GET", "path": reverse(name), "query_string": query}
    return await _ask(asked, io.BytesIO())


async def _is_from_staff(scope: Any) -> bool:
    answer = await _page(scope, "sign_in_pulse")
    return (b"x-is-staff", b"True") in answer.headers


def _without_body(scope: Any) -> Any:
    headers = [(name, value) for name, value in scope["headers"] if not name.startswith(b"content")]
    return {**scope, "headers": headers}


def _timed_out() -> Answer:
    return Answer(408, [(b"connection", b"close"), (b"content-length", b"0")])
