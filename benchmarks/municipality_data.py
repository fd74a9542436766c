"""Fills a data folder with equal schools, and prints the staff's pages at the first as JSON.

`municipality.py` runs it in a process of its own, since a process has only one database.
"""
# ruff: noqa: E402

import json
import os
import sys
from random import Random
from uuid import uuid4

import django

os.environ.update(VRI_DATA_DIR=sys.argv[1], DJANGO_SETTINGS_MODULE="config.settings")
django.setup()

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cards.access import Audience
from cards.models import CardSet
from common.names import Name
from games.matchit.models import Deck
from players import roster
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.models import PupilGroup, Role, User
from players.schools.models import Post, School
from records.learning import store
from records.models import Progress, Result
from seeds import built_in, demo

CLASSES, PUPILS, STAFF, GROUPS, SETS, RESULTS = 15, 350, 30, 3, 10, 20
OF_CLASS = """class_records lesson new_task seat_class class_sign_in class_pupils import_pupils
    class_cards class_settings move_up print_cards class_leaderboards plan"""
OF_GROUP = "class_records lesson plan new_task edit_group"


def add_school(number: int) -> School:
    school = School.objects.oldest() if number == 0 else School.objects.create()
    school.name = f"School {number}"
    school.save()
    staff = [User.objects.create_user(f"s{number}t{n}", given_name=f"T{n}") for n in range(STAFF)]
    for member in staff:
        Post.objects.update_or_create(
            {"is_admin": member is staff[-1]}, school=school, member=member
        )
    pupils = []
    for n in range(CLASSES):
        school_class = school.classes.create(name=f"{n // 3 + 1}{'ABC'[n % 3]}")
        school_class.teachers.add(*staff[n : n + 2])
        pupils += roster.add_all(
            school_class, [Name(f"Child{x}") for x in range(n, PUPILS, CLASSES)]
        )
    for n in range(GROUPS):
        group = PupilGroup.objects.create(name=f"Group {n}", school=school)
        group.teachers.add(staff[-2 - n])
        roster.change_group(group, pupils[n:72:12], [])
    for pupil in pupils:
        audit_log.record(staff[0], AuditEvent.ADDED_PUPIL, pupil)
    _add_cards(school, staff)
    _add_results(pupils)
    return school


def _add_cards(school: School, staff: list[User]) -> None:
    """Add sets and a deck. One set is shared with every school, and most with this one."""
    pairs = CardSet.objects.get(slug="emoji").stored_pairs
    audiences = [Audience.EVERYONE, *[Audience.SCHOOL] * (SETS - 4), *[Audience.OWN_CLASSES] * 3]
    for owner, audience in zip(staff, audiences, strict=False):
        own = {"names": {"nb": f"Of {owner.username}"}, "owner": owner, "school": school}
        CardSet(stored_pairs=pairs, audience=audience, **own).save()
    Deck(cards=Deck.objects.get(slug="full").cards, audience=Audience.SCHOOL, **own).save()


def _add_results(pupils: list[User]) -> None:
    """Let the very first pupil play, and give every pupil copies of those results."""
    if not Result.objects.exists():
        pupils[0].given_name = "Emil"  # The demo knows what this child lacks.
        demo.give_history(pupils[0], Random(1))
        demo.give_past_answers(pupils[0], demo.school_weeks(), Random(1))
        demo.give_answers(pupils[0], Random(1))
        store.rebuild(pupils[0])
    first = User.objects.filter(role=Role.PUPIL).earliest("pk")
    results = list(first.results.order_by("finished_at").values())[-RESULTS:]
    progress = list(first.progress.values())
    for pupil in (each for each in pupils if each != first):
        own = {"id": None, "player_id": pupil.pk}
        Result.objects.bulk_create(Result(**x | own | {"game_uuid": uuid4()}) for x in results)
        Progress.objects.bulk_create(Progress(**x | own) for x in progress)


def pages_at(school: School, admin: User) -> dict[User, list[str]]:
    school_class = school.classes.classrooms().earliest("pk")
    group = school.classes.groups().earliest("pk")
    teacher, pupil = school_class.teachers.earliest("pk"), school_class.pupils.earliest("pk")
    own_set = CardSet.objects.get(owner=teacher)
    everyones = [*map(reverse, ["classes", "new_class", "editor", "cardset:new"])]
    everyones += [f"{reverse('new_group')}?school={school.pk}", f"{reverse('classes')}?q=school+0"]
    teachers = [reverse(name, args=[school_class.pk]) for name in OF_CLASS.split()]
    teachers += [reverse(name, args=[pupil.pk]) for name in ("pupil_records", "edit_pupil")]
    teachers += [
        own_set.get_absolute_url(),
        reverse("lend_pupils", args=[school_class.pk, group.pk]),
    ]
    groups = [reverse(name, args=[group.pk]) for name in OF_GROUP.split()]
    admins = [*map(reverse, ["staff", "audit_log", "import_classes"])]
    admins += [f"{reverse('staff')}?q=t", f"{reverse('audit_log')}?subject=child1"]
    admins += [reverse(name, args=[school.pk]) for name in ("school", "new_year")]
    admins += [reverse("edit_member", args=[teacher.pk]), reverse("send_pupil", args=[pupil.pk])]
    return {
        teacher: everyones + teachers,
        group.teachers.get(): [reverse("classes"), *groups],
        school.posts.get(is_admin=True).member: everyones + teachers + groups + admins,
        admin: [*everyones, *teachers, *groups, *admins, reverse("schools")],
    }


def describe(user: User, paths: list[str]) -> dict[str, object]:
    (client := Client()).force_login(user)
    found: dict[str, object] = {}
    for number, path in enumerate(paths):
        client.get(path)  # The first look at a printed page writes.
        with CaptureQueriesContext(connection) as queries:
            page = client.get(path)
        if page.status_code != 200:
            raise RuntimeError(f"{path} gave {page.status_code} to {user.username}.")
        name = f"{user.username} {number} {page.resolver_match.view_name}"
        found[name] = {"path": path, "session": client.session.session_key, "queries": len(queries)}
    return found


call_command("migrate", verbosity=0)
settings.STATIC_ROOT.mkdir(exist_ok=True)
call_command("collectstatic", interactive=False, verbosity=0)
built_in.load()
server_admin = User.objects.create_user("admin", role=Role.ADMIN)
with transaction.atomic():
    first_school, *_others = [add_school(number) for number in range(int(sys.argv[2]))]
pages = pages_at(first_school, server_admin).items()
print(json.dumps({name: page for each in pages for name, page in describe(*each).items()}))
