"""What is kept about pupils, and how it is handed over and deleted."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Game
from players import roster
from players.access import get_class, get_pupil
from players.audit.models import Deed, note
from players.signin.sessions import always_open
from records.models import Result
from school.pupil_data import everything_about


@always_open
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "school/privacy.html", {"days": settings.RETENTION_DAYS})


@require_safe
def export_pupil(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = get_pupil(request, pupil_id)
    note(request.user, Deed.EXPORTED_PUPIL, pupil)
    readable = {"indent": 1, "ensure_ascii": False}
    response = JsonResponse(everything_about(pupil), json_dumps_params=readable)
    name = slugify(pupil.full_name, allow_unicode=True) or "pupil"
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.json") or ""
    return response


def delete_pupil(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = get_pupil(request, pupil_id)
    if request.method != "POST":
        return render(request, "school/delete_pupil.html", {"pupil": pupil})
    with transaction.atomic():
        note(request.user, Deed.DELETED_PUPIL, pupil.school_class)
        roster.remove(pupil)
        Game.objects.deserted().delete()
    messages.success(request, _("%(name)s has been deleted.") % {"name": pupil.full_name})
    return redirect("class_pupils", pupil.school_class_id)


def delete_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    if "sure" not in request.POST:
        results = Result.objects.filter(player__school_class=school_class).count()
        context = {"school_class": school_class, "results": results}
        return render(request, "school/delete_class.html", context)
    with transaction.atomic():
        note(request.user, Deed.DELETED_CLASS, school_class)
        school_class.delete()
        Game.objects.deserted().delete()
    messages.success(request, _("%(name)s has been deleted.") % {"name": school_class})
    return redirect("classes")
