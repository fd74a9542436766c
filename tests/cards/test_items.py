"""A pair keeps its identity, and may have several faces and look-alikes."""

from random import Random

import pytest

from cards.faces import Face
from cards.importing import exports
from cards.models import CardSet
from cards.pairs import Pair
from tests.cards.editor import Form
from tests.media import found_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def words():
    card_set = CardSet(names={"nb": "Ord"})
    texts = [("hund", "dog"), ("katt", "cat"), ("ku", "cow")]
    card_set.set_pairs(Pair(*map(Face.typed, each)) for each in texts)
    card_set.save()
    return card_set


@pytest.fixture
def open_form(client_of, admin, words):
    return lambda page="": Form(client_of(admin), words.get_absolute_url() + page)


def stored(card_set):
    return CardSet.objects.get(pk=card_set.pk)


def test_an_id_is_the_same_in_every_release():
    assert Pair(Face.typed("hund")).id == "c38b1fd4"


def test_an_id_survives_both_editors_and_a_removal_before_it(words, open_form):
    dog, cat, cow = words.items
    open_form().send(first__2="pus", meaning__2="same", remove__1="on")
    open_form("pairs/2/").send(first__text="kyr", second__text="cattle", meaning="same")
    assert {item: str(pair) for item, pair in stored(words).items.items()} == {
        cat: "pus – cat",
        cow: "kyr – cattle",
    }
    open_form().send(paste="katt = kitten")  # The old word is now another item.
    assert len({*stored(words).items} - {cat, cow, dog}) == 1


def test_ids_faces_and_look_alikes_survive_export_and_import():
    for slug in ("first-letters", "emoji"):
        original = CardSet.objects.get(slug=slug)
        with exports.write(original) as file:
            assert found_in(("set.vriogvend", file.read())).pairs == original.pairs


def test_a_side_gets_more_faces(words, open_form):
    open_form("pairs/1/").send(first2__kind="text", first2__text="valp")
    open_form().send(second__1="hound", meaning__1="same")
    dog = stored(words).pairs[0]
    assert {str(dog.drawn(Random(seed))) for seed in range(20)} == {"hund – hound", "valp – hound"}
    assert {dog.drawn(Random(seed)).id for seed in range(20)} == {dog.id}
    open_form("pairs/1/").send(first2__kind="same")
    assert stored(words).pairs[0].more_first == ()


def test_look_alikes_are_ticked_and_unticked_from_either_pair(words, open_form):
    dog, cat, cow = words.items
    left_open = open_form("pairs/3/")
    open_form("pairs/1/").send(alike=[cat, cow])
    left_open.send(second__text="cows")
    assert stored(words).look_alikes == {dog: sorted([cat, cow]), cat: [dog], cow: [dog]}
    open_form("pairs/2/").send(alike=[])
    assert stored(words).look_alikes == {dog: [cow], cat: [], cow: [dog]}
