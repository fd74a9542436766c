"""Words in any script are divided, turned and said as their own language wants."""

import pytest

from cards.faces import Face
from cards.lettering import lines
from cards.models import CardSet
from cards.pairs import Pair
from tests.cards.editor import Form, own_sets


def set_as(text, language=""):
    return [line for _baseline, _size, line in lines(text, language)]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("oppvaskmaskin", "", ["opp-", "vask-", "maskin"]),
        ("grandchildren", "en", ["grand-", "children"]),
        ("електростанція", "", ["елект-", "роста-", "нція"]),
        ("guovssahasčuovga", "se", ["guovs-", "sahas-", "čuovga"]),
        ("والمستشفياتهم", "", ["والمستشفياتهم"]),
        ("וכשהאנציקלופדיות", "", ["וכשהאנציקלופדיות"]),
        ("🇳🇴🇸🇪🇫🇮🇩🇰🇮🇸🇵🇱", "", ["🇳🇴🇸🇪🇫🇮", "🇩🇰🇮🇸🇵🇱"]),
        ("👩‍🚒" * 6, "", ["👩‍🚒" * 3] * 2),
    ],
)
def test_a_word_is_divided_by_its_own_rules_or_else_by_syllables(text, language, expected):
    assert set_as(text, language) == expected


@pytest.mark.parametrize(
    ("text", "language", "is_rtl"),
    [
        ("ما اسمك؟", "", True),
        ("TV جديد!", "ar", True),
        ("5 - 2", "ar", False),
        ("Si قمر!", "nb", False),
    ],
)
def test_the_direction_follows_the_language(text, language, is_rtl):
    assert ('direction="rtl"' in Face.typed(text, language).svg) == is_rtl


def test_a_face_tells_the_page_its_language(db):
    assert (
        'data-name="dog" lang="en"' in CardSet.objects.get(slug="english-words").pairs[0].second.svg
    )
    assert 'lang="uk"' in Face("text", "їжак").svg
    assert 'lang="se"' in Face("sound", names={"nb": "beana"}, language="se").on_paper.svg


def test_a_language_is_chosen_for_a_side_and_goes_on_to_new_words(client_of, admin):
    form = Form(client_of(admin), "/admin/sets/new/")
    form.send(name_nb="Dyr", paste="hund;beana\nfisk;guolli")
    ids = [pair.id for pair in own_sets()[0].pairs]
    form.send(second_language="se", second__2="guollit")
    form.send(paste="rein = boazu")
    [made] = own_sets()
    assert made.pairs[2] == Pair(Face("text", "rein"), Face("text", "boazu", language="se"))
    assert [pair.second.language for pair in made.pairs] == ["se"] * 3
    assert ([pair.id for pair in made.pairs[:2]], form.values["second_language"]) == (ids, "se")
    form.send(second_language="")
    assert {pair.second.language for pair in own_sets()[0].pairs} == {""}
