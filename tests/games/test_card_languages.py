"""A screen reader is told the language of a card's word, and nothing about a hidden card."""

import re

import pytest

from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from tests.tabs import FindTab, MatchItTab, MemoryTab

WORDS = ["dog", "cat", "<b>", "cow", "it's", "100%s"]


@pytest.fixture(autouse=True)
def english(db):
    card_set = CardSet(slug="ord", names={"nb": "Ord"}, audience=Audience.PUBLIC)
    card_set.set_pairs(
        Pair(Face("text", word, language="en"), Face("text", f"a {word}", language="en"))
        for word in WORDS
    )
    card_set.save()


def languages(response, label):
    """Of the elements whose names begin so."""
    tags = re.findall(rf'<[^>]*aria-label="{label}[^>]*>', response.text)
    return [(re.findall(r'\slang="(\w+)"', tag) or [""])[0] for tag in tags]


def news(response):
    return re.search(r'<p id="news"[^>]*>(.*?)</p>', response.text, re.DOTALL)[1]


def test_memory_marks_only_the_card_that_is_up(client):
    tab = MemoryTab(client, "cards=ord&grid=3x4")
    assert set(languages(tab.page, "Kort ")) == {""}
    turned = [tab.flip(card) for card in range(12)]
    assert languages(turned[0], "Kort 1:") == ["en"]
    told = " ".join(map(news, turned))
    assert re.match(r'Kort 1: <span lang="en">[^<]+</span>\.', told)
    assert '<span lang="en">&lt;b&gt;</span>' in told
    assert "<b>" not in told
    assert "&amp;" not in told


def test_finn_maken_marks_the_question_and_the_answers(client):
    tab = FindTab(client, "cards=ord")
    answers = [tab.tap({"card": 0}) for _tap in range(8)]
    asked = [each for each in answers if languages(each, "Finn:") == ["en"]]
    assert asked
    assert all("en" in languages(each, "Kort ") for each in asked)
    assert all('<span lang="en">' in news(each) for each in asked)


def test_match_it_marks_the_hand_and_keeps_the_colour_norwegian_in_the_news(client):
    page = MatchItTab(client, "cards=ord").page
    assert set(languages(page, r"\w+ kort, ")) == {"en"}
    assert re.search(r'kort, <span lang="en">[^<]+</span>\.', news(page))
    assert not re.search(r'aria-label="[^"]*span', page.text)


def test_a_word_in_the_readers_own_language_is_not_marked(client):
    client.cookies["django_language"] = "en"
    turned = MemoryTab(client, "cards=ord").flip(0)
    assert (languages(turned, "Card 1:"), "<span" in news(turned)) == ([""], False)
