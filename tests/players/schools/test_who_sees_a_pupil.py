"""Random municipalities: every page that bears pupils agrees with `players/rights.py`."""

import re
from random import Random

import pytest
from django.urls import reverse

from live import rooms
from players import roster
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.models import Role, SchoolClass, User, pupils_visible_to
from players.rights import Right
from players.schools.models import Post, School
from tests.factories import ClassFactory, ResultFactory, StaffFactory
from tests.municipality import add_school, make_group, make_substitute
from tests.tasks import give_round

pytestmark = pytest.mark.slow

# What each page needs. Those of a class show all of its pupils, unless they are in `MAY_SHOW_NONE`.
OF_CLASS = {
    Right.RUN_LESSONS: ["lesson", "new_task", "seat_class"],
    Right.SEE_RECORDS: ["class_records", "results_csv", "plan"],
    Right.MANAGE: [
        "class_pupils",
        "print_cards",
        "class_feide",
        "class_leaderboards",
        "homework_slips",
    ],
}
MAY_SHOW_NONE = {"class_feide", "class_leaderboards", "homework_slips", "plan"}
OF_PUPIL = {Right.SEE_RECORDS: ["pupil_records"], Right.MANAGE: ["edit_pupil", "print_card"]}


def build(random):
    schools = [School.objects.oldest(), add_school()]
    staff = [StaffFactory() for _member in range(4)]
    for member in staff:
        for school in random.sample(schools, random.choice([1, 1, 2])):
            Post.objects.create(member=member, school=school, is_admin=random.random() < 0.2)
    pupils = []
    for school in [*schools, *random.choices(schools, k=2)]:
        school_class = ClassFactory(school=school)
        there = [each.member for each in school.posts.all()]
        school_class.teachers.set(each for each in there if random.random() < 0.35)
        pupils += [roster.add(school_class, f"Barn{len(pupils) + n}x") for n in range(2)]
    for school in schools:
        there = [each for each in pupils if each.school_class.school == school]
        if posts := list(school.posts.all()):
            members = random.sample(there, min(3, len(there) - 1))
            make_group(*members, teacher=random.choice(posts).member)
    for pupil in pupils:
        ResultFactory(player=pupil)
        audit_log.record(None, AuditEvent.ADDED_PUPIL, pupil)
    for each in SchoolClass.objects.order_by("is_group"):
        give_round(each, each.pupils_by_name(), "memory", "")
        rooms.seat(each, [each.pupils_by_name()], "matchit", "")
    classes = list(SchoolClass.objects.in_use().order_by("pk"))
    roster.change(random.choice(pupils), school_class=random.choice(classes))
    SchoolClass.objects.filter(pk=random.choice(classes).pk).update(
        is_archived=random.random() < 0.5
    )
    rooms.tidy()
    substitutes = [make_substitute(random.choice(classes), days).user for days in (0, -1)]
    return [*staff, *substitutes]


def right_over(user, school_class):
    """The rule in plain Python, as `docs/schools.md` gives it."""
    if user.role == Role.SUBSTITUTE:
        is_current = user not in User.objects.with_ended_pass()
        return Right.RUN_LESSONS * (is_current and user.class_pass.school_class == school_class)
    leads = any(post.is_admin and post.school == school_class.school for post in user.posts.all())
    if not (leads or user in school_class.teachers.all()):
        return 0
    return Right.SEE_RECORDS if school_class.is_group else Right.MANAGE


def names_on(page):
    return set(re.findall(r"Barn\d+x", page.text))


@pytest.mark.parametrize("seed", range(4))
def test_no_page_shows_a_pupil_to_anyone_else(db, client_of, seed):
    users = build(Random(seed))
    classes, pupils = list(SchoolClass.objects.all()), list(User.objects.filter(role=Role.PUPIL))
    for user in users:
        client, held = client_of(user), {each: right_over(user, each) for each in classes}
        over = {
            pupil: max(right for each, right in held.items() if pupil in each.enrolled())
            for pupil in pupils
        }
        known = {}
        for right in Right:
            expected = {pupil for pupil in pupils if over[pupil] >= right}
            assert set(pupils_visible_to(user, right)) == expected
            known[right] = {pupil.given_name for pupil in expected}
            for name, each in ((x, y) for x in OF_CLASS[right] for y in classes):
                page = client.get(reverse(name, args=[each.pk]))
                assert (page.status_code == 200) == (held[each] >= right), (name, each)
                assert names_on(page) <= known[right], (name, each)
                if page.status_code == 200 and name not in MAY_SHOW_NONE:
                    assert names_on(page) == {x.given_name for x in each.enrolled()}, (name, each)
            for name, pupil in ((x, y) for x in OF_PUPIL.get(right, ()) for y in pupils):
                page = client.get(reverse(name, args=[pupil.pk]))
                assert names_on(page) == {pupil.given_name} & known[right], (name, pupil)
        others = ["/teacher/", "/admin/log/", "/admin/log/?subject=barn"]
        others += [f"/teacher/groups/new/?school={each.pk}" for each in School.objects.all()]
        for group in (each for each in classes if each.is_group):
            others += [reverse("edit_group", args=[group.pk])]
            others += [reverse("lend_pupils", args=[each.pk, group.pk]) for each in classes]
        for address in others:
            assert names_on(client.get(address)) <= known[Right.SEE_RECORDS], address
