"""Sets among colleagues, and between schools."""

import pytest
from django.urls import reverse

from cards.access import Audience
from cards.models import CardSet
from players import roster
from players.schools import posts
from tests.cards.editor import Form
from tests.factories import ClassFactory, make_card_set
from tests.media import make_photo_set
from tests.municipality import FAR, staff_at
from tests.tabs import words


@pytest.fixture
def neighbour(far, other_teacher):
    (school_class := ClassFactory(name="4C")).teachers.add(other_teacher)
    return roster.add(school_class, "Nabo")


def can_play(pupil, cards):
    return CardSet.objects.offered_to(pupil).contains(cards)


@pytest.mark.parametrize(
    ("audience", "players", "colleagues"),
    [
        (Audience.OWN_CLASSES, [True, False, False], [False, False]),
        (Audience.SCHOOL, [True, True, False], [True, False]),
        (Audience.EVERYONE, [True, True, False], [True, True]),
    ],
)
def test_a_teacher_shares_and_a_colleague_copies(
    client_of, teacher, other_teacher, far, ada, neighbour, audience, players, colleagues
):
    form = Form(client_of(teacher), "/admin/sets/new/")
    form.send(name_nb="Mine ord", paste="a = b\nc = d", audience=audience)
    cards = CardSet.objects.get(owner=teacher)
    assert [can_play(each, cards) for each in (ada, neighbour, far.pupil)] == players
    for colleague, may_copy in zip((other_teacher, far.teacher), colleagues, strict=True):
        client = client_of(colleague)
        assert ("Mine ord" in client.get("/admin/").text) == may_copy
        assert client.post(f"/admin/sets/{cards.pk}/delete/").status_code in (403, 404)
        client.post(f"/admin/sets/{cards.pk}/copy/")
        copies = CardSet.objects.filter(owner=colleague, school=colleague.workplaces.own[0])
        assert copies.filter(audience=Audience.NOBODY).exists() == may_copy
    form.send(name_nb="Endret")
    assert str(CardSet.objects.get(pk=cards.pk)) == "Endret"


def test_another_schools_set_is_borrowed_for_as_long_as_it_is_shared(client_of, teacher, far, ada):
    cards = make_photo_set(audience=Audience.EVERYONE, school=far.school, owner=far.teacher)
    ada.school_class.cardset_set.add(CardSet.objects.get(slug="emoji"))
    photo = reverse("upload", args=[cards.pairs[0].first.value])
    assert client_of(ada).get(photo).status_code == 404
    assert FAR not in words(client_of(teacher).get("/admin/?q=bilder"))
    client_of(teacher).post(
        f"/admin/sets/{cards.pk}/borrow/", {"school_class": ada.school_class_id}
    )
    assert can_play(ada, cards)
    assert client_of(ada).get(photo).getvalue()
    cards.set_audience(Audience.SCHOOL)
    assert not can_play(ada, cards)
    assert client_of(teacher).get(photo).status_code == 404


def test_what_was_published_for_the_only_school_stays_there(school_class, ada, request):
    cards = make_card_set(audience=Audience.SCHOOL)
    far = request.getfixturevalue("far")
    for_all = make_card_set("alle", audience=Audience.SCHOOL)
    assert [can_play(x, y) for x in (ada, far.pupil) for y in (cards, for_all)] == [1, 1, 0, 1]


def test_a_schools_admin_turns_making_sets_off_for_their_own_school(client_of, teacher, far):
    client_of(far.admin).post(f"/admin/schools/{far.school.pk}/sets/", {"forbid": ""})
    answers = [client_of(x).get("/admin/sets/new/") for x in (far.teacher, far.admin, teacher)]
    assert [each.status_code for each in answers] == [403, 200, 200]
    assert can_play(far.pupil, far.cards)


def test_a_schools_admin_orders_and_hides_only_their_own(client_of, far, school_class):
    client, emoji = (
        client_of(staff_at(school_class.school, True)),
        CardSet.objects.get(slug="emoji"),
    )
    own = make_card_set(school=school_class.school, audience=Audience.SCHOOL)
    others = [*CardSet.objects.exclude(pk=own.pk)]
    for action in ("publish", "reorder"):
        assert client.post(f"/admin/sets/{emoji.pk}/{action}/").status_code == 403
    client.post(f"/admin/sets/{own.pk}/reorder/", {"to": "down"})
    assert [*CardSet.objects.all()] == [*others[:2], own, *others[2:]]


def test_what_was_shared_with_a_school_stays_when_its_maker_leaves(client_of, far, school_class):
    far.cards.set_audience(Audience.SCHOOL, is_by_owner=True)
    posts.end(None, far.teacher, far.school)
    posts.give(None, far.teacher, school_class.school)
    assert client_of(far.teacher).post(f"/admin/sets/{far.cards.pk}/delete/").status_code == 404
