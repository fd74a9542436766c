"""What happened stays as it happened. The clock starts on Monday 2 March 2026."""

import re
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cards.access import Audience
from cards.models import CardSet
from common.names import Name
from players import roster
from players.models import User
from school.models import Effort, Task
from tests.cards.editor import Form
from tests.factories import ResultFactory, make_card_set
from tests.municipality import make_group
from tests.school.test_homework import scan
from tests.school.test_map import plays
from tests.school.test_plan import day, give, next_of, plan
from tests.tabs import FindTab, MemoryTab, words

WEEK_1, WEEK_2 = "2026-03-02", "2026-03-09"


@pytest.fixture
def kari(clock, client_of, teacher, ada, emil):
    def wait(**time):
        clock.shift(timedelta(**time))
        client.force_login(teacher)

    client = client_of(teacher)
    client.at, client.wait = f"/teacher/classes/{ada.school_class_id}/", wait
    return client


def figures(kari, week=""):
    """Each task's count, with who stands where."""
    found = re.findall(
        r"<details>.*?</details>", kari.get(f"{kari.at}plan/?week={week}").text, re.S
    )
    return [words(SimpleNamespace(text=each)) for each in found if "<progress" in each]


def finish(*pupils):
    return [ResultFactory(player=pupil, card_set="dice") for pupil in pupils]


def edit(kari, **values):
    return Form(kari, f"{kari.at}todays-game/{Task.objects.get().pk}/").send(**values)


def move(pupil, school_class):
    pupil.school_class = school_class
    roster.save(pupil)


CHANGES = {
    "swap the members": lambda x: roster.change_group(x.group, [x.outsider], [x.ada, x.emil]),
    "delete the group": lambda x: x.group.delete(),
    "move a pupil in": lambda x: move(x.outsider, x.ada.school_class),
    "add a pupil": lambda x: roster.add_all(x.ada.school_class, [Name("Nora", "")]),
    "hide the cards": lambda x: CardSet.objects.filter(slug="dice").update(
        audience=Audience.NOBODY
    ),
    "remove the task": lambda x: x.kari.post(f"{x.kari.at}todays-game/{x.task.pk}/end/"),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("giver", ["class", "class, to a group", "group"])
def test_no_change_reaches_a_past_week(kari, teacher, ada, emil, outsider, giver, change):
    group, in_class = make_group(ada, emil, teacher=teacher), kari.at
    kari.at = f"/teacher/classes/{group.pk}/" if giver == "group" else in_class
    give(kari, who=group.pk if giver == "class, to a group" else "all")
    kari.at, task = in_class, Task.objects.get()
    finish(ada, emil)
    kari.wait(days=7)
    CHANGES[change](SimpleNamespace(**locals()))
    assert figures(kari, WEEK_1) == ["2 av 2 har gjort det Ferdig: Ada, Emil"]


def test_a_child_who_has_moved_still_counts_but_is_named_only_to_their_own_teachers(
    kari, teacher, ada, emil, outsider
):
    give(kari)
    finish(ada)
    kari.wait(days=7)
    move(ada, outsider.school_class)
    assert figures(kari, WEEK_1) == [
        "1 av 2 har gjort det Ferdig: En tidligere elev Ikke begynt: Emil"
    ]
    outsider.school_class.teachers.add(teacher)
    assert figures(kari, WEEK_1) == ["1 av 2 har gjort det Ferdig: Ada Ikke begynt: Emil"]


def test_one_who_leaves_a_group_in_midweek_keeps_what_they_did(kari, ada, emil):
    give(kari, who=(group := make_group(ada, emil)).pk)
    finish(ada)
    roster.change_group(group, [], [ada, emil])
    assert figures(kari) == ["1 av 1 har gjort det Ferdig: Ada"]
    roster.change_group(group, [ada, emil], [])
    assert figures(kari) == ["1 av 2 har gjort det Ferdig: Ada Ikke begynt: Emil"]


def test_one_who_is_taken_off_a_begun_task_is_not_still_at_it(kari, ada, emil):
    give(kari, who=(group := make_group(ada, emil)).pk, amount=2)
    finish(ada)
    roster.change_group(group, [], [ada])
    told = "Ikke begynt: Emil Har ikke oppgaven lenger: Ada"
    assert figures(kari) == [f"0 av 2 har gjort det {told}"]
    assert told in words(kari.get(f"{kari.at}lesson/"))


def test_a_newcomer_gets_what_is_left_of_the_week(kari, ada, outsider):
    give(kari, "cardset:shapes", when="days", weekdays=[0])
    give(kari)
    kari.wait(days=2)
    move(outsider, ada.school_class)
    assert [each[:6] for each in figures(kari)] == ["0 av 2", "0 av 3"]
    assert next_of(outsider) == "dice"


def test_adding_a_letter_takes_nothing_from_those_who_had_finished(kari, client_of, ada, emil):
    give(kari, "find:letters", typed="s i l", amount=1)
    FindTab(client_of(ada), day(ada).next.task.query).play_round()
    begun_before = FindTab(client_of(emil), day(emil).next.task.query)
    begun_before.answer(begun_before.right)
    edit(kari, typed="s i l o")
    assert Task.objects.get().items == [*"ilos"]
    assert "Ferdig: Ada Ikke begynt: Emil" in figures(kari)[0]
    begun_before.play_round()
    assert "Ferdig: Ada, Emil" in figures(kari)[0]


def test_three_rounds_do_not_finish_two_homeworks_of_three(kari, ada):
    give(kari, when="home", due="2026-03-13", amount=3)
    give(kari, when="home", due="2026-03-06", amount=3)
    for _round in range(3):
        MemoryTab(scan(ada), "cards=dice").finish()
    kari.wait(days=7)
    assert [each[:6] for each in figures(kari, WEEK_1)] == ["0 av 2", "1 av 2"]
    assert figures(kari, WEEK_2) == ["0 av 2 har gjort det Ikke begynt: Ada, Emil"]


def test_homework_that_runs_into_next_week_is_copied_and_the_first_due_gets_the_round(kari, ada):
    give(kari, when="home", due=WEEK_2)
    assert "1 oppgave ble kopiert" in words(kari.post(f"{kari.at}plan/copy/", follow=True))
    kari.wait(days=7)
    MemoryTab(scan(ada), "cards=dice").finish()
    assert [each[:6] for each in figures(kari, WEEK_2)] == ["1 av 2", "0 av 2"]
    assert [each[:6] for each in figures(kari, WEEK_1)] == ["0 av 2"]


def test_a_slip_in_the_next_week_does_not_undo_knowing_it(kari, ada):
    give(kari, "find:letters", typed="b d g k q s", goal="known")
    kari.wait(hours=2)
    plays(ada, rounds=8)
    [before] = figures(kari)
    assert "Ferdig: Ada" in before
    kari.wait(days=7)
    plays(ada, lacks="bdgkqs")
    assert figures(kari, WEEK_1) == [before]


def test_knowing_it_on_wednesday_does_not_count_for_monday(kari, ada):
    give(kari, "find:letters", typed="b d g k q s", goal="known", when="days", weekdays=[0, 2])
    kari.wait(days=2)
    plays(ada, rounds=8)
    assert "mandag (0) · onsdag (1) 1 av 2" in plan(kari)


def test_a_child_who_guesses_is_let_off_but_done_on_no_page(kari, emil):
    give(kari, "find:letters", typed="b d g k q s", goal="known")
    kari.wait(hours=2)
    plays(emil, lacks="bdgkqs", rounds=8)
    lesson = words(kari.get(f"{kari.at}lesson/"))
    assert "Nok for i dag: Emil" in lesson
    assert "Ferdig: Emil" not in lesson + plan(kari)


def test_nor_does_another_task_give_that_child_the_lesson_pages_star(kari, client_of, emil):
    give(kari, "cardset:dice", amount=1)
    MemoryTab(client_of(emil), Task.objects.get().query).finish()
    assert "Emil Dagens oppgaver: Ferdig" in words(kari.get(f"{kari.at}lesson/"))
    give(kari, "find:letters", typed="b d g k q s", goal="known")
    kari.wait(hours=1)
    plays(emil, lacks="bdgkqs", rounds=8)
    lesson = words(kari.get(f"{kari.at}lesson/"))
    assert "Nok for i dag: Emil" in lesson
    assert "Emil Dagens oppgaver: Ferdig" not in lesson


@pytest.mark.parametrize("days", [5, 6])
def test_a_plan_made_in_the_weekend_is_for_the_coming_week(kari, ada, days):
    kari.wait(days=days)
    give(kari)
    assert (len(figures(kari, WEEK_1)), len(figures(kari, WEEK_2))) == (0, 1)
    assert "1 oppgave ble kopiert til uke 12" in words(
        kari.post(f"{kari.at}plan/copy/", follow=True)
    )


def test_a_task_given_from_the_ending_week_on_saturday_leads_to_its_own_week(kari):
    kari.wait(days=5)
    assert "0 av 2 har gjort det" in give(kari, week=WEEK_1)


def test_copying_an_empty_week_says_why_nothing_came(kari):
    assert "ingen egne oppgaver" in words(kari.post(f"{kari.at}plan/copy/", follow=True))


def test_only_a_strike_takes_a_finish_back(kari, ada):
    give(kari)
    [result] = finish(ada)
    kari.wait(days=7)
    address = f"/teacher/pupils/{ada.pk}/results/{result.pk}/strike/"
    kari.post(address)
    assert figures(kari, WEEK_1) == ["0 av 2 har gjort det Ikke begynt: Ada, Emil"]
    kari.post(address, {"undo": ""})
    assert figures(kari, WEEK_1) == ["1 av 2 har gjort det Ferdig: Ada Ikke begynt: Emil"]


def test_a_strike_that_is_undone_counts_with_the_rounds_played_meanwhile(kari, ada):
    give(kari, amount=2)
    [first] = finish(ada)
    kari.post(address := f"/teacher/pupils/{ada.pk}/results/{first.pk}/strike/")
    finish(ada)
    assert next_of(ada) == "dice"
    kari.post(address, {"undo": ""})
    assert next_of(ada) is None


def test_a_week_that_is_over_cannot_be_edited(kari):
    give(kari)
    form = Form(kari, f"{kari.at}todays-game/{Task.objects.get().pk}/")
    kari.wait(days=7)
    assert "Den uka er over" in words(form.send(amount=5))
    assert Task.objects.get().amount == 1


def test_a_renamed_set_has_its_new_name_in_the_plan(kari):
    make_card_set()
    give(kari, "cardset:dyr")
    CardSet.objects.filter(slug="dyr").update(names={"nb": "Husdyr"})
    assert "Memory, Husdyr" in plan(kari)
    edit_page = f"{kari.at}todays-game/{Task.objects.get().pk}/"
    assert "kan ikke lenger" not in words(kari.get(edit_page))
    CardSet.objects.get(slug="dyr").delete()
    assert "Memory, Husdyr" in plan(kari)
    assert "Husdyr : Klassen kan ikke lenger spille dette" in words(kari.get(edit_page))


def test_removed_tasks_can_be_told_apart(kari):
    for values in ({"typed": "s"}, {"typed": "i"}, {"typed": "i", "amount": 2}):
        give(kari, "find:letters", **values)
    for task in Task.objects.all():
        kari.post(f"{kari.at}todays-game/{task.pk}/end/")
    assert len({*re.findall("Finn maken, .*? Angre", plan(kari))}) == 3


@pytest.mark.parametrize("game", ["cardset", "find"])
def test_a_task_can_be_finished_after_one_of_its_pairs_is_removed(kari, client_of, ada, game):
    cards = make_card_set(pairs=7)
    picked = [pair.id for pair in cards.pairs[:6]]
    give(kari, f"{game}:dyr", items=picked, amount=1)
    cards.set_pairs(cards.pairs[1:])
    cards.save()
    query = day(ada).next.task.query
    if game == "find":
        FindTab(client_of(ada), query).play_round(lambda tab: 0)
    else:
        MemoryTab(client_of(ada), query).finish()
    assert "Ferdig: Ada" in plan(kari)


def test_a_mix_up_with_a_removed_pair_does_not_keep_a_child_from_finishing(kari, ada):
    kari.wait(hours=2)
    plays(ada, swaps="bd", days_ago=1)
    give(kari, "find:letters", typed="b d g k q s", goal="known")
    assert next_of(ada) == "letters"
    letters = CardSet.objects.get(slug="letters")
    letters.set_pairs(pair for pair in letters.pairs if pair.id != "d")
    letters.save()
    kari.wait(hours=2)
    plays(ada, rounds=6)
    assert "Ferdig: Ada" in plan(kari)


def test_a_new_task_changes_what_an_open_front_page_is_told(kari, client_of, ada):
    tablet = client_of(ada)
    [shown] = re.findall(r'data-day="(\d+)"', tablet.get("/").text)
    assert tablet.get("/day/pulse/").text == shown
    give(kari)
    assert tablet.get("/day/pulse/").text != shown


def test_the_upgrade_stores_the_weeks_as_release_1_1_0_worked_them_out(kari, ada, emil):
    give(kari, amount=2)
    give(kari, "cardset:shapes", who="chosen", pupils=emil.pk, when="days", weekdays=[0, 1])
    finish(ada, ada, emil)
    ResultFactory(player=emil, card_set="dice", is_struck=True)
    ResultFactory(player=emil, card_set="shapes")
    kari.wait(days=7)
    Effort.objects.all().delete()
    migration = import_module("school.migrations.0010_store_past_weeks")
    migration.store_past_weeks(apps, SimpleNamespace(connection=connection))
    assert figures(kari, WEEK_1) == [
        "1 av 2 har gjort det Ferdig: Ada Begynt: Emil",
        "0 av 1 har gjort det Begynt: Emil",
    ]
    assert "mandag (1) · tirsdag (0)" in plan(kari, WEEK_1)


def test_queries_do_not_grow_with_groups_tasks_or_history(kari, teacher, client_of, ada, emil):
    def grow(count):
        for _each in range(count):
            number = Task.objects.count()
            group = make_group(ada, emil, teacher=teacher, name=f"Gruppe {number}")
            at_group = client_of(teacher)
            at_group.at = f"/teacher/classes/{group.pk}/"
            give(at_group, "find:letters", amount=30)
            give(kari, "cardset:dice", who=group.pk, amount=number % 29 + 2)
            plays(ada, rounds=1, days_ago=number + 1)
            finish(ada)

    def queries_of(action):
        with CaptureQueriesContext(connection) as made:
            action()
        return len(made)

    def measure():
        counts = {
            x: queries_of(lambda x=x: kari.get(kari.at + x)) for x in ("", "lesson/", "plan/")
        }
        tab = FindTab(client_of(User.objects.get(pk=ada.pk)), "cards=letters")
        taps = []
        while not taps or tab.game.status == "playing":
            taps.append(queries_of(lambda: tab.answer(tab.right)))
        return counts | {"first tap": taps[0], "last tap": taps[-1]}

    grow(2)
    measure()  # Fills what is cached.
    few = measure()
    grow(12)
    assert measure() == few
