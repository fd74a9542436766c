"""Who sees which card sets and decks, and their pictures."""

import pytest
from django.test import Client

from cards.access import Audience
from cards.models import CardSet
from games.matchit.models import Deck
from tests.cards.editor import Form, own_sets
from tests.factories import make_card_set
from tests.media import make_photo_set
from tests.tabs import MemoryTab, words


def offered(player, model=CardSet):
    return [each.slug for each in model.objects.offered_to(player)]


@pytest.fixture
def editor(client_of, admin, teacher):
    values = {"role": "teacher", "is_active": "on", "may_edit_cards": "on"}
    client_of(admin).post(f"/admin/staff/{teacher.pk}/", values)
    return client_of(teacher)


@pytest.mark.parametrize(
    ("audience", "who"),
    [
        (Audience.NOBODY, [False, False, False]),
        (Audience.OWN_CLASSES, [True, False, False]),
        (Audience.SCHOOL, [True, True, False]),
        (Audience.PUBLIC, [True, True, True]),
    ],
)
def test_a_set_and_its_pictures_reach_its_audience_alone(
    client_of, teacher, ada, outsider, audience, who
):
    name = make_photo_set(audience=audience, owner=teacher).pairs[0].first.value
    for client, may in zip([client_of(ada), client_of(outsider), Client()], who, strict=True):
        assert ("Bilder" in words(client.get("/memory/choose/"))) == may
        assert (name in client.get("/memory/?cards=bilder").text) == may
        picture = client.get(f"/uploads/{name}")
        assert picture.getvalue().startswith(b"\xff\xd8") == may
        if may:
            assert picture["Content-Type"] == "image/jpeg"
            assert picture["X-Content-Type-Options"] == "nosniff"
            assert picture["Cache-Control"].startswith("private, max-age=")


def test_a_teacher_chooses_what_a_class_sees(client_of, teacher, ada, outsider):
    form = Form(client_of(teacher), f"/teacher/classes/{ada.school_class_id}/card-sets/")
    dice, age_4 = CardSet.objects.get(slug="dice"), Deck.objects.get(slug="age-4")
    assert "minst én" in words(form.send(card_sets=[]))
    form.send(card_sets=[dice.pk], decks=[age_4.pk])
    make_card_set()
    assert (offered(ada), offered(ada, Deck)) == (["dice"], ["age-4"])
    assert len(offered(outsider)) == CardSet.objects.count()
    pupil = client_of(ada)
    assert pupil.get("/memory/?cards=emoji").status_code == 400
    assert "cards=dice" in pupil.get("/memory/").text
    assert "deck=age-4" in pupil.get("/matchit/").text

    form.send(card_sets=list(CardSet.objects.values_list("pk", flat=True)))
    make_card_set("nytt")
    assert len(offered(ada)) == CardSet.objects.count()


def test_a_teachers_set_stays_with_their_classes_until_it_is_published(
    editor, client_of, admin, other_teacher, ada, outsider
):
    CardSet.objects.get(slug="dice").classes.add(ada.school_class)
    form = Form(editor, "/admin/sets/new/")
    assert "Ikke lagret" in words(form.send(name_nb="Våre", paste="a\nb", audience=Audience.PUBLIC))
    form.send(audience=Audience.OWN_CLASSES)
    address = own_sets()[0].get_absolute_url()
    assert (offered(ada), "vare" in offered(outsider)) == (["vare", "dice"], False)
    for page in ("", "export/", "delete/"):
        assert client_of(other_teacher).get(address + page).status_code == 404
    for page in ("publish/", "reorder/"):
        assert editor.post(address + page).status_code == 403

    client_of(admin).post(f"{address}publish/")
    assert ("vare" in offered(outsider), "vare" in offered(None)) == (True, False)
    form.send(name_nb="Endret")
    assert [str(each) for each in own_sets()] == ["Våre", "Endret"]

    client_of(admin).post(f"{address}publish/", {"withdraw": ""})
    assert ("vare" in offered(ada), "vare" in offered(outsider)) == (True, False)


def test_an_admin_hides_shows_and_reorders(client_of, admin):
    def press(slug, page, **values):
        client_of(admin).post(f"{CardSet.objects.get(slug=slug).get_absolute_url()}{page}/", values)
        return offered(None)[:3]

    assert press("emoji", "publish", withdraw="") == ["shapes", "dice", "ten-frames"]
    assert press("emoji", "publish") == ["emoji", "shapes", "dice"]
    assert press("sums", "reorder", to="first") == ["sums", "emoji", "shapes"]
    assert press("sums", "reorder", to="down") == ["emoji", "sums", "shapes"]
    assert press("shapes", "reorder", to="up") == ["emoji", "shapes", "sums"]


def test_a_set_with_one_pair_is_not_offered(client, db):
    make_card_set(pairs=1)
    assert "dyr" not in offered(None)
    assert MemoryTab(client, "cards=dyr").page.status_code == 400
