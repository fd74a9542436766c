"""What is asked of simulated children, and what is found. The benchmark has exact figures."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.find.planning import next_question
from games.find.questions import Plan
from harness import learning_figures
from harness.learners import KINDS, SPOTTERS
from records.learning.answers import STRANGER, TWIN
from records.learning.knowledge import Item, Knowledge

LETTERS = tuple("abcdefghijklmnopqrst")
CHECK_UP = Plan(LETTERS, LETTERS, {}, {}, Knowledge(), 10, 0, True, cards=8, strangers=16)
PRACTICE = replace(CHECK_UP, is_check_up=False, cards=4)


def play(plan, lacks=""):
    answers = []
    for _question in range(10):
        question = next_question(plan, answers)
        wrong = (question.right_card + 1) % len(question.cards)
        answers.append(
            question.answered_with(wrong if question.item in [*lacks] else question.right_card)
        )
    return answers


def knowing(**others):
    known = {item: Item(5, is_checked=True, asked_on=10) for item in LETTERS}
    return Knowledge(known | others, level=0.9, played_on=10)


def test_a_miss_is_looked_into_in_the_same_round_but_not_at_once():
    for seed in range(20):
        plan = replace(CHECK_UP, seed=seed)
        first = next_question(plan, []).item
        assert [answer.item for answer in play(plan)].count(first) == 1
        asked = [answer.item for answer in play(plan, lacks=first)]
        assert asked.index(first, 1) in (4, 5)


def test_a_child_who_knows_all_the_others_cannot_rule_the_wrong_cards_out():
    question = next_question(replace(CHECK_UP, knowledge=knowing(t=Item())), [])
    assert (question.item, question.cards.count(STRANGER)) == ("t", 4)


def test_items_that_are_kept_apart_never_lie_on_one_table():
    apart = {"a": ["b", "c"], "b": ["a"], "c": ["a"]}
    plan = replace(CHECK_UP, items=LETTERS[:9], chosen=LETTERS[:9], apart=apart, strangers=0)
    tables = [set(next_question(replace(plan, seed=seed), []).cards) for seed in range(200)]
    assert any("a" in table for table in tables)
    assert not any("a" in table and table & {"b", "c"} for table in tables)


def test_only_a_row_of_misses_brings_a_question_that_needs_no_knowledge():
    assert TWIN not in [answer.item for answer in play(CHECK_UP)]
    assert TWIN in [answer.item for answer in play(CHECK_UP, lacks=LETTERS)]


@pytest.mark.parametrize("plan", [CHECK_UP, PRACTICE])
def test_a_hinted_item_is_asked_first(plan):
    hinted = replace(plan, knowledge=knowing(), hinted=("c",))
    assert [answer.item for answer in play(hinted)].count("c") >= 1
    assert next_question(hinted, []).item == "c"


def test_what_was_learnt_comes_back_after_some_days():
    plan = replace(PRACTICE, knowledge=knowing(a=Item(5, asked_on=3)))
    assert next_question(plan, []).item == "a"


def test_two_items_come_in_an_order_that_cannot_be_guessed():
    plans = (replace(CHECK_UP, chosen=("b", "d"), seed=seed) for seed in range(30))
    rounds = ["".join(answer.item for answer in play(plan)) for plan in plans]
    steps = Counter(each[n : n + 2] for each in rounds for n in range(9))
    assert steps.keys() == {"bb", "bd", "db", "dd"}
    assert min(steps.values()) > 40


@pytest.mark.slow
@pytest.mark.parametrize("name", ["letters", "numbers"])
def test_the_map_is_true_of_each_kind_of_child(db, name):
    """So few children give only rough figures, hence the wide limits."""
    subject = learning_figures.subjects()[name]
    found = {
        kind: learning_figures.figures(subject, traits, 10, Random(1))
        for kind, traits in KINDS.items()
    }
    for kind in ("typical", "beginner", "eliminator"):
        assert found[kind]["gaps_flagged_15"] >= 80, kind
    for kind, figures in found.items():
        assert figures.get("gaps_ticked_30", 0) <= 10, kind
        assert figures.get("known_flagged_30", 0) <= 4, kind
    assert found["random_tapper"]["named_as_tapper"] >= 80
    assert found["shape_matcher"]["named_as_tapper"] <= 10
    assert found["always_swaps"]["mix_ups_named"] >= 80
    assert found["swaps_one_way"]["mix_ups_named"] >= 80
    assert 70 <= found["typical"]["right_in_practice"] <= 84
    assert found["knows_all"]["moved_on_15"] >= 80


@pytest.mark.django_db
def test_a_child_who_sees_through_the_wrong_cards_gets_no_ticks_for_it():
    subject = learning_figures.subjects()["letters"]
    found = learning_figures.figures(
        subject, SPOTTERS["stranger_and_filler_spotter"], 15, Random(1)
    )
    assert found["gaps_flagged_15"] >= 70
    assert found["gaps_ticked_30"] <= 10
