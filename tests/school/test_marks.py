"""The teacher's own marks, and a new check-up. The clock starts on Monday 2 March 2026."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from games.models import Game
from pages.teacher.marks.one_by_one import cards_for
from records.learning import deleted_sets, paths, store
from records.learning.answers import Way
from records.learning.knowledge import Status
from records.models import CheckUpOrder, ItemMark
from tests.municipality import staff_at
from tests.school import test_past_weeks
from tests.school.test_map import plays
from tests.school.test_past_weeks import WEEK_1, figures
from tests.school.test_plan import give
from tests.tabs import FindTab, words

kari = test_past_weeks.kari
SOUNDS = "letter-sounds"


def tap(client, pupil, item, mark="right", cards="letters", **more):
    values = {"cards": cards, "item": item, "mark": mark, **more}
    return client.post(f"/teacher/pupils/{pupil.pk}/marks/tap/", values)


def status(pupil, item, cards="letters", way=Way.OWN):
    return store.knowledge_of(pupil, cards, way).status(item)


def cell_page(client, pupil, item, cards="letters"):
    return client.get(f"/teacher/pupils/{pupil.pk}/answers/?cards={cards}&item={item}")


@pytest.fixture
def own_set(teacher, school_class):
    pairs = [Pair(Face.typed(word), fixed_id=word) for word in ("hund", "katt", "mus", "rev")]
    card_set = CardSet(slug="ord", names={"nb": "Ord"}, owner=teacher, school=school_class.school)
    card_set.audience = Audience.OWN_CLASSES
    card_set.set_pairs(pairs)
    card_set.save()
    return card_set


def test_a_tap_is_stored_as_hers_and_can_be_sent_again_changed_or_taken_back(kari, ada, teacher):
    for mark, expected in [
        ("right", Status.KNOWN),
        ("right", Status.KNOWN),
        ("wrong", Status.NEEDS_PRACTICE),
    ]:
        assert tap(kari, ada, "s", mark).status_code == 204
        assert (status(ada, "s"), ItemMark.objects.get().teacher) == (expected, teacher)
    for _repeat in range(2):
        assert tap(kari, ada, "s", "none").status_code == 204
        assert status(ada, "s") == Status.NOT_TRIED


@pytest.mark.parametrize("fault", [{"mark": "yes"}, {"way": "felt"}, {"item": "S!"}, {"cards": ""}])
def test_a_malformed_tap_stores_nothing(kari, ada, fault):
    assert tap(kari, ada, **{"item": "s", **fault}).status_code == 400
    assert not ItemMark.objects.exists()


def test_the_page_goes_on_from_todays_marks_to_a_child_who_has_none(kari, ada, emil):
    tap(kari, ada, "s", "wrong", SOUNDS)
    page = kari.get(f"{kari.at}one-by-one/?pupil={ada.pk}")
    marks = re.findall(r'data-mark="(\w+)"', page.text)
    assert marks == ["wrong", *["none"] * 28]
    assert "Neste barn: Emil" in words(page)
    assert "Neste barn" not in words(kari.get(f"{kari.at}one-by-one/?pupil={emil.pk}"))
    assert "Ada 1 sjekket i dag Emil" in words(kari.get(f"{kari.at}one-by-one/"))


def test_a_pupil_of_another_class_is_not_shown(kari, outsider):
    page = words(kari.get(f"{kari.at}one-by-one/?pupil={outsider.pk}"))
    assert "Hvem sitter du med?" in page
    assert str(outsider) not in page


def test_the_child_is_shown_what_the_game_would_say_aloud(ada):
    def shown(slug, way=Way.OWN):
        return [x.face.value for x in cards_for(ada, CardSet.objects.get(slug=slug), way)]

    ada.school_class.letter_order, ada.school_class.letter_marks = "mab", {"2020-08-17": 2}
    assert shown(SOUNDS)[:3] == ["m", "a", "s"]
    assert "☀️" in shown(SOUNDS, Way.SEEN)
    numerals = [f"numeral-{number}" for number in range(11)]
    assert sorted(shown("numbers-0-10", Way.HEARD)) == sorted(numerals)
    assert shown("numbers-0-10", Way.HEARD) not in (numerals, [*numerals[1:], numerals[0]])


def test_a_card_that_has_left_its_set_is_refused_and_its_marks_stay(kari, ada, own_set):
    assert tap(kari, ada, "hund", cards="ord").status_code == 204
    own_set.set_pairs(own_set.pairs[:3])
    own_set.save()
    refusal = tap(kari, ada, "rev", cards="ord")
    assert (refusal.status_code, "ble ikke lagret" in refusal.text) == (410, True)
    own_set.delete()
    assert tap(kari, ada, "katt", cards="ord").status_code == 410
    assert not deleted_sets.unanswered(timezone.now() + timedelta(days=99))
    page = cell_page(kari, ada, "hund", "ord")
    assert "Angre" in words(page)
    assert 'value="wrong"' not in page.text


def test_a_set_that_the_class_cannot_have_is_neither_shown_nor_marked(kari, ada, own_set, far):
    CardSet.objects.filter(slug="ord").update(owner=far.admin, school=far.school)
    assert tap(kari, ada, "hund", cards="ord").status_code == 410
    for address in ("one-by-one/?", f"one-by-one/?pupil={ada.pk}&", "check-up/?"):
        page = kari.get(f"{kari.at}{address}cards=ord", follow=True)
        assert "Klassen har ikke" in words(page)
        assert "hund" not in page.text


def test_one_cell_is_corrected_and_an_old_page_takes_back_no_newer_mark(kari, ada):
    plays(ada, lacks="g")
    at, cell = f"/teacher/pupils/{ada.pk}/marks/", {"cards": "letters", "item": "g"}
    kari.post(at, cell | {"mark": "wrong"})
    first = ItemMark.objects.get().pk
    page = kari.post(at, cell | {"mark": "right"}, follow=True)
    assert "02.03.2026: Kan det (kari)" in words(page).replace("( ", "(").replace(" )", ")")
    page = kari.post(f"{at}take-back/", cell | {"mark": first}, follow=True)
    assert ("allerede" in words(page), status(ada, "g")) == (True, Status.KNOWN)
    kari.post(f"{at}take-back/", cell | {"mark": ItemMark.objects.get().pk})
    assert status(ada, "g") == Status.NEEDS_PRACTICE


def test_a_teacher_at_another_school_is_not_named(kari, ada, far):
    tap(kari, ada, "s")
    colleague = staff_at(ada.school_class.school)
    for teacher, is_named in [(colleague, True), (far.admin, False)]:
        ItemMark.objects.update(teacher=teacher)
        assert (str(teacher) in cell_page(kari, ada, "s").text) == is_named


def test_marks_finish_a_task_and_a_mistaken_one_opens_it_again(kari, ada):
    give(kari, "find:letters", typed="b d", goal="known")
    for item, mark, is_done in [
        ("b", "right", False),
        ("d", "right", True),
        ("d", "wrong", False),
        ("d", "right", True),
        ("s", "right", True),
        ("s", "none", True),
        ("b", "none", False),
    ]:
        tap(kari, ada, item, mark)
        assert ("Ferdig: Ada" in figures(kari)[0]) == is_done, (item, mark)


def test_marks_of_sounds_finish_a_task_in_a_silent_room_too(kari, ada):
    give(kari, f"find:{SOUNDS}", typed="s l", goal="known")
    kari.post(f"{kari.at}silence/", {"silence": "on"})
    ada.refresh_from_db()
    assert not ada.can_hear
    for item in "sl":
        tap(kari, ada, item, cards=SOUNDS)
    assert "Ferdig: Ada" in figures(kari)[0]


def test_a_later_mark_leaves_a_finish_and_a_past_week_as_they_were(kari, ada):
    give(kari, "find:letters", typed="b d", goal="known")
    for item in "bd":
        tap(kari, ada, item)
    kari.wait(days=1)
    tap(kari, ada, "b", "wrong")
    kari.wait(days=7)
    values = {"cards": "letters", "item": "d", "mark": ItemMark.objects.get(item="d").pk}
    kari.post(f"/teacher/pupils/{ada.pk}/marks/take-back/", values)
    assert "Ferdig: Ada" in figures(kari, WEEK_1)[0]


def test_a_new_check_up_brings_a_child_back_to_the_step(kari, ada, emil):
    for item in CardSet.objects.get(slug=SOUNDS).items:
        tap(kari, ada, item, cards=SOUNDS)
    assert paths.step_for(ada, "letters").slug != SOUNDS
    assert "Gi 2A ny sjekkrunde" in words(kari.get(address := f"{kari.at}check-up/?cards={SOUNDS}"))
    assert not CheckUpOrder.objects.exists()
    assert "2A får ny sjekkrunde" in words(kari.post(address, follow=True))
    assert paths.step_for(ada, "letters").slug == SOUNDS
    assert status(ada, "s", SOUNDS) == Status.KNOWN


def test_a_round_under_way_stays_practice_and_the_next_is_a_check_up(kari, client_of, ada):
    for item in "bdgk":
        tap(kari, ada, item)
    tab = FindTab(client_of(ada), query := "cards=letters&items=b,d,g,k")
    tab.answer(tab.right)
    before = Game.objects.values("state", "version").get()
    kari.post(f"/teacher/pupils/{ada.pk}/check-up/", {"cards": "letters"})
    assert Game.objects.values("state", "version").get() == before
    tab.play_round()
    FindTab(client_of(ada), query).play_round()
    rounds = [store.answers_in(each) for each in store.with_answers(ada)]
    assert [any(x.in_check_up for x in each) for each in rounds] == [False, True]
