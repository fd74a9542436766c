"""A word list's preview counts the pairs that saving adds."""

import re

import pytest

from cards.faces import Face
from cards.pairs import Pair
from tests.cards.editor import Form, listed
from tests.factories import make_card_set
from tests.media import h5p, picture, upload
from tests.tabs import words


@pytest.fixture
def form_of(client_of, admin):
    def form_of(*texts):
        card_set = make_card_set()
        card_set.set_pairs(Pair(Face.typed(text)) for text in texts)
        card_set.save()
        return Form(client_of(admin), card_set.get_absolute_url()), card_set

    return form_of


def preview(form, **values):
    return words(form.client.post("/admin/sets/preview/", form.values | values))


def counts(page):
    return [*map(int, re.findall(r"(\d+) par blir lagt til", page))]


def test_a_pair_that_the_set_has_is_not_counted(form_of):
    form, card_set = form_of("sol", "is")
    page = preview(form, paste="sol = sol\nbil = car")
    assert counts(page) == [1]
    assert "ble hoppet over: Settet har allerede paret «sol»" in page
    form.send(paste="sol = sol\nbil = car")
    assert listed(card_set) == ["sol", "is", "bil – car"]


def test_a_pair_in_two_lists_is_counted_in_the_one_that_saving_takes_it_from(form_of):
    form, card_set = form_of("sol", "is")
    typed, in_file = "bil = car\nby = town", b"bil = car\nku = cow"
    assert counts(preview(form, paste=typed, files=upload("a.txt", in_file))) == [1, 2]
    form.send(paste=typed, files=upload("a.txt", in_file))
    assert listed(card_set)[2:] == ["bil – car", "ku – cow", "by – town"]


def test_a_list_that_overfills_the_set_is_refused_in_the_preview(form_of):
    form, _card_set = form_of(*(f"ord{number}" for number in range(499)))
    page = preview(form, paste="sol = sol\nbil = car")
    assert counts(page) == [0]
    assert "500 par" in page


def test_an_h5p_file_is_previewed_with_its_pictures_and_what_is_skipped(form_of):
    form, card_set = form_of("sol", "is")
    cards = [{"image": {"path": "a.png"}, "imageAlt": "rev"}, {"imageAlt": "ulv"}]
    file = upload("dyr.h5p", h5p(cards, {"content/a.png": picture(1)}))
    answer = form.client.post("/admin/sets/preview/", form.values | {"files": file})
    assert counts(words(answer)) == [1]
    assert "Kort 2 ble hoppet over" in words(answer)
    address, _on_the_other_card = re.findall(r'href="([^"]+\.jpg)"', answer.text)
    assert form.client.get(address).status_code == 200
    assert listed(card_set) == ["sol", "is"]


def test_the_preview_names_the_cause_of_lost_letters(form_of):
    form, _card_set = form_of("sol", "is")
    page = preview(form, files=upload("a.csv", b"bil;car\nlys;?uovga"))
    assert counts(page) == [0]
    assert "CSV UTF-8" in page
