"""A class's pages also show its children's tasks from their groups, and the other way round."""

import pytest

from cards.access import Audience
from cards.models import CardSet
from tests.factories import make_card_set
from tests.municipality import make_group, staff_at
from tests.school import test_past_weeks
from tests.school.test_plan import give, next_of
from tests.tabs import words

kari = test_past_weeks.kari


def is_playable_in(kari, plan):
    page = words(kari.get(f"/teacher/classes/{plan.pk}/lesson/"))
    assert "Ikke begynt: Ada" in page
    return "kan ikke lenger spille" not in page


def give_in(plan, client, cards):
    client.at = f"/teacher/classes/{plan.pk}/"
    give(client, cards)


@pytest.mark.parametrize("is_the_groups_own", [True, False])
def test_a_groups_task_waits_only_while_its_cards_reach_the_child(
    kari, client_of, ada, is_the_groups_own
):
    school = ada.school_class.school
    group = make_group(ada, teacher=(gunn := staff_at(school)))
    owner = gunn if is_the_groups_own else staff_at(school)
    cards = make_card_set(audience=Audience.SCHOOL, owner=owner, school=school)
    give_in(group, client_of(gunn), "cardset:dyr")
    cards.set_audience(Audience.OWN_CLASSES)
    assert is_playable_in(kari, ada.school_class) == bool(next_of(ada)) == is_the_groups_own


@pytest.mark.parametrize("is_for_the_group", [True, False])
def test_cards_that_the_class_has_put_away_wait_on_neither_page(
    kari, teacher, ada, is_for_the_group
):
    plans = [make_group(ada, teacher=teacher), ada.school_class]
    give_in(plans[not is_for_the_group], kari, "cardset:dice")
    assert [is_playable_in(kari, each) for each in plans] == [True, True]
    CardSet.objects.get(slug="shapes").classes.add(ada.school_class)
    assert next_of(ada) is None
    assert [is_playable_in(kari, each) for each in plans] == [False, False]
