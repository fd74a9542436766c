"""Each class's curves, for a school's admin."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pages.listing import Listing
from players.access import get_school
from players.models import SchoolClass, User
from school.progress.growth import Growth

PER_PAGE = 12


@require_safe
def school_progress(request: HttpRequest, school_id: int) -> HttpResponse:
    """List the classes by name. Nothing on the page sorts or compares them."""
    school = get_school(request, school_id)
    classes = SchoolClass.objects.in_use().filter(school=school)
    listing = Listing(request, classes, ["name"], per_page=PER_PAGE)
    pupils = [*User.objects.filter(school_class__in=listing.rows).select_related("school_class")]
    growth, by_class = Growth(pupils), defaultdict(list)
    for pupil in pupils:
        by_class[pupil.school_class_id].append(pupil)
    rows = [(each, growth.curves(by_class[each.pk])) for each in listing.rows]
    context = {"school": school, "classes": rows, "listing": listing}
    return render(request, "reports/school.html", context)
