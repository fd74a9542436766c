"""The plan, when colleagues change what its tasks depend on."""

import threading

import pytest
from django.db import connection

from cards.access import Audience
from cards.models import CardSet
from games.matchit.models import Deck
from school.models import Task
from school.tasks import giving
from tests.cards.editor import Form
from tests.factories import make_card_set
from tests.municipality import make_group, make_substitute
from tests.school.test_plan import give, kari, plan  # noqa: F401 (a fixture)
from tests.tabs import words


@pytest.fixture
def laptop(request, db):
    return request.getfixturevalue("kari")


def acting_in(group, client_of):
    client = client_of(group.teachers.get())
    client.at = f"/teacher/classes/{group.pk}/"
    return client


@pytest.mark.parametrize("way", ["withdrawn", "unticked", "deleted"])
@pytest.mark.parametrize("cards", ["cardset:dyr", "find:dyr", "deck:full"])
def test_every_page_lives_when_a_tasks_cards_go(laptop, client_of, ada, clock, way, cards):
    own = make_card_set()
    model, used = (Deck, Deck.objects.get(slug="full")) if "deck" in cards else (CardSet, own)
    give(laptop, cards)
    give(laptop, cards, when="home", due="2026-03-05")
    assert Task.objects.count() == 2
    if way == "withdrawn":
        used.set_audience(Audience.NOBODY)
    elif way == "unticked":
        model.objects.exclude(pk=used.pk).first().classes.add(ada.school_class)
    else:
        used.delete()

    assert plan(laptop).count("Klassen kan ikke lenger spille") == 2
    assert "Lekse for" not in words(laptop.get(f"{laptop.at}plan/slips/"))
    edits = [f"todays-game/{task.pk}/" for task in Task.objects.all()]
    for page in ["", "lesson/", "plan/?week=2026-03-09", *edits]:
        assert laptop.get(laptop.at + page).status_code == 200
    assert laptop.post(f"{laptop.at}plan/copy/", follow=True).status_code == 200
    for page in ("/", "/home/"):
        assert client_of(ada).get(page).status_code == 200


def test_a_task_that_a_colleague_has_given_elsewhere_is_given_here_too(
    laptop, client_of, ada, emil
):
    helper = acting_in(make_group(ada, emil), client_of)
    for one, other, cards in [(helper, laptop, "cardset:dice"), (laptop, helper, "cardset:emoji")]:
        give(one, cards)
        assert "Fjern" in give(other, cards)
    assert Task.objects.count() == 4


def test_no_group_is_named_to_another_groups_teacher(laptop, client_of, ada, emil):
    dyslexia = make_group(ada, name="Dysleksi")
    give(acting_in(dyslexia, client_of))
    give(laptop, "cardset:emoji", who=dyslexia.pk)
    helper = acting_in(make_group(ada, emil), client_of)
    for page in ("", "plan/", "lesson/", "members/", "todays-game/", "seating/", "results.csv"):
        assert b"Dysleksi" not in helper.get(helper.at + page).getvalue()
    assert "Dysleksi" not in helper.get(f"/teacher/pupils/{ada.pk}/").text
    assert "Fra en annen lærer" in plan(helper)
    substitute = client_of(make_substitute(ada.school_class).user)
    assert "Dysleksi" not in substitute.get(f"{laptop.at}lesson/").text
    assert plan(laptop).count("Dysleksi") == 2


def test_an_edit_does_not_undo_a_removal_that_comes_meanwhile(
    transactional_db, laptop, client_of, teacher, monkeypatch
):
    give(laptop)
    task, colleague = Task.objects.get(), client_of(teacher)
    form = Form(laptop, f"{laptop.at}todays-game/{task.pk}/")

    def remove():
        colleague.post(f"{laptop.at}todays-game/{task.pk}/end/")
        connection.close()

    removal, save = threading.Thread(target=remove), giving.save_for

    def save_after_the_colleague_has_tried(*arguments):
        removal.start()
        removal.join(0.5)  # It waits for the edit's lock.
        save(*arguments)

    monkeypatch.setattr(giving, "save_for", save_after_the_colleague_has_tried)
    form.send(amount=3)
    removal.join()
    task.refresh_from_db()
    assert (task.amount, task.removed_at is None) == (3, False)
