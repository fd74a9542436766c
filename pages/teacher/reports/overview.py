"""The teacher's pages about a class and a pupil, and their export."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from pages.history import games_page
from pages.teacher.drawn import LONGEST, Contents, drawn, frame_of, has_outlived_frame
from pages.teacher.reports import exports
from pages.teacher.reports.class_map import ClassMap
from pages.teacher.reports.class_report import ClassReport
from pages.teacher.reports.map_address import way_in
from pages.teacher.reports.pupil_report import PupilReport
from pages.teacher.reports.selection import Selection
from players.access import class_or_group_of, get_class, get_pupil
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.models import SchoolClass, User
from players.rights import Right
from records.learning import store
from records.models import Result
from school.progress.growth import Growth
from school.pupil_knowledge import PupilLearning
from school.tasks import counting


def class_records(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id, Right.SEE_RECORDS)
    if "HX-Request" in request.headers:  # The map fills in while the class plays.
        if has_outlived_frame(request, _frame(school_class, school_class.pupils_by_name())):
            return HttpResponseClientRefresh()
        read = partial(_read_map, request, school_class)
        return drawn(request, school_class, "learning/_map.html", read).as_update(request)
    read = partial(_read_class, request, school_class)
    overview = drawn(request, school_class, "reports/_class.html", read)
    context = {"school_class": school_class, "overview": overview.html}
    return render(request, "reports/class.html", context)


def _frame(school_class: SchoolClass, pupils: list[User]) -> str:
    return frame_of(school_class, [(x.pk, str(x)) for x in pupils])


def _read_map(request: HttpRequest, school_class: SchoolClass) -> Contents:
    return Contents({"map": _map_asked_for(request, school_class)})


def _read_class(request: HttpRequest, school_class: SchoolClass) -> Contents:
    class_map = _map_asked_for(request, school_class)
    pupils = class_map.pupils
    selection = Selection(request.GET, Result.objects.filter(player__in=school_class.enrolled()))
    report = ClassReport(pupils, selection, request.GET.get("sort", ""))
    curves = Growth(pupils).curves(pupils)
    context = {"map": class_map, "selection": selection, "report": report, "curves": curves}
    context["frame"] = _frame(school_class, pupils)
    return Contents(context, min([LONGEST, *report.times_until_absent]))


def _map_asked_for(request: HttpRequest, school_class: SchoolClass) -> ClassMap:
    way = way_in(request.GET) if "way" in request.GET else None
    return ClassMap(school_class, request.GET.get("map", ""), way)


def export_map(request: HttpRequest, class_id: int, ending: str) -> HttpResponse:
    school_class = get_class(request, class_id, Right.SEE_RECORDS)
    class_map = _map_asked_for(request, school_class)
    if class_map.card_set is None or request.GET.get("map", "") not in (
        "",
        class_map.card_set.slug,
    ):
        messages.warning(request, _("The class has no map of those cards."))
        return redirect("class_records", class_id)
    audit_log.record(request.user, AuditEvent.EXPORTED_MAP, school_class)
    return exports.download_map(class_map, ending)


def export_results(request: HttpRequest, class_id: int, ending: str) -> HttpResponse:
    school_class = get_class(request, class_id, Right.SEE_RECORDS)
    selection = Selection(request.GET, Result.objects.filter(player__in=school_class.enrolled()))
    if selection.errors:  # The class page says what is wrong.
        return redirect(reverse("class_records", args=[class_id], query=request.GET))
    audit_log.record(request.user, AuditEvent.EXPORTED_RESULTS, school_class)
    return exports.download(school_class, selection.results, ending)


def pupil_records(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = get_pupil(request, pupil_id, Right.SEE_RECORDS)
    selection = Selection(request.GET, Result.objects.filter(player=pupil))
    context = {
        "pupil": pupil,
        "school_class": class_or_group_of(request, pupil),
        "selection": selection,
        "report": PupilReport(pupil, selection.results),
        "curves": Growth([pupil]).curves([pupil]),
        "learnt": PupilLearning(pupil, request.GET, selection.since),
        **games_page(request, selection.with_struck),
    }
    return render(request, "reports/pupil.html", context)


@require_POST
def strike(request: HttpRequest, pupil_id: int, result_id: int) -> HttpResponse:
    pupil = get_pupil(request, pupil_id, Right.SEE_RECORDS)
    result = get_object_or_404(pupil.results, pk=result_id)
    try:
        with store.striking(result, is_struck="undo" not in request.POST):
            counting.settle_after_strike(result)
    except Result.DoesNotExist:  # The pupil was deleted while the history was replayed.
        raise Http404 from None
    place = f"result-{result_id}"
    return redirect(reverse("pupil_records", args=[pupil_id], query=request.GET, fragment=place))
