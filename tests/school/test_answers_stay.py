"""What pupils answered stays with what was asked, whatever becomes of the set."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet, PastCards
from cards.pairs import Pair
from games.find.settings import FindSettings
from pages.teacher.reports.class_map import ClassMap
from records.learning import deleted_sets, paths, store
from tests.cards.editor import Form
from tests.factories import ResultFactory, make_card_set
from tests.live.tables import seat
from tests.municipality import make_group, staff_at
from tests.school.test_map import cell, plays
from tests.tabs import words
from tests.tasks import give_round

WORDS = {"katt": "cat", "hund": "dog", "ku": "cow", "sau": "sheep", "gris": "pig", "and": "duck"}
IN_PLAY = FindSettings("ord")


@pytest.fixture
def shared(other_teacher, school_class):
    other_teacher.posts.get_or_create(school=school_class.school)
    card_set = CardSet(
        names={"nb": "Ord"}, owner=other_teacher, audience=Audience.SCHOOL, is_shared_by_owner=True
    )
    pairs = [Pair(Face.typed(x), Face.typed(y), fixed_id=x) for x, y in WORDS.items()]
    card_set.set_pairs([pairs[0].edited(alike=("hund",)), *pairs[1:]])
    card_set.save()
    return card_set


@pytest.fixture
def edit(client_of, other_teacher, shared):
    return lambda **sent: Form(client_of(other_teacher), shared.get_absolute_url()).send(**sent)


def answers_page(client, pupil, item):
    return words(client.get(f"/teacher/pupils/{pupil.pk}/answers/?cards=ord&item={item}"))


def test_nobody_knows_a_word_that_was_typed_over_another(edit, client_of, teacher, ada):
    plays(ada, settings=IN_PLAY)
    edit(first__1="elefant", second__1="elephant")
    kari, elephant = client_of(teacher), CardSet.objects.get(slug="ord").pairs[0].id
    page = kari.get(f"/teacher/classes/{ada.school_class_id}/")
    assert [cell(page, ada, item) for item in (elephant, "hund")] == ["ikke prøvd", "finner maken"]
    assert "var med før katt" in words(kari.get(f"/teacher/pupils/{ada.pk}/"))
    assert "Riktig" in answers_page(kari, ada, "katt")


def test_a_mix_up_goes_with_a_removed_pair(edit, client_of, ada):
    plays(ada, swaps=["katt", "hund"], settings=IN_PLAY, rounds=30)
    assert [x.items for x in store.knowledge_of(ada, "ord").mix_ups] == [("hund", "katt")]
    CardSet.objects.filter(slug="ord").update(path="letters", step=0)
    assert paths.step_for(ada, "letters").slug == "ord"
    assert client_of(ada).get("/memory/choose/").context["has_weak_items"]
    edit(remove__1="on")
    [row] = ClassMap(ada.school_class, "ord").rows
    assert [each.is_mixed_up for each in row.cells] == [False] * 5
    assert paths.step_for(ada, "letters").slug != "ord"
    assert not client_of(ada).get("/memory/choose/").context["has_weak_items"]


def test_the_page_that_deletes_says_who_uses_the_set(
    shared, client_of, teacher, other_teacher, ada, outsider
):
    def page():
        return words(client_of(other_teacher).get(f"{shared.get_absolute_url()}delete/"))

    assert "Ingen klasser har valgt" in page()
    plays(ada, settings=IN_PLAY, rounds=1)
    client_of(teacher).post(f"/teacher/classes/{ada.school_class_id}/items/", {"cards": "ord"})
    shared.classes.add(outsider.school_class)
    assert "2A · kari · har spilt dem · har en oppgave med dem 3B" in page()


def test_the_page_that_deletes_tells_of_a_table(shared, client_of, other_teacher, ada, emil):
    seat([ada, emil], kind="memory", query="cards=ord&grid=3x4")
    page = client_of(other_teacher).get(f"{shared.get_absolute_url()}delete/")
    assert "2A · kari · har et bord med dem" in words(page)


def test_classes_at_other_schools_are_only_counted(shared, far, client_of, other_teacher):
    shared.set_audience(Audience.EVERYONE, is_by_owner=True)
    shared.lend_to(far.school_class)
    page = words(client_of(other_teacher).get(f"{shared.get_absolute_url()}delete/"))
    assert f"{far.school_class.school} · 1 klasse eller gruppe" in page
    assert far.school_class.name not in page


def test_a_deleted_set_keeps_its_map_and_its_answers(
    shared, client_of, teacher, other_teacher, ada
):
    plays(ada, lacks=["ku"], settings=IN_PLAY)
    kari = client_of(teacher)
    before = answers_page(kari, ada, "ku")
    client_of(other_teacher).post(f"{shared.get_absolute_url()}delete/")
    assert not CardSet.objects.filter(slug="ord").exists()
    page = kari.get(f"/teacher/classes/{ada.school_class_id}/")
    assert [cell(page, ada, item) for item in ("katt", "ku")] == ["finner maken", "trenger øving"]
    assert ("Kortsettet er slettet" in page.text, 'name="items"' in page.text) == (True, False)
    assert answers_page(kari, ada, "ku") == re.sub("Din egen vurdering.*ikke ennå ", "", before)
    assert "Øver på ku" in words(kari.get(f"/teacher/pupils/{ada.pk}/"))


def test_a_deleted_sets_words_are_kept_only_while_somebody_has_answers_in_it(ada):
    ResultFactory(player=ada, card_set="fisk", observations={store.ANSWERS: []}, is_struck=True)
    for slug in ("fisk", "fugl"):
        make_card_set(slug).delete()
    assert not deleted_sets.unanswered(timezone.now()).exists()
    deleted_sets.unanswered(timezone.now() + timedelta(days=31)).delete()
    assert [each.slug for each in PastCards.objects.all()] == ["fisk"]


def test_the_map_of_a_withdrawn_set_shows_only_what_was_asked(edit, client_of, teacher, ada):
    plays(ada, lacks=["ku"], settings=IN_PLAY)
    kari, at = client_of(teacher), f"/teacher/classes/{ada.school_class_id}/"
    kari.post(f"{at}items/", {"cards": "ord", "items": "ku", "pupils": ada.pk})
    assert "Spillet venter" in words(kari.get(at))
    edit(audience=Audience.NOBODY, paste="Ola Nordmann = 3B")
    page = kari.get(at)
    assert cell(page, ada, "ku") == "trenger øving"
    assert "Klassen har ikke dette kortsettet nå" in words(page)
    for untrue in ("Ola Nordmann", "Spillet venter", "Skriv ut kort", "trenger flere runder"):
        assert untrue not in words(page)


def test_a_set_that_the_class_has_unticked_can_still_be_printed(shared, client_of, teacher, ada):
    plays(ada, lacks=["ku"], settings=IN_PLAY)
    CardSet.objects.get(slug="letters").classes.add(ada.school_class)
    page = words(client_of(teacher).get(f"/teacher/classes/{ada.school_class_id}/"))
    assert ("Skriv ut kort" in page, "Gi som spill" in page) == (True, False)


def test_the_page_that_deletes_tells_of_a_schools_recordings(shared, client_of, other_teacher):
    shared.recordings.create(school=shared.school, language="ti", word="ku", sound="x.mp3")
    page = words(client_of(other_teacher).get(f"{shared.get_absolute_url()}delete/"))
    assert "Opptak som er gjort for en hel skole, blir også slettet" in page


def test_a_sets_owner_is_not_told_the_name_of_a_colleagues_group(client_of, ada):
    owner = staff_at(school := ada.school_class.school)
    cards = make_card_set(
        audience=Audience.SCHOOL, school=school, owner=owner, is_shared_by_owner=True
    )
    give_round(make_group(ada, name="Dysleksi"), [ada], "find", "cards=dyr")
    page = words(client_of(owner).get(f"/admin/sets/{cards.pk}/delete/"))
    assert "En gruppe · " in page
    assert "Dysleksi" not in page
