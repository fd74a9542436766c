"""Sets that repeat each other are offered once, and can all be played."""

import pytest

from cards.access import Audience
from cards.models import CardSet
from cards.offering import once_each
from tests.cards.editor import Form

pytestmark = pytest.mark.django_db

DICE = "Tall og terning"


def pages(ada, teacher, client_of):
    pupil, staff = client_of(ada), client_of(teacher)
    at = f"/teacher/classes/{ada.school_class_id}/"
    choosers = [pupil.get(f"/{game}/choose/") for game in ("memory", "find", "matchit")]
    found = [
        *choosers,
        staff.get(f"{at}card-sets/"),
        staff.get(f"{at}seating/"),
        staff.get("/admin/"),
    ]
    assert {page.status_code for page in found} == {200}
    return [page.text for page in found]


def test_a_repeat_is_on_no_list_but_its_address_works(ada, teacher, client_of):
    assert [DICE in page for page in pages(ada, teacher, client_of)] == [False] * 6
    for slug in CardSet.objects.exclude(repeats="").values_list("slug", flat=True):
        for game in ("memory", "find"):
            assert client_of(ada).get(f"/{game}/?cards={slug}", follow=True).status_code == 200


def test_it_is_offered_where_the_other_is_not(ada, teacher, client_of):
    CardSet.objects.filter(slug="numbers-0-10").update(audience=Audience.NOBODY)
    assert [DICE in page for page in pages(ada, teacher, client_of)] == [True] * 6


def test_it_follows_the_tick_of_the_other_so_that_its_tasks_go_on(ada, teacher, client_of):
    form = Form(client_of(teacher), f"/teacher/classes/{ada.school_class_id}/card-sets/")
    form.send(card_sets=[CardSet.objects.get(slug="numbers-0-10").pk])
    seen = {each.slug for each in CardSet.objects.offered_to(ada)}
    assert seen == {"numbers-0-10", "dice", "things", "ten-frames"}


def test_no_two_built_in_sets_in_a_chooser_look_alike(db):
    offered = once_each(CardSet.objects.all())
    pictures = [tuple(face.on_paper.svg.lower() for face in each.samples) for each in offered]
    assert len(set(pictures)) == len(pictures)
