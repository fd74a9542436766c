import uuid
from itertools import product

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from cards.models import CardSet
from games.models import Game, Move
from players.models import User
from records.models import Result
from tests.factories import ResultFactory, make_card_set
from tests.tabs import MemoryTab, card_names, join, pairs_of, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def tab(client_of, ada, clock):
    return MemoryTab(client_of(ada))


def stored():
    return [list(model.objects.values()) for model in (User, Game, Move, Result)]


def miss(tab):
    """Turns card 0 and one that is not its partner, and gives that card and the answer."""
    tab.flip(0)
    wrong = pairs_of(tab.game)[1][0]
    return wrong, tab.flip(wrong)


def test_a_flip_is_answered_with_the_cards_concerned_and_the_news(tab):
    assert list(card_names(tab.flip(0))) == [0]
    partner = pairs_of(tab.game)[0][1]
    name = tab.game.setup.face(0, tab.game.state["deal"][0]).name
    answer = tab.flip(partner)
    assert card_names(answer) == {
        0: f"Kort 1: {name}, funnet",
        partner: f"Kort {partner + 1}: {name}, funnet",
    }
    assert "Trekk 1 " in words(answer)
    assert f"{name}. Et par!" in words(answer)


def test_the_card_after_a_miss_turns_the_miss_back(tab):
    wrong, answer = miss(tab)
    assert "Ikke et par." in words(answer)
    third = pairs_of(tab.game)[2][0]
    names = card_names(tab.flip(third))
    assert (names[0], names[wrong], len(names)) == ("Kort 1", f"Kort {wrong + 1}", 3)


@pytest.mark.parametrize(
    ("query", "slow_class", "ms"), [("", False, 1200), ("pace=slow", False, 3000), ("", True, 3000)]
)
def test_how_long_a_miss_shows(client_of, ada, school_class, clock, query, slow_class, ms):
    school_class.slow_turn_back = slow_class
    school_class.save()
    tab = MemoryTab(client_of(ada), query)
    assert f'data-miss-ms="{ms}"' in miss(tab)[1].text


def test_a_resent_tap_applies_once_and_shows_its_card_again(tab, clock):
    tab.flip(0, tap="first", lose_answer=True)
    tab.flip(0, tap="first")
    wrong = pairs_of(tab.game)[1][0]
    lost = tab.flip(wrong, tap="second", lose_answer=True)
    clock.shift(5)
    assert card_names(tab.flip(wrong, tap="second")) == card_names(lost)
    assert (Game.objects.count(), Move.objects.count()) == (1, 2)


def test_a_guests_lost_first_answer_makes_no_second_guest(client):
    tab = MemoryTab(client)
    assert not tab.flip(0, tap="first", lose_answer=True).cookies.get("guest")
    tab.flip(0, tap="first")
    assert (User.objects.count(), Move.objects.count()) == (1, 1)


def test_a_tab_that_is_behind_gets_its_tap_and_every_card(tab):
    behind = MemoryTab(tab.client)
    tab.flip(0)
    names = card_names(behind.flip(1))
    assert [index for index, name in names.items() if ":" in name] == [0, 1]
    assert len(names) == 12


@pytest.mark.parametrize(
    ("card", "reason"),
    [(0, "allerede oppe"), (12, "finnes ikke"), (-1, "finnes ikke"), (10**30, "finnes ikke")],
)
def test_a_refused_flip_answers_with_the_true_state_and_changes_nothing(tab, clock, card, reason):
    tab.flip(0)
    before = stored()
    clock.shift(1)
    answer = tab.flip(card)
    assert (answer.status_code, len(card_names(answer))) == (200, 12)
    assert reason in words(answer)
    assert stored() == before


@pytest.mark.parametrize(
    ("card", "status"), [(12, 200), (-1, 200), ("x", 400), ("", 400), ("1.5", 400), ("\0", 400)]
)
def test_a_nonsense_first_flip_stores_neither_guest_nor_game(client, card, status):
    assert MemoryTab(client).flip(card).status_code == status
    assert stored() == [[], [], [], []]


@pytest.mark.parametrize(("query", "status"), [("cards=nope", 400), ("", 302)])
def test_a_first_flip_in_a_game_that_was_never_dealt_stores_nothing(client, query, status):
    client.get("/memory/")
    values = {"card": 0, "tap": "a", "seen": 0}
    answer = client.post(f"/memory/{uuid.uuid4()}/move/?{query}", values)
    assert (answer.status_code, stored()) == (status, [[], [], [], []])


def test_nobody_else_can_begin_a_players_untouched_game(tab, client_of, emil):
    values = {"card": 0, "tap": "a", "seen": 0}
    assert client_of(emil).post(tab.status["move-url"], values).status_code == 404
    assert not Game.objects.exists()


@pytest.mark.parametrize("ending", ["move", "pulse"])
@pytest.mark.parametrize(
    "values", [{}, {"seen": "x"}, {"seen": 1, "card": 1, "tap": "a b", "signal": "stop"}]
)
def test_a_malformed_request_gets_400(tab, ending, values):
    tab.flip(0)
    before = stored()
    assert tab.client.post(f"/memory/{tab.game.uuid}/{ending}/", values).status_code == 400
    assert stored() == before


def test_nobody_else_can_touch_a_game(tab, client_of, emil, teacher):
    guest = Client()
    MemoryTab(guest).flip(0)
    tab.flip(0)
    others, before = [client_of(emil), client_of(teacher), guest], stored()
    values = {"card": 1, "tap": "a", "signal": "away"}
    for other, url, seen in product(others, ["move-url", "pulse-url", "new-game-url"], [0, 1]):
        assert other.post(tab.status[url], {**values, "seen": seen}).status_code == 404
    values["seen"] = 1
    assert tab.client.post(f"/memory/{uuid.uuid4()}/move/", values).status_code == 404
    assert stored() == before


def test_a_finished_game_takes_no_more(tab, clock):
    tab.finish()
    before = stored()
    clock.shift(2)
    assert "Dette spillet er slutt" in words(tab.flip(0))
    tab.client.post(f"/memory/{tab.game.uuid}/pulse/", {"signal": "here", "seen": 12})
    assert stored() == before
    tab.new_game()
    assert [rows[: len(old)] for rows, old in zip(stored(), before, strict=True)] == before


@pytest.mark.parametrize("started", [False, True])
def test_an_expired_sign_in_redirects_the_page(client, ada, clock, started):
    MemoryTab(client).flip(0)  # An earlier guest on the same tablet.
    client.get(ada.sign_in_path, follow=True)
    tab = MemoryTab(client)
    if started:
        tab.flip(0)
    clock.shift(13 * 60 * 60)
    before = stored()
    assert tab.flip(1).headers["HX-Redirect"] == ada.school_class.sign_in_path
    assert stored() == before


def test_a_move_needs_the_csrf_token(ada):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ada)
    assert MemoryTab(client).flip(0).status_code == 403


def test_a_new_game_is_a_new_deal_and_sends_other_tabs_to_it(tab):
    tab.flip(0)
    old, other = tab.game, MemoryTab(tab.client)
    assert list(card_names(tab.new_game()).values()) == [f"Kort {n + 1}" for n in range(12)]
    tab.flip(0)
    assert (tab.game.state["deal"], tab.game.setup) != (old.state["deal"], old.setup)
    assert other.flip(1).headers["HX-Redirect"] == old.get_absolute_url()
    assert old.moves.count() == 1


def test_a_new_game_from_an_untouched_tab_gives_up_the_game_begun_in_another(tab):
    untouched = MemoryTab(tab.client)
    tab.flip(0)
    assert ":" not in "".join(card_names(untouched.new_game()).values())
    assert tab.game.status == "abandoned"


def test_a_game_can_be_given_up_after_its_set_is_hidden(tab):
    tab.flip(0)
    CardSet.objects.filter(slug="emoji").update(audience=0)
    assert tab.new_game()["HX-Redirect"] == "/memory/choose/"
    assert tab.game.status == "abandoned"


def test_the_result_keeps_the_game(tab, ada, clock):
    answer = tab.finish(misses=4, between=lambda: clock.shift(1))
    result = Result.objects.get()
    assert (result.player, result.game_uuid) == (ada, tab.game.uuid)
    assert (result.moves, result.seconds, result.score) == (10, 19, 6)
    assert (result.card_set, result.grid, result.record_group) == ("emoji", "3x4", "basic")
    assert result.settings == {"players": 1, "pace": "normal", "equal_faces": True}
    assert result.observations == {"misses": 4, "forgotten_misses": 0, "remembered": 0}
    assert "Trekk 10 Tid 0:19 Færrest trekk 10 Beste tid 0:19" in words(answer)
    assert "Spillet er ferdig! Veldig bra!" in words(answer)


def test_time_away_from_the_game_is_left_out(tab, clock):
    tab.flip(0)
    for seconds, signal in [(2, "away"), (4, "back"), (3, "here"), (900, "here"), (1, "here")]:
        clock.shift(seconds)
        tab.pulse(signal)
    assert tab.status["played-ms"] == "6000"
    assert "Tid 0:06" in words(tab.client.get("/memory/"))


@pytest.mark.parametrize(
    ("earlier", "celebration"),
    [
        (None, "Din første rekord!"),
        ((7, 12), "To nye rekorder!"),
        ((7, 11), "Ny rekord: færrest trekk!"),
        ((6, 12), "Ny rekord: beste tid!"),
        ((6, 11), None),
    ],
)
def test_each_record_falls_by_itself_and_only_when_beaten(tab, ada, clock, earlier, celebration):
    if earlier:
        ResultFactory(player=ada, moves=earlier[0], seconds=earlier[1], card_set="shapes")
    text = words(tab.finish(between=lambda: clock.shift(1)))
    assert celebration in text if celebration else "rekord" not in text


def test_another_set_has_records_of_its_own(client_of, ada):
    make_card_set()
    MemoryTab(client_of(ada), "cards=dyr").finish()
    assert "Færrest trekk –" in words(client_of(ada).get("/memory/"))
    assert "Færrest trekk 6" in words(client_of(ada).get("/memory/?cards=dyr"))


def test_two_pupils_both_get_a_result_and_no_record(client_of, ada, emil):
    answer = MemoryTab(join(client_of(ada), emil), f"opponent={emil.pk}").finish(misses=1)
    assert "Emil vant" in words(answer)
    rows = Result.objects.order_by("seat").values_list("player", "score", "place", "record_group")
    assert list(rows) == [(ada.pk, 1, 2, ""), (emil.pk, 5, 1, "")]
    assert "Færrest trekk –" in words(client_of(ada).get("/memory/"))


def test_a_change_of_turn_is_announced(client):
    _, answer = miss(MemoryTab(client, "players=2"))
    assert "Ikke et par. Spiller 2 sin tur." in words(answer)


def test_the_computer_waits_for_the_miss_and_then_turns_one_card_at_a_time(client, clock):
    tab = MemoryTab(client, "opponent=strong")
    miss(tab)
    assert "Vent til det er din tur" in words(tab.flip(pairs_of(tab.game)[2][0]))
    versions = []
    for seconds, signal in [(2.2, "here"), (0.2, "away"), (0, "here"), (1, "here"), (0.2, "here")]:
        clock.shift(seconds)
        tab.pulse(signal)
        versions.append(tab.game.version)
    assert versions == [2, 2, 3, 3, 4]


def test_a_flip_takes_as_many_queries_on_the_largest_grid_as_on_the_smallest(client_of, ada):
    counts = []
    for grid in ("3x4", "6x6"):
        tab = MemoryTab(client_of(ada), f"grid={grid}")
        tab.flip(0)
        with CaptureQueriesContext(connection) as queries:
            tab.flip(1)
        counts.append(len(queries))
    assert counts == [8, 8]
