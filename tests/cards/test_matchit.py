import re
from collections import Counter

import pytest
from django.conf import settings
from django.utils import translation

from games.matchit.cards import CARDS, COLOURS, QUANTITIES
from games.matchit.faces import CardFace
from games.matchit.models import Deck


def picture(key):
    return CardFace(key).svg


def test_the_deck_has_65_cards():
    specials = Counter(card.special for card in CARDS.values())
    assert specials == {"": 55, "recycling": 5, "reverse": 2, "skip": 2, "draw_two": 1}
    assert [CARDS[f"{colour}-recycling"].quantity for colour in COLOURS] == [2, 3, 4, 5, 6]


@pytest.mark.parametrize("quantity", QUANTITIES)
def test_each_form_shows_its_quantity_and_only_numerals_carry_one(quantity):
    for colour in ("blue", "green"):
        figures = re.findall(r'#(?!mark)([a-z-]+)" x=', picture(f"{colour}-{quantity}"))
        assert len(set(figures)) == 1
        assert len(figures) == quantity or figures[0] in ("pen", "basket")
    for colour in ("red", "purple"):
        assert picture(f"{colour}-{quantity}").count("<circle") == quantity
    numerals = {
        colour: set(re.findall(r">(\d+)</text", picture(f"{colour}-{quantity}")))
        for colour in COLOURS
    }
    assert numerals == {**{colour: set() for colour in COLOURS}, "yellow": {str(quantity)}}


def test_every_figure_on_a_card_has_a_drawing():
    sprite = (settings.STATICFILES_DIRS[0] / "img/figures.svg").read_text()
    used = {name for key in CARDS for name in re.findall(r"figures\.svg#([a-z_-]+)", picture(key))}
    assert used == set(re.findall(r'<symbol id="([^"]+)"', sprite))


@pytest.mark.parametrize("language", ["nb", "nn", "en"])
def test_cards_that_differ_have_names_that_differ(language):
    with translation.override(language):
        assert len({CardFace(key).name for key in CARDS}) == 63


def test_names_are_natural_bokmal():
    names = [CardFace(key).name for key in ("blue-4", "blue-1", "green-1", "red-0")]
    assert names == [
        "blått kort, fire dyr",
        "blått kort, ett dyr",
        "grønt kort, én ting",
        "rødt kort, null prikker",
    ]


def test_the_built_in_decks(db):
    assert sorted(Deck.objects.get(slug="full").cards) == sorted(CARDS)
    cards = [CARDS[key] for key in Deck.objects.get(slug="age-4").cards]
    assert {card.quantity for card in cards} == {1, 2, 3, 4, 5, None}
    assert "yellow" not in {card.colour for card in cards}
    assert Counter(card.special for card in cards) == {
        "": 20,
        "recycling": 3,
        "reverse": 1,
        "skip": 1,
    }
