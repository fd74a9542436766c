"""A set or a deck is withdrawn, deleted, copied or damaged while others have it open."""

import io

import pytest
from django.core.files import File

from cards.access import Audience
from cards.importing import reading
from cards.importing.findings import Findings
from cards.models import CardSet, Upload
from games.matchit.models import Deck
from players import roster
from tests.cards.editor import Form, listed, own_sets
from tests.factories import ResultFactory, make_card_set
from tests.media import make_photo_set
from tests.tabs import MatchItTab, MemoryTab, join, words


def test_a_new_set_with_a_deleted_sets_name_starts_afresh(client_of, ada):
    old = make_card_set(slug="", name="gammel")
    (tab := MemoryTab(client_of(ada), f"cards={old.slug}")).flip(0)
    old.delete()
    new = make_card_set(slug="", name="ny")
    assert new.slug != old.slug
    assert MemoryTab(tab.client, f"cards={new.slug}").status["version"] == "0"


@pytest.mark.parametrize("how", ["withdrawn", "deleted"])
def test_a_class_with_every_set_ticked_gets_new_ones(school_class, how):
    unticked = make_card_set()
    school_class.cardset_set.set(CardSet.objects.exclude(pk=unticked.pk))
    hidden_meanwhile = make_card_set("fisk")
    assert hidden_meanwhile not in CardSet.objects.shown_to(school_class)
    for each in (unticked, hidden_meanwhile):
        each.set_audience(Audience.NOBODY) if how == "withdrawn" else each.delete()
    assert make_card_set("fugl") in CardSet.objects.shown_to(school_class)


def test_a_renamed_copy_has_its_new_name_in_every_language(client_of, admin):
    client = client_of(admin)
    client.post(f"/admin/sets/{CardSet.objects.get(slug='dice').pk}/copy/")
    form = Form(client, own_sets()[0].get_absolute_url())
    form.send(name_nb="Uke 3")
    assert own_sets()[0].names == {"nb": "Uke 3"}
    form.send(name_en="Week 3")
    form.send(name_nb="Uke tre")
    assert own_sets()[0].names == {"nb": "Uke tre", "en": "Week 3"}


def test_the_first_tap_on_a_board_whose_cards_are_gone_leads_to_the_chooser(client_of, ada):
    memory, match_it = (
        MemoryTab(client_of(ada), "cards=dice"),
        MatchItTab(client_of(ada), "deck=full"),
    )
    CardSet.objects.filter(slug="dice").delete()
    Deck.objects.filter(slug="full").update(audience=Audience.NOBODY)
    for tab, answer in ((memory, memory.flip(0)), (match_it, match_it.do("draw"))):
        assert "ikke her lenger" in words(tab.client.get(answer["HX-Redirect"]))
    assert "adressen" not in words(memory.client.get("/memory/?cards=dice")).partition("Ada")[2]


def test_a_child_is_told_when_a_classmate_has_moved(client_of, ada, emil, outsider):
    (tab := MemoryTab(join(client_of(ada), emil), f"opponent={emil.pk}")).flip(0)
    roster.change(emil, school_class=outsider.school_class)
    assert "byttet klasse" in words(tab.client.get(tab.flip(1)["HX-Redirect"]))
    assert "Fortsett" not in words(tab.client.get("/"))


def test_the_trophy_of_a_set_that_is_gone_leads_to_another_leaderboard(client_of, ada):
    ResultFactory(player=ada, card_set="shapes")
    CardSet.objects.filter(slug="dice").delete()
    page = words(client_of(ada).get("/leaderboard/?grid=3x4&cards=dice"))
    assert ("ikke her lenger" in page, "Emoji / Former" in page) == (True, True)
    CardSet.objects.update(audience=Audience.NOBODY)
    assert "ikke her lenger" in words(client_of(ada).get("/leaderboard/"))


def test_a_set_with_a_missing_upload_can_be_exported_and_mended(client_of, admin):
    card_set, client = make_photo_set(), client_of(admin)
    Upload.objects.filter(name=card_set.pairs[0].first.value).delete()
    exported = client.get(f"{card_set.get_absolute_url()}export/").getvalue()
    reading.read(found := Findings(), [File(io.BytesIO(exported), "x.vriogvend")])
    assert [pair.first.kind for pair in found.pairs] == ["text", *["picture"] * 5]

    form = Form(client, card_set.get_absolute_url())
    assert form.page.text.count("Bildet eller lyden mangler") == 1
    assert "Velg filen på nytt" in Form(client, f"{form.address}pairs/1/").send().text
    assert "mangler" not in form.send(remove__1="on").text
    assert len(listed(card_set)) == 5


def test_more_files_than_django_takes_are_called_too_many(client_of, admin):
    files = [io.BytesIO(b"x") for _ in range(501)]
    answer = client_of(admin).post("/admin/sets/new/", {"files": files})
    assert (answer.status_code, "inntil 200 filer" in words(answer)) == (413, True)
