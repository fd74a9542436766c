from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from players import roster
from players.access import get_class
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.class_lists.comparing import compare
from players.class_lists.forms import ChoicesForm, SourceForm
from players.class_lists.reading import Reading, read
from players.models import SchoolClass


def import_pupils(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    form = SourceForm(request.POST or None, request.FILES or None)
    context: dict[str, object] = {"school_class": school_class, "form": form}
    if form.is_valid():
        wanted = ChoicesForm.wanted(request.POST)
        reading = read(form.cleaned_data["sheets"], school_class.name, wanted)
        if "add" in request.POST:
            try:
                return _add(request, school_class, reading)
            except ValidationError as error:
                form.add_error(None, error)
        comparison = compare(reading.entries, school_class.names())
        context |= {"reading": reading, "choices": ChoicesForm(reading), "comparison": comparison}
    return render(request, "players/import_pupils.html", context)


@transaction.atomic
def _add(request: HttpRequest, school_class: SchoolClass, reading: Reading) -> HttpResponse:
    roster.lock(school_class)  # Compared under the lock, a list sent twice adds nobody twice.
    was_empty = not school_class.pupils.exists()
    comparison = compare(reading.entries, school_class.names())
    ticked = request.POST.getlist("pupil")
    names = [each.name for each in comparison.new + comparison.doubtful if each.tag in ticked]
    roster.add_all(school_class, names)
    audit_log.record(request.user, AuditEvent.IMPORTED_PUPILS, school_class, len(names))
    done = ngettext("%(count)d pupil was added.", "%(count)d pupils were added.", len(names))
    messages.success(request, done % {"count": len(names)})
    return redirect("class_sign_in" if was_empty and names else "class_pupils", school_class.pk)
