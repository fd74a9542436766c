import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from cards.models import CardSet
from games.engine import service
from games.memory.game_rules import MEMORY
from games.memory.settings import MemorySettings
from games.models import Game
from players.models import User
from tests.factories import ResultFactory, lay_out, make_card_set
from tests.tabs import MemoryTab, card_names, join, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("query", "rows", "cards"),
    [
        ("", 3, 12),
        ("grid=4x4", 4, 16),
        ("grid=4x5&cards=shapes", 4, 20),
        ("grid=6x6&players=2", 6, 36),
    ],
)
def test_a_board_is_dealt_face_down(client, query, rows, cards):
    page = client.get(f"/memory/?{query}")
    assert list(card_names(page).values()) == [f"Kort {n + 1}" for n in range(cards)]
    assert page.text.count('role="row"') == rows


def test_the_panel_shows_the_records_of_this_grid_whichever_built_in_set(client_of, ada, emil):
    ResultFactory(player=ada, moves=9, seconds=95)
    ResultFactory(player=ada, moves=14, seconds=61)
    ResultFactory(player=ada, moves=8, seconds=5, grid="4x4")
    ResultFactory(player=ada, moves=6, seconds=5, record_group="harder")
    ResultFactory(player=emil, moves=6, seconds=5)
    page = client_of(ada).get("/memory/?cards=shapes")
    assert "Trekk 0 Tid 0:00 Færrest trekk 9 Beste tid 1:01" in words(page)


def test_a_class_can_hide_the_clock(client_of, ada, school_class):
    school_class.shows_clock = False
    school_class.save()
    ResultFactory(player=ada)
    client = client_of(ada)
    answers = [
        MemoryTab(client).finish(),
        *map(client.get, ["/memory/", "/records/", "/leaderboard/"]),
    ]
    for answer in answers:
        assert "Færrest trekk" in words(answer)
        assert not re.search(r"\b[Tt]id\b|\b\d:\d\d", words(answer))


def without_tokens(response):
    text = re.sub(r"[0-9a-f-]{36}|[A-Za-z0-9]{64}", "", response.text)
    return text, dict(response.headers)


@pytest.mark.parametrize("cards", ["emoji", "shapes"])
def test_two_deals_give_the_same_page_until_a_card_is_turned(client_of, ada, cards):
    client, pages, deals = client_of(ada), [], []
    for seed in (1, 2):
        Game.objects.all().delete()
        table = lay_out(MEMORY, MemorySettings(cards=cards), ada, seed)
        service.start(table)
        deals.append(table.state.deal)
        pages.append(without_tokens(client.get(f"/memory/?cards={cards}")))
    assert deals[0] != deals[1]
    assert pages[0] == pages[1]


def test_two_untouched_boards_are_the_same_page():
    assert without_tokens(Client().get("/memory/")) == without_tokens(Client().get("/memory/"))


def test_with_emoji_hidden_an_address_without_cards_takes_the_next_set(client):
    CardSet.objects.filter(slug="emoji").update(audience=0)
    tab = MemoryTab(client, "grid=4x4")
    tab.flip(0)
    assert tab.game.setup.card_set == "shapes"


def test_the_page_holds_only_the_faces_that_are_up(client):
    tab = MemoryTab(client)
    tab.flip(4)
    page = client.get("/memory/")
    on_page = [pair.first for pair in tab.game.setup.pairs if pair.first.value in page.text]
    assert [f"Kort 5: {face.name}" for face in on_page] == [card_names(page)[4]]


def test_another_device_continues_the_same_game(client_of, ada):
    turned = card_names(MemoryTab(client_of(ada), "grid=4x4&players=1").flip(3))[3]
    assert card_names(client_of(ada).get("/memory/?cards=emoji&grid=4x4"))[3] == turned
    assert card_names(client_of(ada).get("/memory/?cards=shapes&grid=4x4"))[3] == "Kort 4"


def test_a_game_outlives_its_card_set(client):
    make_card_set()
    turned = card_names(MemoryTab(client, "cards=dyr").flip(0))[0]
    CardSet.objects.filter(slug="dyr").delete()
    tab = MemoryTab(client, "cards=dyr")
    assert card_names(tab.page)[0] == turned
    assert card_names(tab.flip(1))[1].startswith("Kort 2: dyr")


def test_opening_addresses_stores_nothing(ada):
    before = User.objects.count()
    for address in [
        "/",
        "/memory/",
        "/matchit/",
        "/memory/choose/",
        "/records/",
        "/login/",
        ada.sign_in_path,
    ]:
        for method in ("get", "head"):
            assert getattr(Client(), method)(address).status_code in (200, 302)
    assert (User.objects.count(), Game.objects.count(), Session.objects.count()) == (before, 0, 0)


@pytest.mark.parametrize("address", ["/memory/", "/memory/choose/", "/memory/help/"])
@pytest.mark.parametrize(
    "query",
    [
        "grid=9x9",
        "grid=%00",
        "players=3",
        "players=0",
        "players=x",
        "cards=<b>",
        "pace=0",
        "opponent=god",
        "opponent=" + "9" * 30,
    ],
)
def test_nonsense_settings_get_a_page_that_names_the_setting(client, address, query):
    page = client.get(f"{address}?{query}")
    assert page.status_code == 400
    assert f"Spillet forstår ikke «{query.split('=')[0]}=" in words(page)


def test_a_set_that_is_missing_hidden_or_too_small_is_refused_with_the_reason(client):
    make_card_set(pairs=7)
    CardSet.objects.filter(slug="shapes").update(audience=0)
    assert "som heter nope" in words(client.get("/memory/?cards=nope"))
    assert "som heter shapes" in words(client.get("/memory/?cards=shapes"))
    assert "for få kort" in words(client.get("/memory/?cards=dyr&grid=4x4"))


def test_only_a_classmate_can_be_seated(client, client_of, ada, emil, outsider, teacher):
    assert "Emil" in words(join(client_of(ada), emil).get(f"/memory/?opponent={emil.pk}"))
    for asker, other in [(ada, outsider), (ada, ada), (ada, teacher), (teacher, ada)]:
        assert client_of(asker).get(f"/memory/?opponent={other.pk}").status_code == 400
    assert client.get(f"/memory/?opponent={ada.pk}").status_code == 400


def checked(response):
    return re.findall(r'value="([^"]*)"[^>]* checked', response.text)


def test_the_last_choices_are_remembered_for_each_player(client_of, ada, emil):
    tab = MemoryTab(client_of(ada), "grid=4x5&cards=shapes&opponent=clever&pace=slow")
    tab.flip(0)
    tab.new_game()
    assert checked(client_of(ada).get("/memory/choose/")) == ["shapes", "4x5", "clever", "slow"]
    assert checked(client_of(emil).get("/memory/choose/")) == ["emoji", "3x4", ""]


def test_a_remembered_choice_that_is_gone_gives_way(client_of, ada, emil):
    MemoryTab(join(client_of(ada), emil), f"cards=shapes&opponent={emil.pk}").flip(0)
    CardSet.objects.filter(slug="shapes").update(audience=0)
    emil.delete()
    assert checked(client_of(ada).get("/memory/choose/")) == ["emoji", "3x4", ""]
