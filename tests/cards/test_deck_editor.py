import pytest

from games.matchit.cards import CARDS
from games.matchit.models import Deck
from tests.cards.editor import Form
from tests.tabs import MatchItTab, words


@pytest.mark.parametrize(
    ("size", "said"),
    [
        (14, "14 kort. For få til å spille. 2 spillere trenger 1 til."),
        (15, "15 kort. Nok til 2 spillere. 3 spillere trenger 5 til. Med så få farger"),
        (24, "24 kort. Nok til 3 spillere. 4 spillere trenger 1 til."),
        (65, "65 kort. Nok til 4 spillere."),
    ],
)
def test_the_count(client_of, admin, size, said):
    counted = client_of(admin).get("/admin/decks/count/", {"cards": [*CARDS][:size]})
    assert words(counted).startswith(said)


def test_a_deck_is_made_and_seats_as_many_as_the_editor_says(client_of, admin, ada):
    form = Form(client_of(admin), "/admin/decks/new/")
    assert sorted(form.values["cards"]) == sorted(CARDS)
    ticked = [*CARDS][-15:]  # Five ordinary cards and every special one.
    assert "minst 15 kort" in words(form.send(name_nb="Vill", audience=2, cards=ticked[1:]))
    assert sorted(form.values["cards"]) == sorted(ticked[1:])
    form.send(cards=ticked)
    assert Deck.objects.get(slug="vill").cards == ticked

    tab = MatchItTab(client_of(ada), "deck=vill")
    # The game is stored at the first request, and either seat may start.
    tab.pulse() if "pulse-url" in tab.status else tab.do("hint")
    assert [key for key in CARDS if f"'{key}'" in str(tab.game.opening)] == ticked
    assert client_of(ada).get("/matchit/?deck=vill&computers=2").status_code == 400
    Deck.objects.filter(slug="vill").delete()
    assert MatchItTab(client_of(ada), "deck=vill").game == tab.game
