from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from players import names
from players.access import current_teacher, get_class, get_pupil
from players.models import SchoolClass, by_name
from school.history import history
from school.record_tables import record_tables


def classes(request: HttpRequest) -> HttpResponse:
    visible = SchoolClass.objects.visible_to(current_teacher(request)).prefetch_related("pupils")
    ordered = sorted(visible, key=lambda school_class: names.sort_key(school_class.name))
    context = {
        "classes": [each for each in ordered if not each.is_archived],
        "archived": [each for each in ordered if each.is_archived],
    }
    return render(request, "school/classes.html", context)


def class_records(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    with_activity = school_class.pupils.annotate(
        games=Count("results"), last_played=Max("results__finished_at")
    )
    pupils = by_name(with_activity)
    context = {
        "school_class": school_class,
        "pupils": pupils,
        "yet_to_play": by_name(with_activity.filter(games=0)),
        "tables": record_tables(pupils),
    }
    return render(request, "school/class_records.html", context)


def pupil_records(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = get_pupil(request, pupil_id)
    return render(request, "school/pupil_records.html", {"pupil": pupil, **history(request, pupil)})
