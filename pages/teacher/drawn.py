"""The parts of a class's pages that are asked for again and again, and mostly stand still."""

import zlib
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template import Engine, RequestContext
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from common.remembering import Remembered, digest, fields_of
from players.access import current_adult
from players.models import SchoolClass

STAMP, FRAME = "X-Stamp", "X-Frame"
LONGEST = timedelta(minutes=10)


class Contents(NamedTuple):
    context: dict[str, object]
    lasts: timedelta = LONGEST  # Until the clock alone may change what is shown.


class Drawn(NamedTuple):
    packed: bytes  # A map packs to a twentieth.
    stamp: str  # The same for the same HTML, in every process.

    @property
    def html(self) -> SafeString:
        return SafeString(zlib.decompress(self.packed).decode())

    def as_update(self, request: HttpRequest) -> HttpResponse:
        """Answer a poll, with nothing if the page says that it shows this already."""
        if request.headers.get(STAMP) == self.stamp:
            return HttpResponse(status=204)
        return HttpResponse(self.html, headers={STAMP: self.stamp})


def frame_of(school_class: SchoolClass, *more: object) -> str:
    """Return a stamp for what a page shows around the part that it polls for."""
    return digest(settings.RELEASE, school_class.name, school_class.is_archived, *more)


def has_outlived_frame(request: HttpRequest, frame: str) -> bool:
    """Return whether a poll is from a page that must be loaded anew, as after an upgrade."""
    return "HX-Current-URL" in request.headers and request.headers.get(FRAME) != frame


PARTS = Remembered[Drawn](most=200)


def drawn(
    request: HttpRequest, school_class: SchoolClass, template: str, read: Callable[[], Contents]
) -> Drawn:
    """Draw a part for this reader and address, unless it would be as it was the last time.

    All that it shows, but for the reader's and the class's own rows, must be fetched by `read`
    or by the template. Whether the reader may see the class is for the caller to check.
    """
    reader, token = current_adult(request), get_token(request)
    secret = request.META["CSRF_COOKIE"]

    def draw() -> tuple[Drawn, timedelta]:
        context, lasts = read()
        context |= {"school_class": school_class, "csrf_token": token}
        # Pushed, since a context refers to itself and would keep these rows until a collection.
        with (around := RequestContext(request)).push(context):
            html = Engine.get_default().get_template(template).render(around)
        stamp = digest(html.replace(token, secret))  # The token is masked anew each time.
        return Drawn(zlib.compress(html.encode(), 1), stamp), lasts

    key = (reader.pk, secret, template, request.get_full_path())
    given = (get_language(), fields_of(reader, school_class, school_class.school))
    return PARTS.get(key, given, draw)
