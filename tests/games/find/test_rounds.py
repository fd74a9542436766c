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

from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from games.children import Child
from games.find.game_rules import FIND
from games.find.settings import FindSettings
from games.models import Game
from players.models import User
from records.learning import store
from records.learning.answers import Way
from records.learning.knowledge import Status
from records.models import Progress, Result
from seeds.simulation import record
from tests.factories import make_card_set
from tests.tabs import FindTab, MemoryTab, words

pytestmark = pytest.mark.django_db


def wrong(tab):
    return tab.wrong


def missing(*names):
    """Misses these, with a card that varies."""
    random = Random(1)

    def choose(tab):
        others = [card for card in range(len(tab.cards)) if card != tab.right]
        return random.choice(others) if tab.asked in names else tab.right

    return choose


def in_practice(client, query):
    """Opens a round after the check-up."""
    tab = FindTab(client, query)
    while len(tab.cards) > 4:
        play(tab, 1)
    return tab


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
    assert len(tab.cards) == 8
    result = Result.objects.get()
    assert (result.kind, result.moves, result.score, result.record_group) == ("find", 10, 0, "")
    assert " av 10" not in words(tab.last) + words(client.get("/records/"))


def test_after_a_miss_only_the_partner_goes_on_and_only_the_first_tap_counts(client_of, ada):
    tab = in_practice(client_of(ada), "cards=letters&items=s,i,l,o")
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
    for _round in range(14):
        for _question in range(10):
            buttons = re.findall(
                r'<button type="button" class="open-card.*?</button>', response.text
            )
            bare = {
                re.sub(r'<svg.*</svg>|(value|aria-label)="[^"]*"', "", each) for each in buttons
            }
            assert (len(buttons), len(bare)) == (len(tab.cards), 1)
            assert re.search(r'id="slot"[^>]*>\s*</div>', response.text)
            places[tab.right] += 1
            response = tab.answer(tab.right)
        response = tab.new_game()
    assert min(places[card] for card in range(8)) >= 2  # 12 is expected, with a spread of 3.


def test_a_guest_is_followed_too():
    tab = FindTab(Client(), "cards=letters")
    asked = play(tab, 14, missing("stor S"))
    knowledge = store.knowledge_of(User.objects.get(), "letters")
    assert [x for x in knowledge.items if knowledge.status(x) == Status.NEEDS_PRACTICE] == ["s"]
    assert asked.count("stor S") >= len(asked) / 29


def test_only_the_chosen_items_are_asked_in_an_order_that_varies(client_of, ada):
    tab = FindTab(client_of(ada), "cards=letters&items=s,i,l,o")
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
    for _round in range(8):
        record(FIND, settings, ada, Child(0, 1, 0), timezone.now(), random)
        record(FIND, settings, emil, Child(0, 1, 0, lacks=frozenset("4")), timezone.now(), random)
    steps = list(ada.results.order_by("pk").values_list("card_set", flat=True))
    assert [*dict.fromkeys(steps)][:2] == ["numbers-1-5", "numbers-0-10"]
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
    play(tab, 4, missing("stor S", "stor O"))
    before = Progress.objects.get().knowledge
    assert "Mine øvekort" in words(client.get("/memory/choose/"))
    (memory := MemoryTab(client, "cards=letters&grid=2x5&items=weak")).finish()
    assert {pair.id for pair in memory.game.setup.pairs} >= {"s", "o"}
    assert Result.objects.get(kind="memory").record_group == ""
    assert Progress.objects.get().knowledge == before


def test_four_letters_fill_a_board(client_of, ada):
    (tab := MemoryTab(client_of(ada), "cards=letters&grid=2x4&items=s,i,l,o")).flip(0)
    assert sorted(pair.id for pair in tab.game.setup.pairs) == ["i", "l", "o", "s"]


def test_a_check_up_shows_no_right_or_wrong_and_then_gives_way_to_practice(client_of, ada):
    tab = FindTab(client_of(ada), "cards=letter-sounds&items=s,i,l,o")
    assert re.fullmatch("lyden [silo]", tab.asked)
    assert len(tab.cards) == 8
    assert all(re.fullmatch("liten .|ukjent tegn", card) for card in tab.cards)
    for choose in (wrong, lambda tab: tab.right):
        page = tab.tap({"card": choose(tab)}).text
        assert re.findall(r'data-event="(\w+)"', page) == ["went_on", "turn"]
        assert "Ja!" not in page
    assert tab.game.state["done"] == 2
    for _question in range(8):
        tab.answer(tab.right)
    tab.new_game()
    play(tab, 3)
    assert len(tab.cards) == 4
    tab.tap({"card": tab.wrong})
    assert tab.partner == tab.right


def test_letters_that_sound_alike_never_lie_together(client_of, ada):
    tab = FindTab(client_of(ada), "cards=letter-sounds")
    alike = ["ck", "cs", "kq", "sz", "vw", "oå", "eæ"]

    def look(tab):
        letters = {card[-1] for card in tab.cards if card.startswith("liten")}
        assert not any({*pair} <= letters for pair in alike)
        return missing(*(f"lyden {x}" for x in "ckqszvwoåeæ"))(tab)

    assert {f"lyden {x}" for x in "cqzw"} <= set(play(tab, 8, look))


def test_a_child_who_needs_few_cards_or_has_a_switch_gets_a_small_check_up(client_of, ada, emil):
    for pupil, needs, cards in ((ada, {"few_cards": True}, 3), (emil, {"switches": 1}, 4)):
        User.objects.filter(pk=pupil.pk).update(stored_needs=needs)
        tab = FindTab(client_of(pupil), "cards=letter-sounds")
        tab.tap({"card": tab.wrong})
        assert (len(tab.cards), tab.partner) == (cards, None)


def test_a_sound_that_could_not_be_heard_counts_as_seen_and_the_check_up_goes_on(client_of, ada):
    tab = FindTab(client_of(ada), "cards=letter-sounds")
    for _round in range(3):
        for _question in range(10):
            tab.tap({"card": tab.right, "unheard": "yes"})
        tab.new_game()
    ways = store.learning_in(Progress.objects.get()).ways
    pictured = {x for x, item in ways[Way.SEEN].items.items() if item.score > 0}
    assert ([*ways], len(pictured)) == ([Way.SEEN], 21)
    assert pictured.isdisjoint("ycwzxq")


def test_a_child_without_sound_is_asked_by_picture(client_of, ada):
    User.objects.filter(pk=ada.pk).update(wants_sound=False)
    tab = FindTab(client_of(ada), "cards=letter-sounds")
    assert "by-ear" not in tab.page.text
    assert {name[-1] for name in play(tab, 3)}.isdisjoint("åyæcwzxq")
    assert [*store.learning_in(Progress.objects.get()).ways] == [Way.SEEN]


def test_a_card_can_be_listened_to_only_in_practice_and_a_right_answer_then_shows_nothing(
    client_of, ada
):
    client, query = client_of(ada), "cards=letters&items=s,i,l,o"
    assert "data-no-listening" in FindTab(client, query).page.text
    in_practice(client, query)
    tab = FindTab(client, query)
    assert "data-no-listening" not in tab.page.text
    before = store.knowledge_of(ada, "letters")
    for _question in range(10):
        tab.tap({"card": tab.right, "listened": "yes"})
    after = store.knowledge_of(ada, "letters")
    assert after.answered == before.answered + 10
    assert [after.score(x) for x in "silo"] == [before.score(x) for x in "silo"]


def test_a_set_of_hundreds_stores_no_more_than_the_alphabet_and_is_all_reached(client_of, ada):
    card_set = make_card_set()
    card_set.set_pairs(Pair(Face.typed(f"#{n}")) for n in range(500))
    card_set.save()
    tab = FindTab(client_of(ada), "cards=dyr")
    asked = play(tab, 25, lambda tab: tab.cards.index(tab.asked))
    assert len(tab.game.setup.pairs) == 40
    assert len(set(asked)) > 60
