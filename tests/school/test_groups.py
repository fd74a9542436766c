"""A group of Ada from 2A and a child from 3B, with a teacher who has neither class."""

import pytest

from cards.access import Audience
from cards.models import CardSet
from games.models import Game
from live import news, rooms
from live.fingerprints import class_fingerprints
from live.models import Room
from players import roster
from players.models import SchoolClass, User
from tests.cards.editor import Form
from tests.exports import everything_about
from tests.factories import ClassFactory, ResultFactory, make_card_set
from tests.municipality import make_group, make_substitute
from tests.school.test_map import plays
from tests.tabs import MemoryTab, words
from tests.tasks import ONE_ROUND, give_round, next_or_done


@pytest.fixture
def group(ada, emil, outsider, other_teacher):
    other_teacher.classes.add(ClassFactory(name="7C"))
    return make_group(ada, outsider, teacher=other_teacher)


@pytest.fixture
def helper(client_of, other_teacher):
    return client_of(other_teacher)


@pytest.fixture
def at(group):
    return f"/teacher/classes/{group.pk}/"


def test_only_a_classs_teacher_puts_its_pupils_in(
    client_of, helper, teacher, other_teacher, ada, emil
):
    new = {"name": "Lesing", "teachers": other_teacher.pk}
    assert "utdatert" in helper.post("/teacher/groups/new/", new | {"pupils": ada.pk}).text
    helper.post("/teacher/groups/new/", new)
    group, own = SchoolClass.objects.groups().get(), f"/teacher/classes/{ada.school_class_id}/"
    assert f"{own}groups/{group.pk}/" in client_of(teacher).get(f"{own}pupils/").text
    Form(client_of(teacher), f"{own}groups/{group.pk}/").send(pupils=[ada.pk])
    assert [*group.members.all()] == [ada]

    at = f"/teacher/classes/{group.pk}/members/"
    Form(helper, at).send(pupils=[ada.pk, emil.pk])
    Form(helper, at).send(teachers=[other_teacher.pk, teacher.pk])
    assert ([*group.members.all()], [*group.teachers.all()]) == ([ada], [other_teacher])
    Form(helper, at).send(pupils=[], name="Ny")
    assert (group.members.count(), SchoolClass.objects.groups().get().name) == (0, "Ny")


def test_two_teachers_with_the_page_open_lose_nothing(
    client_of, helper, teacher, group, at, ada, emil
):
    form = Form(helper, f"{at}members/")
    assert len(form.values["teachers"]) == 1
    lending = f"/teacher/classes/{ada.school_class_id}/groups/{group.pk}/"
    Form(client_of(teacher), lending).send(pupils=[ada.pk, emil.pk])
    form.send(pupils=[ada.pk])
    assert {*group.members.all()} == {ada, emil}


def test_it_has_a_map_reports_and_an_export(helper, group, at, ada, emil, outsider):
    namesake = roster.add(outsider.school_class, "Ada")
    roster.change_group(group, [namesake], [])
    for pupil in (ada, emil):
        plays(pupil, lacks="q")
    page = words(helper.get(at))
    assert "Små grupper Qq Ada (2A) Gi som spill" in page
    assert "Ada (3B)" in page
    assert len(helper.get(f"{at}results.csv").text.splitlines()) == 1 + 14
    assert "Tilbake til Lesegruppa" in words(helper.get(f"/teacher/pupils/{ada.pk}/"))
    assert everything_about(ada)["pupil"]["groups"] == ["Lesegruppa"]


def test_its_game_reaches_its_members_and_stands_beside_the_classs(
    client_of, helper, teacher, other_teacher, group, at, ada, emil, outsider
):
    make_card_set(audience=Audience.OWN_CLASSES, owner=other_teacher)
    give_round(ada.school_class, [ada, emil], "memory", "cards=dice")
    sent = {"cards": "cardset:dyr", "grid": "3x4", "pupils": [ada.pk, outsider.pk]}
    helper.post(f"{at}todays-game/", sent | ONE_ROUND)
    for pupil in (ada, outsider):
        assert "cards=dyr" in (front := client_of(pupil).get("/").text)
        assert "Lesegruppa" not in front
    assert client_of(emil).get("/memory/?cards=dyr&grid=3x4").status_code != 200
    MemoryTab(client_of(ada), "cards=dyr&grid=3x4").finish()
    assert "cards=dice" in client_of(ada).get("/").text
    assert "1 av 2 har gjort" in words(helper.get(f"{at}lesson/"))
    in_class = words(client_of(teacher).get(f"/teacher/classes/{ada.school_class_id}/lesson/"))
    assert "1 av 1 har gjort" in in_class
    assert "Utenfor" not in in_class

    roster.change_group(group, [], [outsider])
    assert next_or_done(outsider) is None


def test_it_cannot_be_given_cards_that_a_members_class_has_unticked(group, outsider):
    outsider.school_class.cardset_set.set(CardSet.objects.filter(slug__in=["dice", "emoji"]))
    assert {each.slug for each in CardSet.objects.shown_to(group)} == {"dice", "emoji"}


def test_children_from_two_classes_share_a_table(client_of, helper, group, at, ada, emil, outsider):
    rooms.seat(ada.school_class, [[ada, emil]], "memory", "")
    seated = {f"table-{each.pk}": 1 for each in (ada, outsider)}
    sent = {"cards": "cardset:emoji", "grid": "2x2", "size": 2, **seated}
    asked = helper.post(f"{at}seating/", sent | {"start": ""})
    assert "midt i et spill" in asked.text
    assert "Emil" not in asked.text
    helper.post(f"{at}seating/", sent | {"start": Room.objects.get().game_id})

    game, class_ids = group.rooms.get().game, [ada.school_class_id, outsider.school_class_id]
    listeners = [
        news.Listener(x.pk, "", "", x.school_class_id, "nb", "") for x in (ada, outsider, emil)
    ]
    places = [told["place"] == str(game.uuid) for _, told in news.messages_about_changes(listeners)]
    assert places == [True, True, False]
    before = class_fingerprints(class_ids)
    tabs = [MemoryTab(client_of(each), path="/table/") for each in (ada, outsider)]
    assert before[ada.school_class_id] != class_fingerprints(class_ids)[ada.school_class_id]
    tabs[game.seats.get(number=game.state["turn"]).player != ada].flip(0)
    assert Game.objects.get(pk=game.pk).version == 1
    assert "Lesegruppa" not in client_of(ada).get("/table/").text

    rooms.tidy()
    assert rooms.membership_of(outsider)
    roster.change_group(group, [], [outsider])
    rooms.tidy()
    assert [each.player for each in group.rooms.get().seated] == [ada]


def test_its_pause_stops_its_members_and_nobody_else(client_of, helper, at, ada, emil):
    listeners = [news.Listener(x.pk, "", "", x.school_class_id, "nb", "") for x in (ada, emil)]
    tabs, before = (
        [MemoryTab(client_of(x)) for x in (ada, emil)],
        class_fingerprints([ada.school_class_id]),
    )
    helper.post(f"{at}pause/")
    assert class_fingerprints([ada.school_class_id]) != before
    assert [told["paused"] for _, told in news.messages_about_changes(listeners)] == [True, False]
    for tab in tabs:
        tab.flip(0)
    assert [*Game.objects.values_list("host", flat=True)] == [emil.pk]
    helper.post(f"{at}pause/", {"resume": ""})
    assert not User.objects.get(pk=ada.pk).is_paused


def test_deleting_it_deletes_no_pupil_and_no_result(helper, group, at, ada, outsider):
    ResultFactory(player=ada)
    rooms.seat(group, [[ada, outsider]], "memory", "")
    helper.post(f"{at}pause/")
    helper.post(f"{at}delete-group/")
    assert not SchoolClass.objects.groups().exists()
    assert (ada.results.count(), Game.objects.get().status) == (1, "abandoned")
    assert not User.objects.get(pk=ada.pk).is_paused


def test_its_unused_code_lets_nobody_in(client, group):
    assert client.get(group.sign_in_path).status_code == 404


def test_a_table_stands_still_while_anyone_at_it_is_paused(group, ada, outsider):
    def stands():
        return group.rooms.get().is_paused

    rooms.seat(group, [[ada, outsider]], "memory", "")
    rooms.set_paused(ada.school_class, True)
    listener = news.Listener(outsider.pk, "", "", outsider.school_class_id, "nb", "")
    assert stands()
    assert [told["paused"] for _, told in news.messages_about_changes([listener])] == [True]
    rooms.leave(ada)
    rooms.tidy()
    assert not stands()


def test_two_groups_pauses_are_apart_and_the_classs_teacher_lifts_both(
    client_of, teacher, group, ada
):
    at = f"/teacher/classes/{ada.school_class_id}/"
    for each, is_paused in ((group, True), (other := make_group(ada), True), (other, False)):
        rooms.set_paused(each, is_paused)
    assert "av en annen lærer: Ada" in words(client_of(teacher).get(f"{at}lesson/"))
    client_of(teacher).post(f"{at}pause/", {"resume": ""})
    assert not User.objects.get(pk=ada.pk).is_paused


def test_a_substitute_never_sees_its_name(client_of, group, ada, outsider):
    give_round(group, [ada, outsider], "memory", "")
    client = client_of(make_substitute(ada.school_class).user)
    for page in ("lesson", "todays-game"):
        assert (
            "Lesegruppa" not in client.get(f"/teacher/classes/{ada.school_class_id}/{page}/").text
        )
