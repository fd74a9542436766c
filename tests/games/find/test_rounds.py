"""Finn maken over HTTP."""

import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cards.faces import Face, Pair
from cards.models import CardSet
from games.children import Child
from games.find.game_rules import FIND
from games.find.settings import FindSettings
from games.models import Game
from players.models import User
from records.learning import store
from records.learning.knowledge import Status
from records.models import Progress, Result
from seeds.simulation import record
from tests.factories import make_card_set
from tests.tabs import FindTab, MemoryTab, words

pytestmark = pytest.mark.django_db


def wrong(tab):
    return (tab.right + 1) % 4


def play(tab, rounds, choose=lambda tab: tab.right):
    asked = []
    for _round in range(rounds):
        asked += tab.play_round(choose)
        tab.new_game()
    return asked


def test_a_round_is_ten_questions_and_ends_without_a_score(client_of, ada):
    tab = FindTab(client := client_of(ada), "cards=letters")
    assert re.fullmatch("stor .", tab.asked)
    assert not Game.objects.exists()
    tab.play_round(wrong)
    assert "Spillet er ferdig" in words(tab.last)
    assert len(tab.cards) == 4
    result = Result.objects.get()
    assert (result.kind, result.moves, result.score, result.record_group) == ("find", 10, 0, "")
    assert " av 10" not in words(tab.last) + words(client.get("/records/"))


def test_after_a_miss_only_the_partner_goes_on_and_only_the_first_tap_counts(client_of, ada):
    tab = FindTab(client_of(ada), "cards=letters")
    asked, right = tab.asked, tab.right
    assert f"Trykk på kort {right + 1}." in words(tab.tap({"card": wrong(tab)}))
    tab.tap({"card": (right + 2) % 4})
    assert (tab.asked, tab.partner, tab.status["version"]) == (asked, right, "1")
    tab.tap({"card": right})
    assert (tab.partner, tab.game.state["done"]) == (None, 1)
    assert tab.game.state["first_taps"] == [(right + 1) % 4]


def test_a_resent_tap_and_one_meant_for_an_earlier_question_answer_nothing(client_of, ada):
    tab, behind = (FindTab(client_of(ada), "cards=letters") for _tab in range(2))
    card = tab.right
    tab.tap({"card": card}, tap="first", lose_answer=True)
    tab.tap({"card": card}, tap="first")
    behind.tap({"card": card})
    assert tab.game.state["first_taps"] == [card]
    assert (behind.asked, behind.cards) == (tab.asked, tab.cards)


def test_a_first_tap_is_not_judged_against_a_question_that_was_never_shown(client_of, ada):
    card_set = make_card_set(pairs=6)
    tab = FindTab(client_of(ada), "cards=dyr")
    card_set.set_pairs(Pair(Face.typed(word)) for word in ["en", "to", "tre", "fire"])
    card_set.save()
    assert tab.tap({"card": 0}).status_code == 404  # Which makes the page reload.
    assert not Game.objects.exists()


def test_the_right_card_has_no_place_or_markup_of_its_own(client_of, ada):
    tab, places = FindTab(client_of(ada), "cards=letters"), Counter()
    response = tab.page
    for _round in range(12):
        for _question in range(10):
            buttons = re.findall(
                r'<button type="button" class="open-card.*?</button>', response.text
            )
            bare = {
                re.sub(r'<svg.*</svg>|(value|aria-label)="[^"]*"', "", each) for each in buttons
            }
            assert (len(buttons), len(bare)) == (4, 1)
            assert re.search(r'id="slot"[^>]*>\s*</div>', response.text)
            places[tab.right] += 1
            response = tab.answer(tab.right)
        response = tab.new_game()
    assert min(places[card] for card in range(4)) >= 10  # 30 is expected, with a spread of 5.


def test_a_guest_is_followed_too():
    tab = FindTab(Client(), "cards=letters")
    asked = play(tab, 14, lambda tab: wrong(tab) if tab.asked == "stor S" else tab.right)
    knowledge = store.knowledge_of(User.objects.get(), "letters")
    assert [x for x in knowledge.items if knowledge.status(x) == Status.NEEDS_PRACTICE] == ["s"]
    assert asked.count("stor S") >= len(asked) / 29


def test_only_the_chosen_items_are_in_play_in_an_order_that_varies(client_of, ada):
    tab = FindTab(client_of(ada), "cards=letters&items=s,i,l,o")
    assert sorted(tab.cards) == ["liten i", "liten l", "liten o", "liten s"]
    asked = [name[-1] for name in play(tab, 8)]
    assert set(asked) == set("SILO")
    steps = set(pairwise(asked))
    assert all(sum(before == each for before, _after in steps) >= 2 for each in "SILO")


@pytest.mark.parametrize("pairs", [2, 3])
def test_a_tiny_set_still_has_four_different_cards(client_of, ada, pairs):
    make_card_set(pairs=pairs)
    tab = FindTab(client_of(ada), "cards=dyr")
    for _question in range(10):
        assert (len(set(tab.cards)), tab.cards.count(tab.asked)) == (4, 1)
        tab.answer(0)
    assert Result.objects.count() == 1


def test_a_sound_is_asked_and_never_a_card_to_tap(client_of, ada):
    card_set = make_card_set()
    sounds = (Face("sound", "", {"nb": f"lyd {n}"}, f"{n:032}.wav") for n in range(4))
    card_set.set_pairs(Pair(Face.typed(f"ord {n}"), sound) for n, sound in enumerate(sounds))
    card_set.save()
    tab = FindTab(client_of(ada), "cards=dyr")
    assert tab.asked.startswith("lyd")
    assert sorted(tab.cards) == ["ord 0", "ord 1", "ord 2", "ord 3"]


@pytest.mark.parametrize("slug", ["first-letters", "numbers-0-10", "minus-to-twenty", "emoji"])
def test_other_sets_are_played_to_the_end(client_of, ada, slug):
    (tab := FindTab(client_of(ada), f"cards={slug}")).play_round(lambda tab: 0)
    assert "Spillet er ferdig" in words(tab.last)


@pytest.mark.parametrize("query", ["cards=nothing", "cards=path:x", "items=a b", "items=gone"])
def test_an_address_that_leads_nowhere_is_refused(client_of, ada, query):
    assert client_of(ada).get(f"/find/?{query}").status_code == 400


def test_a_child_who_knows_a_step_moves_on(ada, emil):
    settings, random = FindSettings("path:numbers"), Random(1)
    for _round in range(6):
        record(FIND, settings, ada, Child(0, 1, 0), timezone.now(), random)
        record(FIND, settings, emil, Child(0, 1, 0, lacks=frozenset("4")), timezone.now(), random)
    steps = list(ada.results.order_by("pk").values_list("card_set", flat=True))
    assert (steps[:2], steps[-1]) == (["numbers-1-5"] * 2, "numbers-0-10")
    assert {each.card_set for each in emil.results.all()} == {"numbers-1-5"}


def test_a_path_skips_what_the_class_does_not_see(client_of, ada):
    ada.school_class.cardset_set.set(CardSet.objects.filter(slug__in=["doubles", "emoji"]))
    (tab := FindTab(client := client_of(ada), "cards=path:numbers")).answer(0)
    assert tab.game.setup.card_set == "doubles"
    assert client.get("/find/").status_code == client.get("/find/choose/").status_code == 200


def test_an_answer_takes_the_same_queries_as_a_flip_whatever_the_history(client_of, ada):
    def queries(tab):
        tab.tap({"card": 0})
        card = 1 if isinstance(tab, MemoryTab) else tab.right
        with CaptureQueriesContext(connection) as made:
            tab.tap({"card": card})
        return len(made)

    play(FindTab(client := client_of(ada), "cards=letters"), 3)
    assert queries(FindTab(client, "cards=letters")) <= queries(MemoryTab(client))


def test_memory_deals_the_childs_weak_items_sets_no_record_and_flags_nothing(client_of, ada):
    tab = FindTab(client := client_of(ada), "cards=letters&items=s,i,l,o")
    play(tab, 4, lambda tab: wrong(tab) if tab.asked in ("stor S", "stor O") else tab.right)
    before = Progress.objects.get().knowledge
    assert "Mine øvekort" in words(client.get("/memory/choose/"))
    (memory := MemoryTab(client, "cards=letters&grid=2x5&items=weak")).finish()
    assert {pair.id for pair in memory.game.setup.pairs} >= {"s", "o"}
    assert Result.objects.get(kind="memory").record_group == ""
    assert Progress.objects.get().knowledge == before


def test_four_letters_fill_a_board(client_of, ada):
    (tab := MemoryTab(client_of(ada), "cards=letters&grid=2x4&items=s,i,l,o")).flip(0)
    assert sorted(pair.id for pair in tab.game.setup.pairs) == ["i", "l", "o", "s"]
