"""A corrected pair is the same item, and one with a new meaning is another."""

import pytest
from msgspec.structs import replace

from cards import meaning
from cards.faces import Face
from cards.importing import exports
from cards.models import CardSet, Upload
from cards.pairs import Pair
from tests.cards.editor import Form, listed
from tests.media import found_in, make_photo_set, picture, sound, upload
from tests.tabs import words

pytestmark = pytest.mark.django_db


def pair_of(text):
    return Pair(*map(Face.typed, text.split(" = ")))


@pytest.fixture
def voice():
    (found := found_in(("katt.wav", sound()))).store_files()
    return found.pairs[0].first.sound


@pytest.fixture
def animals(voice):
    dog, cat, cow = map(pair_of, ["hund = dog", "katt = cat", "ku = cow"])
    cat = replace(cat, more_first=(Face.typed("pus"),), alike=(dog.id,))
    card_set = CardSet(names={"nb": "Ord"})
    card_set.set_pairs([dog, cat.with_sounds({"katt": voice}), cow])
    card_set.save()
    return card_set


@pytest.fixture
def open_form(client_of, admin, animals):
    return lambda page="": Form(client_of(admin), animals.get_absolute_url() + page)


@pytest.fixture(params=["the set's page", "the pair's page"])
def retype(request, open_form):
    """Retypes the second pair, and gives the form and the name of its question."""

    def retype(first, second):
        if request.param == "the set's page":
            (form := open_form()).send(first__2=first, second__2=second)
            return form, "meaning-2"
        (form := open_form("pairs/2/")).send(first__text=first, second__text=second)
        return form, "meaning"

    return retype


def stored(card_set):
    return CardSet.objects.get(pk=card_set.pk)


@pytest.mark.parametrize(
    ("before", "after", "seems"),
    [
        ("katt = cat", "Cat = Katt", "same"),
        ("kat = cat", "katt = cat", "same"),
        ("elefant = elefant", "elefant = elephant", "same"),
        ("katt = cat", "elefant = elephant", "new"),
        ("katt", "elefant", "new"),
        ("katt", "katt = cat", "new"),
        ("🐱", "🐘", "new"),
        ("katt = cat", "hatt = hat", None),
        ("katt = cat", "hatt = cat", None),
        ("katt = cat", "katt = Katze", None),
        ("katt", "kart", None),
        ("10 + 2 = 12", "10 + 3 = 13", None),
        ("12 + 0 = 12", "12 − 0 = 12", None),
    ],
)
def test_what_a_change_seems_to_be(before, after, seems):
    assert meaning.of_change(pair_of(before), pair_of(after)) == seems


def test_a_new_meaning_has_nothing_of_the_old_item(animals, retype):
    form, _question = retype("elefant", "elephant")
    new = stored(animals).pairs[1]
    assert (str(new), new.id in animals.items) == ("elefant – elephant", False)
    assert (new.first.sound, new.more_first, new.alike) == ("", (), ())
    assert "De tidligere svarene hører fortsatt til «katt – cat»" in words(form.page)


def test_a_corrected_spelling_is_the_same_item(animals, retype, voice):
    retype("katt", "cats")
    new = stored(animals).pairs[1]
    assert (str(new), new.id, new.first.sound) == ("katt – cats", animals.pairs[1].id, voice)


@pytest.mark.parametrize("answer", ["same", "new"])
def test_where_it_cannot_be_told_the_teacher_is_asked(animals, retype, voice, answer):
    form, question = retype("hatt", "hat")
    assert "Dette var «katt – cat»" in words(form.page)
    assert "Dette var «katt – cat»" in words(form.send())
    assert stored(animals).pairs == animals.pairs
    form.send(**{question: answer})
    new, is_same = stored(animals).pairs[1], answer == "same"
    assert str(new) == "hatt – hat"
    assert (new.id == animals.pairs[1].id, new.first.sound == voice) == (is_same, is_same)


def test_an_answer_outlasts_another_mistake(animals, open_form):
    (form := open_form()).send(first__2="pusekatten", meaning__2="same", first__3="")
    form.send(first__3="ku")
    assert str(stored(animals).items[animals.pairs[1].id]) == "pusekatten – cat"


def test_a_new_meaning_is_not_hidden_by_a_form_that_comes_back(animals, open_form):
    (form := open_form()).send(first__2="elefant", second__2="elephant", first__3="")
    form.send(first__3="ku")
    assert listed(animals)[1] == "elefant – elephant"
    assert animals.pairs[1].id not in stored(animals).items


def test_words_that_come_back_are_the_item_that_they_were(animals, retype, voice):
    retype("elefant", "elephant")
    retype("katt", "cat")
    assert [*stored(animals).items] == [*animals.items]
    assert stored(animals).pairs[1].first.sound == voice
    assert [*map(str, stored(animals).removed_pairs)] == ["elefant – elephant"]


def test_words_that_change_rows_take_their_ids_along(animals, open_form):
    dog, cat, cow = animals.items
    open_form().send(first__1="ku", second__1="cow", first__3="hund", second__3="dog")
    assert [*stored(animals).items] == [cow, cat, dog]


def test_a_pasted_pair_does_not_inherit_from_a_removed_one(animals, open_form):
    open_form().send(remove__2="on")
    open_form().send(paste="katt = Katze")
    assert listed(animals)[2] == "katt – Katze"
    assert animals.pairs[1].id not in stored(animals).items


def test_an_imported_pair_does_not_bring_another_items_id(animals, open_form):
    other = CardSet(names={"nb": "Uke 2"})
    other.set_pairs([pair_of("elefant = elephant").with_id(animals.pairs[1].id)])
    with exports.write(other) as file:
        open_form().send(remove__2="on", files=[upload("x.vriogvend", file.read())])
    assert listed(animals)[2] == "elefant – elephant"
    assert animals.pairs[1].id not in stored(animals).items


def test_another_photo_under_the_same_name_is_asked_about(client_of, admin):
    photos = make_photo_set()
    form = Form(client_of(admin), f"{photos.get_absolute_url()}pairs/1/")
    assert "Dette var" in words(form.send(first__new_picture=upload("x.png", picture(77))))
    form.send(meaning="same")
    assert stored(photos).items[photos.pairs[0].id].first.value != photos.pairs[0].first.value


def test_a_further_card_that_is_replaced_loses_its_sound(animals, open_form):
    open_form("pairs/2/").send(first2__new_sound=upload("pus.wav", sound(99)))
    assert stored(animals).pairs[1].more_first[0].sound
    open_form("pairs/2/").send(first2__text="mons")
    assert stored(animals).pairs[1].more_first == (Face.typed("mons"),)


@pytest.mark.parametrize(
    ("places", "order"),
    [
        ({"place-3": "1"}, [2, 0, 1]),
        ({"place-1": "99"}, [1, 2, 0]),
        ({"place-1": "3", "place-3": "1"}, [2, 1, 0]),
        ({"place-2": "1", "place-3": "1"}, [1, 2, 0]),
        ({"place-1": "x", "place-2": "", "place-3": "-1"}, [0, 1, 2]),
    ],
)
def test_pairs_are_reordered_and_stay_what_they_were(animals, open_form, places, order):
    open_form().send(**places)
    assert stored(animals).pairs == [animals.pairs[place] for place in order]


def test_an_old_form_does_not_undo_a_new_order(animals, open_form):
    old, old_pair = open_form(), open_form("pairs/1/")
    open_form().send(place__3="1")
    old.send(second__2="cats")
    old.send()
    old_pair.send(second__text="dogs")
    assert listed(animals) == ["ku – cow", "hund – dogs", "katt – cats"]


@pytest.mark.parametrize("is_at_once", [True, False])
@pytest.mark.parametrize("pasted", ["katt = cat", "kattt = cat", "katt = cats", "cat = katt"])
def test_a_pair_that_is_pasted_anew_is_the_whole_item(animals, open_form, pasted, is_at_once):
    if is_at_once:
        open_form().send(remove__2="on", paste=pasted)
    else:
        open_form().send(remove__2="on")
        open_form().send(paste=pasted)
    old, new = animals.pairs[1], stored(animals).pairs[2]
    face, further = new.sides[pasted.startswith("cat")]
    assert (new.id, new.alike) == (old.id, old.alike)
    assert (face.sound, further) == (old.first.sound, *old.more_first)


@pytest.mark.parametrize("answer", ["same", "new"])
def test_a_pasted_pair_that_shares_a_card_with_a_removed_one_is_asked_about(
    animals, open_form, voice, answer
):
    form = open_form()
    assert "Dette var «katt – cat»" in words(form.send(remove__2="on", paste="kjette = cat"))
    form.send(meaning__3=answer)
    new, is_same = stored(animals).pairs[2], answer == "same"
    assert (new.id == animals.pairs[1].id, new.first.sound == voice) == (is_same, is_same)


def test_words_that_change_rows_take_their_further_cards_along(animals, open_form):
    open_form().send(first__2="ku", second__2="cow", first__3="katt", second__3="cat")
    assert stored(animals).items == animals.items


def test_a_further_card_does_not_come_back_if_another_pair_has_it(animals, open_form):
    open_form().send(remove__2="on")
    open_form().send(paste="katt = cat\npus = kitty")
    assert listed(animals)[2:] == ["katt – cat", "pus – kitty"]


def test_a_pair_comes_back_without_a_sound_that_is_gone(animals, open_form):
    open_form().send(remove__2="on")
    Upload.objects.all().delete()
    open_form().send(paste="katt = cat")
    assert stored(animals).items[animals.pairs[1].id].first.sound == ""


def test_of_two_corrections_at_once_the_one_that_is_kept_has_the_answers(animals, open_form, voice):
    mine = open_form()
    open_form().send(second__2="cats")
    mine.send(second__2="catt")
    assert mine.values["second-2"] == "cats"
    mine.send(remove__2="on")
    mine.send()
    kept = stored(animals).items[animals.pairs[1].id]
    assert (str(kept), kept.first.sound) == ("katt – catt", voice)
