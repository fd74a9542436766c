"""Where an address, the front page and Nytt spill lead."""

import re

from games.engine import limits
from games.memory import computer
from games.memory.rules import Flip
from games.models import Game
from live import rooms
from tests.games.matchit.positions import position
from tests.tabs import MatchItTab, MemoryTab, card_names, pairs_of, words

THREE = "players=3&hands=open"


def test_play_never_opens_an_old_ending_and_a_reload_keeps_it(client_of, ada, deal_as):
    deal_as(position("blue-4", "blue-1", "red-1 red-2", "red-3 red-4"))
    (won := MatchItTab(client := client_of(ada), THREE)).do("lay", "blue-1")
    assert "vant!" in words(MatchItTab(client, f"{THREE}&game={won.game.uuid}").page)
    assert "Fortsett" not in words(client.get("/"))

    new = MatchItTab(client, THREE)
    assert "vant!" not in words(new.page)
    new.do("draw")
    assert (won.game.status, new.game.status) == ("finished", "playing")


def test_an_ending_is_shown_again_only_to_its_own_player(client_of, ada, emil):
    (tab := MemoryTab(client_of(ada))).finish()
    pages = [MemoryTab(client_of(each), f"game={tab.game.uuid}").page for each in (ada, emil)]
    assert ["er ferdig" in words(page) for page in pages] == [True, False]


def test_finishing_one_game_does_not_hide_another(client_of, ada):
    MemoryTab(client := client_of(ada), "grid=4x4").flip(0)
    MemoryTab(client).finish()
    assert re.search(r'href="/memory/\?grid=4x4[^>]*>.*Fortsett', client.get("/").text)


def test_new_game_on_an_untouched_board_costs_nothing(client_of, ada, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_AN_HOUR", 3)
    tab, dealt = MemoryTab(client_of(ada)), set()
    for _ in range(6):
        tab.new_game()
        dealt.add(tab.status["game"])
    tab.flip(0)
    assert (len(dealt), tab.game.version, Game.objects.count()) == (6, 1, 2)


def test_new_game_does_nothing_in_a_pause(client_of, ada):
    (tab := MemoryTab(client_of(ada))).flip(0)
    rooms.set_paused(ada.school_class, True)
    tab.new_game()
    assert (tab.game.status, tab.game.version) == ("playing", 1)


def test_a_card_that_the_robot_turned_is_shown_though_the_answer_was_lost(
    client_of, ada, clock, monkeypatch
):
    (tab := MemoryTab(client_of(ada), "opponent=gentle")).flip(0)
    _, (b, _), (c, _), (d, _), *_ = pairs_of(tab.game)
    script = iter([c, d])
    monkeypatch.setattr(computer, "choose", lambda *arguments: Flip(next(script)))
    tab.flip(b)
    for is_lost in (False, True):
        clock.shift(3)
        status = tab.status
        tab.pulse()
        tab.status = status if is_lost else tab.status
    clock.shift(5)
    assert ":" in card_names(tab.pulse())[d]


def test_help_leads_back_to_the_chooser_when_the_choices_cannot_be_played(client, db):
    page = client.get("/matchit/help/?deck=own&cards=red-1").text
    assert 'href="/matchit/choose/?deck=own&amp;cards=red-1' in page
