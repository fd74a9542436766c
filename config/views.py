"""Pages about the server itself: its health and its errors."""

import sys
from urllib.parse import quote

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext

from config import outages
from games.forms import NonsenseError
from players.models import User
from players.signin.sessions import always_open


@always_open
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@always_open
def too_large(request: HttpRequest) -> HttpResponse:
    """What `asgi.py` answers with, in place of reading a request to its end."""
    return render(request, "413.html", status=413)


@always_open
def too_many(request: HttpRequest) -> HttpResponse:
    return render(request, "429.html", status=429)


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since its session may be what cannot be read."""
    if not (cause := outages.cause_of(sys.exception())):
        return HttpResponse(render_to_string("500.html"), status=500)
    if not connection.in_atomic_block:  # SQLite stays read-only if it was so when it was opened.
        connection.close()
    # A game's page shows the header's text, and goes on trying.
    said = f"{gettext('The server cannot save just now')}. {gettext(cause)}"
    page = render_to_string("503.html", {"cause": gettext(cause)})
    return HttpResponse(page, status=503, headers={"X-Outage": quote(said), "Retry-After": "3"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django's own reasons are written for programmers, and may quote a hostile request.
    reason = str(exception) if isinstance(exception, NonsenseError) else ""
    return render(request, "400.html", {"reason": reason}, status=400)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.resolver_match and request.resolver_match.url_name == "animal_page":
        return redirect(request.path)  # The class's page was left open in another tab.
    return render(request, "403_csrf.html", status=403)
