from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from pages.teacher.reports.class_map import ClassMap
from players.models import SchoolClass, User
from records.learning.knowledge import Status
from school.progress.growth import Growth
from school.progress.skills import Subject
from school.pupil_knowledge import summaries
from school.tasks.day import Day
from seeds import demo
from tests.tabs import words


@pytest.mark.slow
@pytest.mark.parametrize("today", ["2026-08-19 09:00Z", "2026-12-14 09:00Z"])
def test_the_demo_has_a_true_map_true_curves_a_past_task_and_homework(
    client_of, time_machine, today
):
    time_machine.move_to(today)
    demo.fill(Random(1))
    client = client_of(User.objects.get(username="teacher"))
    at = f"/teacher/classes/{SchoolClass.objects.earliest('pk').pk}/plan/"
    last_week = timezone.localdate() - timedelta(weeks=1)
    assert "10 av 12 har gjort det" in words(client.get(f"{at}?week={last_week}"))
    assert "Ingrid, Sofie" in words(client.get(at))

    assert "Det hver enkelt trenger" in words(client.get(at))
    assert [each.grade for each in SchoolClass.objects.order_by("pk")] == [2, 1]
    for pupil in SchoolClass.objects.get(grade=1).pupils.all():
        assert Day(pupil).next.task.letters
        assert not any(each.stored.items.keys() & each.untaught for each in summaries(pupil))

    class_map = ClassMap(SchoolClass.objects.earliest("pk"), "")
    assert class_map.card_set.slug == demo.SOUNDS
    assert [*map(str, class_map.tapping_at_random)] == [demo.AT_RANDOM]
    assert demo.JUST_BEGUN in map(str, class_map.in_check_up)
    assert all([class_map.for_the_class, class_map.groups, class_map.mix_ups])
    for row in class_map.rows:
        lacks = demo.LACKS[demo.SOUNDS].get(row.pupil.given_name, "").split()
        assert Status.KNOWN not in [row.summary.statuses[item] for item in lacks]

    pupils = [row.pupil for row in class_map.rows]
    growth = Growth(pupils)
    letters, _numbers, _words = growth.curves(pupils)
    assert len(letters.points) >= 7
    assert letters.points[0].value < 10 < 20 < letters.points[-1].value
    for pupil in pupils:
        known = growth.known(pupil, Subject.LETTERS).get(growth.months[-1], ())
        lacks = demo.LACKS[demo.SOUNDS].get(pupil.given_name, "").split()
        assert not {class_map.items[item].label for item in lacks} & {*known}
        assert len(known) > 15 or pupil.given_name in ("Ada", demo.JUST_BEGUN)
