"""Homework: the slip that goes home, and the family's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from players.access import current_child, get_class
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.signin import home
from school.assignments import todays_game
from school.assignments.day import Day
from school.assignments.plan_views import from_home, week_asked_for
from school.learning.pupil import summaries

MOST_SETS = 3


@require_safe
def slips(request: HttpRequest, class_id: int) -> HttpResponse:
    """Show a slip for each child who has homework in the week, with the child's own way in."""
    school_class, monday = get_class(request, class_id), week_asked_for(request)
    pupils = school_class.pupils_by_name()
    week = [
        x for x in todays_game.in_week(school_class, pupils, monday) if x.assignment.is_homework
    ]
    rows = [(pupil, own) for pupil in pupils if (own := [x for x in week if pupil in x.pupils])]
    audit_log.record(request.user, AuditEvent.PRINTED_SIGN_INS, school_class)
    context = {"school_class": school_class, "monday": monday, "slips": rows, **from_home(request)}
    return render(request, "homework/slips.html", context)


@require_safe
def home_page(request: HttpRequest) -> HttpResponse:
    pupil = current_child(request)
    context = {
        "homework": Day(pupil).homework,
        "sets": summaries(pupil)[:MOST_SETS],
        "may_stay": home.may_stay(request),
        "is_staying": home.staying_pupil(request) == pupil,
    }
    return render(request, "homework/home.html", context)


@require_POST
def begin_homework(request: HttpRequest, assignment_id: int) -> HttpResponse:
    """Lead to the homework's game, and let what is played there count as homework."""
    for standing in Day(current_child(request)).homework:
        if standing.assignment.pk == assignment_id:
            request.session[home.HOMEWORK] = True
            return redirect(standing.assignment)
    return redirect("home")


@require_POST
def stay(request: HttpRequest) -> HttpResponse:
    pupil, onward = current_child(request), redirect("home")
    return home.stay(request, onward, pupil) if home.may_stay(request) else onward
