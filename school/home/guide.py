"""The teacher's guide is one file, which reads as well in the docs as it does here."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from players.signin.sessions import always_open


@always_open
@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    from markdown import markdown  # noqa: PLC0415 (seldom needed, and large)

    text = (settings.DOCS_DIR / "laererveiledning.md").read_text(encoding="utf-8")
    text = re.sub(r"pictures/[\w.-]+", lambda found: static(found[0]), text)
    html = mark_safe(markdown(text, extensions=["tables"]))
    return render(request, "home/guide.html", {"html": html})
