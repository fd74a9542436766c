"""More of the cast: a second school, a group of Ada's, and substitutes in her class."""

from datetime import timedelta
from types import SimpleNamespace

from django.utils import timezone

from cards.access import Audience
from pages.teacher.classes import substitutes
from players import roster
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.models import PupilGroup, Role
from players.schools.models import Post, School
from players.substitutes.models import ClassPass
from tests.factories import ClassFactory, StaffFactory, make_card_set

# Every name at the second school holds this word, and no other name does.
FAR = "Zeta"


def add_school(name=f"{FAR}vik skole"):
    School.objects.filter(pk=School.objects.oldest().pk, name="").update(name="Hjemme skole")
    return School.objects.create(name=name)


def staff_at(school, is_admin=False, **fields):
    member = StaffFactory(**fields)
    Post.objects.update_or_create({"is_admin": is_admin}, member=member, school=school)
    return member


def make_group(*pupils, teacher=None, name="Lesegruppa"):
    school = pupils[0].school_class.school
    group = PupilGroup.objects.create(name=name, school=school)
    group.teachers.add(teacher or staff_at(school))
    roster.change_group(group, pupils, [])
    return group


def make_substitute(school_class, days=0):
    return substitutes.create(school_class, timezone.localdate() + timedelta(days=days))


def far_school():
    """A school with one of everything."""
    school = add_school()
    admin = staff_at(school, True, given_name=f"{FAR}rektor")
    teacher = staff_at(school, given_name=f"{FAR}lærer")
    (school_class := ClassFactory(name=f"{FAR}klasse", school=school)).teachers.add(teacher)
    pupil = roster.add(school_class, f"{FAR}elev")
    group = make_group(pupil, teacher=teacher, name=f"{FAR}gruppe")
    cards = make_card_set(
        f"{FAR.lower()}sett", audience=Audience.SCHOOL, school=school, owner=teacher
    )
    audit_log.record(teacher, AuditEvent.ADDED_PUPIL, pupil)
    return SimpleNamespace(**locals())


def make_screen(school_class):
    return ClassPass.objects.issue(
        school_class.pk, Role.SCREEN, timezone.now() + timedelta(hours=1)
    ).user
