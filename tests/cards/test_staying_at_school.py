"""A set stays at its school, and with its class, wherever its owner goes."""

import pytest

from cards.access import Audience
from cards.models import CardSet
from cards.pairs import uploads_of
from players import deleting, roster
from players.schools import posts
from tests.cards.editor import Form
from tests.media import make_photo_set
from tests.municipality import add_school, make_group
from tests.tabs import words


@pytest.fixture
def photos(teacher, ada, far):
    cards = make_photo_set()
    cards.owner, cards.school = teacher, ada.school_class.school
    cards.save()
    cards.set_audience(Audience.OWN_CLASSES)
    return cards


def is_offered(cards, pupil):
    return CardSet.objects.offered_to(pupil).contains(cards)


@pytest.mark.parametrize("audience", [Audience.OWN_CLASSES, Audience.SCHOOL])
@pytest.mark.parametrize("has_left", [False, True])
def test_the_new_school_gets_nothing(photos, teacher, ada, far, client_of, audience, has_left):
    photos.set_audience(audience, is_by_owner=True)
    posts.give(None, teacher, far.school)
    teacher.classes.add(far.school_class, far.group)
    if has_left:
        posts.end(None, teacher, ada.school_class.school)

    picture = f"/uploads/{min(uploads_of(photos.pairs))}"
    for stranger in [far.admin, far.teacher, *([teacher] if has_left else [])]:
        for address in (f"/admin/sets/{photos.pk}/export/", f"/admin/sets/{photos.pk}/", picture):
            assert client_of(stranger).get(address).status_code == 404
    assert client_of(far.pupil).get(picture).status_code == 404
    assert not CardSet.objects.shown_to(far.group).contains(photos)
    assert (is_offered(photos, far.pupil), is_offered(photos, ada)) == (False, True)


@pytest.mark.parametrize("way", ["post ended", "unticked", "deleted"])
def test_the_old_class_keeps_it(photos, teacher, other_teacher, ada, outsider, way):
    in_group = roster.add(outsider.school_class, "Gruppeelev")
    make_group(in_group, teacher=teacher)
    {
        "post ended": lambda: posts.end(None, teacher, ada.school_class.school),
        "unticked": lambda: ada.school_class.teachers.set([other_teacher]),
        "deleted": lambda: deleting.delete_user(teacher),
    }[way]()
    assert [is_offered(photos, x) for x in (ada, in_group, outsider)] == [True, True, False]
    photos.refresh_from_db()
    photos.set_audience(Audience.NOBODY)
    assert not is_offered(photos, ada)


def test_an_open_page_does_not_carry_it_along(photos, teacher, ada, far, client_of):
    form = Form(client_of(teacher), f"/admin/sets/{photos.pk}/")
    posts.give(None, teacher, far.school)
    posts.end(None, teacher, ada.school_class.school)
    assert form.client.post(form.address, form.values).status_code == 404
    assert [*CardSet.objects.filter(school=far.school)] == [far.cards]


def test_a_copy_stays_at_the_originals_school(photos, teacher, client_of):
    posts.give(None, teacher, add_school("Aker skole"))
    client_of(teacher).post(f"/admin/sets/{photos.pk}/copy/")
    assert CardSet.objects.latest("pk").school == photos.school


def test_its_owner_sees_who_has_kept_it_and_can_take_it_back(photos, teacher, outsider, client_of):
    outsider.school_class.teachers.add(teacher)
    outsider.school_class.teachers.remove(teacher)
    form = Form(client_of(teacher), f"/admin/sets/{photos.pk}/")
    assert ": 3B." in words(form.page)
    for audience in (Audience.NOBODY, Audience.OWN_CLASSES):
        form.send(audience=audience)
    assert (CardSet.objects.get(pk=photos.pk).audience, is_offered(photos, outsider)) == (1, False)
