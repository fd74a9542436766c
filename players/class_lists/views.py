from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, ngettext

from players import roster
from players.access import current_school_admin, get_class, school_asked_for
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.class_lists.comparing import compare, with_ticked
from players.class_lists.forms import ChoicesForm, SourceForm, WholeSchoolsForm
from players.class_lists.reading import EVERY_CLASS, Reading, read
from players.class_lists.whole_schools import Plan, UnnamedSchoolError
from players.models import SchoolClass


def import_pupils(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    form = SourceForm(request.POST or None, request.FILES or None)
    context: dict[str, object] = {"school_class": school_class, "form": form}
    if form.is_valid():
        wanted = ChoicesForm.wanted(request.POST)
        reading = read(
            form.cleaned_data["sheets"], school_class.name, wanted, school_class.school.name
        )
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
    ticked = {*request.POST.getlist("pupil")}
    comparison = compare(with_ticked(reading.entries, ticked), school_class.names())
    names = [each.name for each in comparison.new + comparison.doubtful if each.tag in ticked]
    roster.add_all(school_class, names)
    audit_log.record(request.user, AuditEvent.IMPORTED_PUPILS, school_class, len(names))
    _say_added(request, len(names))
    return redirect("class_sign_in" if was_empty and names else "class_pupils", school_class.pk)


def import_classes(request: HttpRequest) -> HttpResponse:
    """Fill a school or a municipality from one list."""
    admin = current_school_admin(request)
    managed, asked_for = admin.workplaces.managed, school_asked_for(request)
    usual = managed[0] if len(managed) == 1 else asked_for if asked_for in managed else None
    form = WholeSchoolsForm(request.POST or None, request.FILES or None)
    context: dict[str, object] = {"form": form, "school": usual}
    if form.is_valid():
        reading = read(form.cleaned_data["sheets"], EVERY_CLASS, ChoicesForm.wanted(request.POST))
        ticked = {*request.POST.getlist("pupil")} if "add" in request.POST else set()
        try:
            plan = Plan(with_ticked(reading.entries, ticked), admin, usual, get_language() or "nb")
            if "add" in request.POST:
                _say_added(request, plan.carry_out(ticked))
                return redirect("classes")
        except UnnamedSchoolError:
            context["is_unnamed"] = True
        except ValidationError as error:
            form.add_error(None, error)
        else:
            context |= {"reading": reading, "choices": ChoicesForm(reading), "plan": plan}
    return render(request, "players/import_classes.html", context)


def _say_added(request: HttpRequest, count: int) -> None:
    done = ngettext("%(count)d pupil was added.", "%(count)d pupils were added.", count)
    messages.success(request, done % {"count": count})
