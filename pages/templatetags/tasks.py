from django import template
from django.db.models import QuerySet

from players.models import SchoolClass
from school.models import Task
from school.tasks import weeks
from school.tasks.standing import Standing

register = template.Library()


@register.filter
def described(tasks: QuerySet[Task], school_class: SchoolClass) -> list[Standing]:
    return weeks.described(school_class, [*tasks.values_list("pk", flat=True)])
