"""What a game takes from its card set."""

import re
from collections import Counter
from datetime import timedelta

import pytest
from django.forms.models import model_to_dict

from cards import uploads
from cards.access import Audience
from cards.pairs import uploads_of
from games.memory.game_rules import MEMORY
from games.memory.settings import MemorySettings
from records.models import Result
from tests.cards.editor import Form
from tests.factories import ResultFactory, lay_out, make_card_set
from tests.media import make_photo_set
from tests.tabs import MemoryTab, card_names, pairs_of, words
from upkeep.schedule import delete_expired

pytestmark = pytest.mark.django_db

CHANGES = {
    "edit": lambda client, at: Form(client, at).send(
        name_nb="Annet", paste="a\nb", **{f"remove-{n}": "on" for n in range(1, 7)}
    ),
    "withdraw": lambda client, at: client.post(f"{at}publish/", {"withdraw": ""}),
    "delete": lambda client, at: client.post(f"{at}delete/"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_the_set_changes_no_game_and_no_result(
    client_of, admin, ada, time_machine, change
):
    card_set = make_photo_set()
    tab = MemoryTab(client_of(ada), "cards=bilder")
    tab.finish()
    result = model_to_dict(Result.objects.get())
    tab.new_game()
    shown = card_names(tab.flip(0))[0]

    CHANGES[change](client_of(admin), card_set.get_absolute_url())
    time_machine.move_to(tab.game.moved_at + uploads.GRACE + timedelta(days=1))
    delete_expired()

    tab = MemoryTab(client := client_of(ada), "grid=3x4&cards=bilder")
    assert card_names(tab.page)[0] == shown
    for name in uploads_of(card_set.pairs):
        assert client.get(f"/uploads/{name}").getvalue().startswith(b"\xff\xd8")
    for card in [card for pair in pairs_of(tab.game) for card in pair][1:]:
        tab.flip(card)
    first, second = Result.objects.order_by("pk")
    assert (model_to_dict(first), second.card_set_name, second.moves) == (result, "Bilder", 6)
    assert "Færrest trekk 6" in words(client.get("/records/"))

    delete_expired()
    assert uploads.are_stored([card_set.pairs[0].first.value]) == (change == "withdraw")


def test_what_is_preloaded_is_the_same_whatever_the_deal(client_of, ada):
    everything = uploads_of(make_photo_set(pairs=12).pairs)
    tab, deals = MemoryTab(client_of(ada), "cards=bilder&grid=2x3"), set()
    page = tab.page
    for _ in range(4):
        assert re.findall(r"/uploads/([\w.]+)", page.text) == everything
        assert len(re.findall("/uploads/", tab.flip(0).text)) == 1
        deals.add(str(tab.game.setup.pairs))
        page = tab.new_game()
    assert len(deals) > 1


def test_a_pair_shows_each_face_once_and_either_may_come_first():
    comes_first = Counter()
    for seed in range(40):
        table = lay_out(MEMORY, MemorySettings("3x4", "dice"), None, seed)
        for pair, cards in enumerate(pairs_of(table.game)):
            setup, dealt = table.game.setup, table.game.state["deal"][cards[0]]
            forms = [setup.face(card, dealt).value.partition("-")[0] for card in cards]
            assert sorted(forms) == ["dice", "numeral"], pair
            comes_first[forms[0]] += 1
    assert 90 < comes_first["dice"] < 150


def test_a_small_grid_has_records_but_no_leaderboard(client_of, ada):
    ResultFactory(player=ada, grid="2x2", moves=2)
    make_card_set(pairs=3)
    client = client_of(ada)
    assert "/leaderboard/" not in client.get("/memory/?grid=2x2").text
    assert "/leaderboard/" in client.get("/memory/?grid=3x4").text
    assert "2×2 Færrest trekk 2" in words(client.get("/records/"))
    for query in ("", "grid=2x2"):
        assert not re.search("2×2|Ada 2", words(client.get(f"/leaderboard/?{query}")))
    assert "ingen toppliste" in words(client.get("/leaderboard/?cards=dyr"))


def test_a_withdrawn_photo_is_served_only_until_the_game_is_over(client_of, ada):
    address = f"/uploads/{(card_set := make_photo_set()).pairs[0].first.value}"
    (tab := MemoryTab(client := client_of(ada), "cards=bilder")).flip(0)
    card_set.set_audience(Audience.NOBODY)
    assert client.get(address).getvalue().startswith(b"\xff\xd8")
    tab.new_game()
    assert client.get(address).status_code == 404
