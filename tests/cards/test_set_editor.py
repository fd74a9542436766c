import pytest

from cards import uploads
from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair, uploads_of
from games.registry import play_url
from tests.cards.editor import Form, listed, own_sets
from tests.factories import make_card_set
from tests.media import h5p, make_photo_set, picture, sound, upload
from tests.tabs import words


@pytest.fixture
def open_form(client_of, admin):
    return lambda address="/admin/sets/new/": Form(client_of(admin), address)


def test_twenty_photos_become_twenty_pairs_named_after_the_files(open_form):
    photos = [upload(f"Blå_hval {n}.PNG", picture(n)) for n in range(20)]
    page = open_form().send(name_nb="Hvaler", files=photos)
    [made] = own_sets()
    assert listed(made) == [f"Blå hval {n}" for n in range(20)]
    assert uploads.are_stored(uploads_of(made.pairs))
    assert (made.slug, made.audience) == ("hvaler", Audience.NOBODY)
    assert "«Hvaler» er lagret" in words(page)


def test_photos_can_be_paired_with_their_names(open_form):
    open_form().send(name_nb="Ord", files=[upload("ku.png", picture())], with_words="on")
    assert own_sets()[0].pairs[0].second == Face("text", "ku")


def test_a_mistake_costs_nothing_that_was_typed_or_uploaded(open_form):
    form = open_form()
    files = [upload("ku.png", picture()), upload("x.svg", b"<svg onload='x()'/>")]
    page = form.send(files=files, paste="hund\tdog\nkatt\tcat", audience=2)
    assert "Skriv inn et navn" in words(page)
    assert "x.svg ble hoppet over" in words(page)
    assert "har allerede" in words(form.send(name_nb="Dyr", first__3="Hund", second__3="DOG"))
    assert "for lang" in words(form.send(first__3="katt", second__3="cat", second__1="c" * 61))
    assert (form.values["second-1"], own_sets()) == ("c" * 61, [])
    form.send(second__1="cow")
    [made] = own_sets()
    assert (listed(made), made.audience) == (["ku – cow", "hund – dog", "katt – cat"], 2)


def test_a_package_that_is_refused_saves_nothing_and_the_rest_of_the_form_is_kept(open_form):
    form = open_form()
    files = [upload("sau.png", picture()), upload("x.h5p", h5p([], mainLibrary="Quiz"))]
    assert "inneholder Quiz" in words(form.send(name_nb="Dyr", files=files, paste="ku = cow"))
    form.send()
    assert listed(own_sets()[0]) == ["sau", "ku – cow"]


def test_an_imported_set_brings_its_own_name_and_its_remarks(open_form):
    page = open_form().send(files=[upload("Uke_3.csv", b"hund;dog\nkatt;cat\nku;")])
    assert "«Uke 3» er lagret" in words(page)
    assert "Rad 3 (ku) ble hoppet over" in words(page)


def test_an_empty_file_is_called_empty(open_form):
    said = words(open_form().send(name_nb="Tur", files=[upload("ord.csv", b"")]))
    assert "ord.csv: Filen er tom." in said


def test_whatever_lies_in_a_folder_of_photos(open_form):
    video = b"\0\0\0\x18ftypmp42" + b"hdlr" + bytes(8) + b"vide"
    strays = {"desktop.ini": b"a=b\nc=d", "tom.jpg": b"", "klipp.mp4": video}
    files = {"Hund.png": picture(), "hund.wav": sound(), "IMG_4001.png": picture(9), **strays}
    said = words(open_form().send(name_nb="Tur", files=[upload(*each) for each in files.items()]))
    assert listed(own_sets()[0]) == ["Hund", "IMG 4001"]
    assert all(f"{name} ble hoppet over" in said for name in strays)
    assert "navnet de fikk av kameraet" in said


def test_work_on_a_set_that_is_deleted_meanwhile_goes_into_a_new_one(open_form):
    form = open_form((card_set := make_card_set(pairs=2)).get_absolute_url())
    card_set.delete()
    assert "kan ikke lenger endres" in words(form.send(paste="a = b"))
    assert listed(own_sets()[0]) == ["dyr 0", "dyr 1", "a – b"]


def test_saving_does_not_undo_a_publishing_made_meanwhile(open_form, client_of, admin):
    form = open_form(address := make_card_set(audience=Audience.NOBODY).get_absolute_url())
    client_of(admin).post(f"{address}publish/")
    form.send(name_nb="Ny")
    assert (str(own_sets()[0]), own_sets()[0].audience) == ("Ny", Audience.SCHOOL)


def test_rows_are_renamed_retyped_and_removed(open_form):
    card_set = make_photo_set(pairs=3)
    form = open_form(card_set.get_absolute_url())
    form.send(first__1="hytta", second__2="🍎", remove__3="on")
    assert listed(card_set) == ["hytta", "bilde 1 – 🍎"]
    form.send(second__2="")
    assert CardSet.objects.get(pk=card_set.pk).pairs[1] == card_set.pairs[1]


def test_saving_untouched_changes_no_card_of_any_built_in_set(client_of, admin):
    client = client_of(admin)
    for original in CardSet.objects.all():
        form = Form(client, client.post(f"/admin/sets/{original.pk}/copy/").url)
        assert "er lagret" in words(form.send())
        copy = own_sets()[-1]
        assert (copy.pairs, copy.audience) == (original.pairs, Audience.NOBODY)
        assert copy.names["en"] == f"{original.names['en']} (copy)"
        assert copy.record_group != original.record_group


def test_save_and_try_opens_a_game_that_the_set_can_fill(open_form):
    page = open_form().send(name_nb="Tre", paste="a\nb\nc", then="try")
    assert "Memory 2×3" in words(page)


def test_a_change_made_meanwhile_is_not_overwritten_unawares(open_form):
    address = make_card_set().get_absolute_url()
    mine, theirs = open_form(address), open_form(address)
    theirs.send(name_nb="Deres")
    assert "endret etter at du åpnet" in words(mine.send(name_nb="Mitt"))
    assert str(own_sets()[0]) == "Deres"
    mine.send()
    assert str(own_sets()[0]) == "Mitt"


@pytest.mark.parametrize("draft", ["", "[", '[{"first": {"kind": "picture", "value": "../x"}}]'])
def test_a_draft_that_makes_no_sense_changes_nothing(open_form, draft):
    card_set = make_card_set()
    assert "utdatert" in words(open_form(card_set.get_absolute_url()).send(draft=draft))
    assert len(listed(card_set)) == 6


def test_a_built_in_set_cannot_be_changed_or_deleted(client_of, admin):
    address = CardSet.objects.first().get_absolute_url()
    for page in ("", "pairs/1/", "delete/"):
        assert client_of(admin).post(address + page, {"name_nb": "x"}).status_code == 403


def test_text_stays_text_on_every_page(open_form, client_of, admin):
    open_form().send(name_nb='<i>"x', paste='<i>"a\t<i>b\nc\t<i>d', audience=2)
    [made] = own_sets()
    pages = ["/admin/", "/memory/choose/", f"/teacher/sets/{made.pk}/print/", play_url(made)]
    for address in [*pages, *(made.get_absolute_url() + x for x in ("", "pairs/1/", "delete/"))]:
        text = client_of(admin).get(address).text
        assert ("&lt;i&gt;" in text, "<i>" in text) == (True, False), address


class TestOnePair:
    @pytest.mark.parametrize(
        ("values", "face"),
        [
            ({"kind": "text", "text": " 🐙 "}, Face("emoji", "🐙")),
            ({"kind": "shape", "shape": "star"}, Face("shape", "star")),
            ({"kind": "quantity", "quantity": "frame-7"}, Face("quantity", "frame-7")),
            (
                {"kind": "clock", "clock": "2:45", "name_en": "quarter to three", "credit": "Ola"},
                Face("clock", "2:45", {"en": "quarter to three"}, credit="Ola"),
            ),
        ],
    )
    def test_every_drawn_kind(self, open_form, values, face):
        form = open_form(make_card_set().get_absolute_url())
        form.send(then="new")
        form.send(**{f"first-{name}": value for name, value in values.items()})
        assert own_sets()[0].pairs[6] == Pair(face)

    def test_a_changed_card_does_not_keep_the_old_ones_name(self, open_form):
        address = f"{make_card_set().get_absolute_url()}pairs/"
        open_form(f"{address}1/").send(first__text="🦒")
        open_form(f"{address}2/").send(first__text="🐙", first__name_en="octopus")
        open_form(f"{address}3/").send(first__credit="Ola")
        assert listed(own_sets()[0])[:3] == ["🦒", "octopus", "dyr 2"]

    def test_a_picture_and_a_sound_outlast_a_mistake(self, open_form):
        form = open_form(f"{make_card_set().get_absolute_url()}pairs/2/")
        page = form.send(
            first__kind="picture",
            first__name_nb="",
            first__new_picture=upload("ku.png", picture()),
            second__kind="sound",
            second__new_sound=upload("mø.mp3", b"<html>"),
        )
        assert "ikke et bilde eller en lyd" in words(page)
        form.send(second__new_sound=upload("mø.wav", sound()))
        assert listed(own_sets()[0])[:3] == ["dyr 0", "ku – mø", "dyr 2"]
        assert len(uploads_of(own_sets()[0].pairs)) == 2

    def test_the_right_pair_is_changed_after_others_are_removed(self, open_form):
        card_set = make_card_set(pairs=4)
        form = open_form(card_set.get_absolute_url())
        form.send(remove__1="on", then="3")
        open_form(card_set.get_absolute_url()).send(remove__1="on")
        form.send(second__kind="text", second__text="to")
        assert listed(card_set) == ["dyr 2 – to", "dyr 3"]

    def test_a_quantity_in_two_pairs_in_different_forms_is_kept_apart(self, open_form):
        form = open_form()
        form.send(name_nb="Tall", paste="4 = fire", then="new")
        page = form.send(first__kind="quantity", first__quantity="dice-4")
        assert "Par med samme svar" in words(page)
        assert own_sets()[0].most_at_once == 1
