"""A class's grade: how it is guessed, what it decides, and how it moves up."""

import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.http import QueryDict
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cards.models import CardSet
from games.matchit.models import Deck
from games.registry import GAMES
from pages.teacher.plan.task_form import TaskForm
from pages.teacher.reports.path_steps import steps_of
from players import grades, roster
from players.models import SchoolClass, User
from records.learning.paths import step_for
from tests.factories import make_card_set
from tests.tabs import FindTab

NAMES = {
    0: ["Marihøna", "Avdeling 2", "5-åringene", "Førskolegruppa", "Store 4-5 år", "Kull 2022"],
    1: ["1A", "1.-2. klasse", "Førsteklasse", "Klasse Blå", "2026/27 1B", "2020-kullet"],
    2: ["2. trinn", "Andre klasse", "Basisgruppe 2C", "26/27 2a"],
    3: ["3b", "Tredje trinn", "3. årstrinn"],
    4: ["4A", "7B", "10. trinn"],
}
FORM = {"language": "nb", "allows_pictures": "on", "allows_cards": "on"}


@pytest.mark.parametrize("grade", NAMES)
def test_the_grade_is_guessed_from_the_name(grade):
    assert {name: grades.guess(name, 2026) for name in NAMES[grade]} == dict.fromkeys(
        NAMES[grade], grade
    )


@pytest.fixture
def staff(client_of, teacher):
    return client_of(teacher)


@pytest.fixture
def make(staff):
    def make(name, grade=""):
        staff.post(reverse("new_class"), {"name": name, "grade": grade, "language": "nb"})
        return SchoolClass.objects.get(name=name)

    return make


def child_in(school_class):
    return User.objects.get(pk=roster.add(school_class, f"Barn{school_class.pupils.count()}").pk)


def settings_of(school_class):
    school_class.refresh_from_db()
    return {name for name in grades.defaults_for(0) if getattr(school_class, name)}


def move_up(staff, school_class, name):
    sent = {"name": name, "school_year": school_class.school_year + 1}
    staff.post(reverse("move_up", args=[school_class.pk]), sent)
    school_class.refresh_from_db()


def change(staff, school_class, **values):
    sent = FORM | dict.fromkeys(settings_of(school_class), "on")
    sent |= {"name": school_class.name, "grade": school_class.grade}
    sent |= {"teachers": school_class.teachers.get().pk} | values
    staff.post(reverse("class_settings", args=[school_class.pk]), sent)
    school_class.refresh_from_db()


def test_the_teachers_answer_beats_the_guess(make):
    assert settings_of(make("Marihøna")) == {"slow_turn_back", "animal_is_enough"}
    assert settings_of(third := make("Ugle", 3)) == {"shows_clock", "shows_leaderboards"}
    assert third.grade == 3


def test_a_class_that_a_command_makes_has_a_grade(db, tmp_path):
    (tmp_path / "list.txt").write_text("Ada Berg\nEmil Dal\n")
    call_command("import_pupils", tmp_path / "list.txt", "--class", "3b")
    assert SchoolClass.objects.get().grade == 3


def test_defaults_follow_the_grade_and_her_own_choices_stay(make, staff):
    school_class = make("Marihøna")
    change(staff, school_class, shows_clock="on")
    change(staff, school_class, shows_clock="")
    move_up(staff, school_class, "Marihøna")
    assert school_class.grade == 0
    move_up(staff, school_class, "1A")
    assert (school_class.grade, settings_of(school_class)) == (1, {"shows_leaderboards"})
    change(staff, school_class, grade=0)
    assert settings_of(school_class) == {"slow_turn_back", "animal_is_enough"}


def test_moving_up_stops_at_fourth_grade_and_gives_an_old_class_none(make, staff, school_class):
    third = make("3X")
    for name in ("4X", "5X"):
        move_up(staff, third, name)
        assert third.grade == 4
    move_up(staff, school_class, "3C")
    assert school_class.grade is None
    pupil = child_in(school_class)
    assert CardSet.objects.to_choose_among(pupil) == [*CardSet.objects.offered_to(pupil)]


@pytest.mark.parametrize("game", ["memory", "find"])
def test_a_kindergarten_child_chooses_among_at_most_eight(make, client_of, game):
    page = client_of(child_in(make("Marihøna"))).get(reverse(f"{game}:choose"))
    assert 4 <= len(re.findall(r'type="radio"\s+name="cards"', page.text)) <= 8


def test_the_grade_gives_the_deck_and_the_start_of_each_path(make):
    small, big = child_in(make("Marihøna")), child_in(make("4A"))
    assert [Deck.objects.default_for(each, "full") for each in (small, big)] == ["age-4", "full"]
    assert step_for(small, "numbers").slug == "numbers-1-5"
    assert all(4 in step_for(big, path).grades for path in ("letters", "numbers"))


def test_a_kindergarten_child_is_first_asked_about_numbers_and_not_letter_sounds(make):
    read = GAMES["find"].read_settings
    first = [read(QueryDict(), child_in(make(name))).cards for name in ("Marihøna", "1A", "4A")]
    assert first == ["path:numbers", "path:letters", "path:letters"]


@pytest.mark.parametrize(
    ("name", "cards"),
    [("Marihøna", "path:numbers"), ("1A", "letter-sounds"), ("4A", "short-words")],
)
def test_a_new_task_begins_with_cards_for_the_grade(make, name, cards):
    assert TaskForm(None, make(name)).initial["cards"] == f"find:{cards}"


def test_the_list_of_classes_asks_no_more_for_each_class(staff, make):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            staff.get("/teacher/")
        return len(asked)

    child_in(make("1A"))
    with_one = queries()
    child_in(make("1B"))
    assert queries() == with_one


def test_a_path_is_offered_to_a_grade_that_has_outgrown_its_first_step(make):
    hidden = TaskForm(None, make("4A")).for_other_grades
    assert "find:numbers-1-5" in hidden
    assert "find:path:numbers" not in hidden


def test_only_a_child_who_has_played_up_to_a_step_is_said_to_be_on_it(make, client_of):
    pupil = child_in(make("4A"))
    first = step_for(pupil, "numbers")
    FindTab(client_of(pupil), "cards=times-tables").play_round(lambda _tab: 0)
    assert steps_of([pupil], "numbers") == []
    FindTab(client_of(pupil), f"cards={first.slug}").play_round(lambda _tab: 0)
    assert steps_of([pupil], "numbers") == [(first, [pupil])]


@pytest.mark.parametrize(("name", "deck"), [("Marihøna", "age-4"), ("1A", "full")])
def test_tables_are_first_offered_the_deck_for_the_grade(make, staff, name, deck):
    school_class = child_in(make(name)).school_class
    page = staff.get(reverse("seat_class", args=[school_class.pk]))
    assert re.search(rf'value="deck:{deck}"[^>]*checked', page.text)


def test_other_sets_can_be_ticked_and_played_until_they_are_unticked(make, staff, client_of):
    school_class, own = make("4A"), make_card_set()
    pupil = child_in(school_class)

    def chooser():
        return CardSet.objects.to_choose_among(User.objects.get(pk=pupil.pk))

    def tick(card_sets):
        sent = {"card_sets": [x.pk for x in card_sets], "decks": Deck.objects.get(slug="full").pk}
        staff.post(reverse("class_cards", args=[school_class.pk]), sent)

    def status(address):
        return client_of(pupil).get(address).status_code

    shapes, first = CardSet.objects.get(slug="shapes"), chooser()
    assert own in first
    assert shapes not in first
    assert status("/memory/?cards=shapes") == 200
    tick([*first, shapes])
    assert {*chooser()} == {*first, shapes}
    tick(first)
    assert chooser() == first
    assert status("/memory/?cards=shapes") != 200
    assert status("/find/?cards=letter-sounds") == 200


def test_an_animal_is_enough_only_on_a_tablet_that_a_teacher_has_let_in(
    make, staff, client_of, teacher
):
    school_class = make("Marihøna")
    pupil = child_in(school_class)

    def gets_in(device):
        school_class.refresh_from_db()
        device.get(school_class.sign_in_path)
        device.post(reverse("animal_page", args=[school_class.code, pupil.animal]))
        return "_auth_user_id" in device.session

    tablet, lent = Client(), client_of(teacher)
    assert not gets_in(tablet)
    staff.post(reverse("open_lesson", args=[school_class.pk]), {"minutes": 5})
    assert gets_in(tablet)
    staff.post(reverse("open_lesson", args=[school_class.pk]))
    lent.post(reverse("lend_device", args=[school_class.pk]))
    assert [gets_in(tablet), gets_in(lent), gets_in(Client())] == [True, True, False]
    change(staff, school_class, animal_is_enough="")
    assert not gets_in(tablet)
    change(staff, school_class, animal_is_enough="on")
    staff.post(reverse("replace_code", args=[school_class.pk]))
    assert not gets_in(tablet)


def test_an_old_class_keeps_the_sets_chosen_for_it_when_it_gets_a_grade(staff, school_class, ada):
    school_class.cardset_set.set(CardSet.objects.filter(slug__in=["emoji", "shapes"]))
    change(staff, school_class, grade=4)
    chooser = CardSet.objects.to_choose_among(User.objects.get(pk=ada.pk))
    assert (school_class.grade, [each.slug for each in chooser]) == (4, ["emoji", "shapes"])
