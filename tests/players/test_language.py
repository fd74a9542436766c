import pytest

from tests.tabs import MemoryTab, card_names, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("", "nb"),
        ("de", "nb"),
        ("nn-NO", "nn"),
        ("en-GB,nb;q=0.5", "en"),
        ("no,en;q=0.8", "nb"),
        ("pl, no-NO;q=0.9, en;q=0.8", "nb"),
    ],
)
def test_a_visitor_gets_the_browsers_language_or_bokmal(client, accepted, language):
    assert (
        f'<html lang="{language}">' in client.get("/", headers={"Accept-Language": accepted}).text
    )


def test_a_visitor_can_switch(client):
    page = client.post("/language/", {"language": "nn", "next": "/memory/"}, follow=True)
    assert "Nytt spel" in words(page)


def test_a_pupil_gets_the_classs_language_card_names_included(client_of, ada, school_class):
    school_class.language = "en"
    school_class.save()
    client = client_of(ada)
    client.post("/language/", {"language": "nn"})
    tab = MemoryTab(client, "cards=shapes")
    name = card_names(tab.flip(0))[0]
    assert name == f"Card 1: {tab.game.setup.face(0, tab.game.state['deal'][0]).value}"
