import re
from datetime import timedelta

import pytest
from django.test import Client

from cards.models import CardSet
from games.matchit.models import Deck
from games.models import Game
from live import rooms, table_games
from live.models import Room, RoomMember
from players import deleting, roster
from records.models import Result
from tests.cards.editor import Form
from tests.games.matchit.positions import position
from tests.live.tables import cast, events, heard, seat
from tests.tabs import MatchItTab, MemoryTab, pairs_of, tap_pictures, words


@pytest.fixture
def pupils(school_class, clock):
    return cast(school_class)


@pytest.fixture
def tablets(client_of, pupils):
    return [client_of(pupil) for pupil in pupils]


@pytest.fixture
def staff(client_of, teacher, school_class):
    client = client_of(teacher)
    client.do = lambda page, **values: client.post(
        f"/teacher/classes/{school_class.pk}/{page}/", values, follow=True
    )
    return client


def press(tablet, deed):
    return words(tablet.post(f"/table/{deed}", follow=True))


def at_table(tablet, kind=MatchItTab):
    return kind(tablet, path="/table/")


def tick():
    table_games.make_due_moves(Game.objects.all())


def test_a_child_opens_a_table_others_join_and_robots_fill_it(tablets):
    ada, emil, nora, _ = tablets
    assert "Ingen bord" in words(emil.get("/table/"))
    assert press(ada, "open/?game=matchit&seats=4").count("Ledig plass") == 3
    press(ada, "open/?game=matchit&seats=4")  # A double tap.
    assert "Ada</bdi>, Match it" in heard(emil, "lobby")["html"]
    room = Room.objects.get()
    assert "La roboter" not in press(emil, f"join/{room.pk}/")
    assert "Vi venter" in press(emil, "start/")
    assert re.search("Glemsk robot 1 .*Glemsk robot 2", press(ada, "start/"))
    assert heard(emil)["called"]
    assert "fullt" in press(nora, f"join/{room.pk}/")


def test_memory_for_two_to_the_end_and_one_tap_each_plays_again(tablets, pupils):
    press(tablets[0], "open/?game=memory&seats=2")
    press(tablets[1], f"join/{Room.objects.get().pk}/")
    game = Game.objects.get()
    first, second = (at_table(tablets[pupils.index(x.player)], MemoryTab) for x in game.seats.all())
    assert "Din tur!" in words(first.page)
    assert "Vent til det er din tur" in words(second.flip(0))
    assert "Vi venter" not in press(second.client, "again/")
    for card in (card for pair in pairs_of(game) for card in pair):
        first.flip(card)
    # The other never had a turn.
    assert [*Result.objects.values_list("score", "place", "record_group")] == [(6, 1, "")]
    assert first.new_game()["HX-Redirect"] == "/table/"
    assert "La roboter" not in words(first.client.get("/table/"))
    second.pulse()
    second.new_game()
    assert at_table(first.client, MemoryTab).game != game


def test_asking_for_another_game_lapses_when_the_others_play_on(tablets, pupils):
    game = seat(pupils[:3], position("blue-4", "blue-1", "red-1 red-2", "red-3 red-4"))
    at_table(tablets[0]).do("lay", "blue-1")
    assert "Vi venter" in press(tablets[0], "again/")
    at_table(tablets[1]).do("help_on")
    assert heard(tablets[0])["place"] == str(game.uuid)


def test_a_helper_sees_one_hand_and_can_point(tablets, pupils):
    seat(pupils[:3], position("blue-4", "blue-1", "red-1 red-2 red-7", "red-3 red-4"))
    (ada := at_table(tablets[0])).do("lay", "blue-1")
    page = ada.do("help_on").text
    assert ('value="red-7"' in page, "red-3" in page) == (True, False)
    assert "Vent til det er din tur" in words(ada.do("lay", "red-1"))
    ada.do("point", "red-1")
    assert re.search(r'marked"[^>]* name="card" value="red-1"', at_table(tablets[1]).page.text)
    assert "red-1" not in at_table(tablets[2]).page.text


def test_a_robot_stands_in_after_a_while_and_its_moves_are_not_the_childs(tablets, pupils, clock):
    game = seat(pupils[:2], position("blue-4", "red-4 red-1 green-1", "red-8 green-8 yellow-9"))
    ada, emil = tablets[:2]
    clock.shift(8)
    assert "Ada er borte" in heard(emil, game.uuid)["html"]
    emil.post(f"/table/stand-in/{pupils[0].pk}/")
    tick()
    assert events(game) == []
    clock.shift(8)
    assert "La en robot spille for Ada" in heard(emil, game.uuid)["html"]
    emil.post(f"/table/stand-in/{pupils[0].pk}/")
    clock.shift(1)
    tick()
    assert "En robot spiller for Ada" in heard(emil, game.uuid)["html"]
    at_table(emil).do("lay", "red-8")

    (back := at_table(ada)).pulse("back")
    clock.shift(5)
    tick()
    back.do("lay", "red-1")
    at_table(emil).do("draw"), at_table(emil).do("draw"), at_table(emil).do("pass")
    back.do("lay", "green-1")
    result = pupils[0].results.get()
    assert (result.moves, result.stand_in_moves) == (2, 1)
    assert [each["card"] for each in result.observations["chances"]] == ["green-1"]
    assert "Seirer 0" in words(ada.get("/records/"))


@pytest.mark.parametrize("how", ["leaves", "is deleted"])
def test_a_seat_that_is_given_up_goes_to_the_computer(tablets, pupils, clock, how):
    game = seat(pupils[:2], position("blue-4", "blue-1 red-1 red-2", "red-3 red-4"))
    tab = at_table(tablets[0])
    if how == "leaves":
        press(tablets[0], "leave/")
        assert tab.do("lay", "blue-1").status_code == 404
    else:
        deleting.delete_user(pupils[0])
    rooms.tidy()
    clock.shift(2)
    tick()
    assert events(game) == ["laid"]


def test_one_who_is_moved_becomes_a_robot_and_gets_no_result(tablets, pupils, outsider, clock):
    seat(pupils[:2], position("blue-4", "blue-1", "blue-3 red-3 red-4", turn=1))
    at_table(tablets[1]).do("lay", "blue-3")
    pupils[0].school_class = outsider.school_class
    roster.save(pupils[0])
    rooms.tidy()
    clock.shift(2)
    tick()
    assert "Lur robot vant" in words(tablets[1].get("/table/"))
    assert [result.player for result in Result.objects.all()] == [pupils[1]]


def test_nobody_waits_for_a_child_who_has_signed_out(tablets, pupils, clock):
    game = seat(pupils[:2])
    tablets[0].post("/logout/")
    clock.shift(8)
    heard(tablets[1], game.uuid)
    rooms.tidy()
    assert [each.has_stand_in for each in game.seats.all()] == [True, False]


def test_one_who_never_asks_for_another_game_holds_nobody_up_for_long(tablets, pupils, clock):
    game = seat(pupils[:2], position("blue-4", "blue-1", "red-3 red-4"))
    at_table(tablets[0]).do("lay", "blue-1")
    press(tablets[0], "again/")
    assert "Vi venter" in press(tablets[0], "start/")
    clock.shift(21)
    assert "Klar for nytt spill" in heard(tablets[1], game.uuid)["html"]
    assert "Emil 5 kort" in press(tablets[0], "start/")


def test_a_game_that_cannot_be_read_stops_no_other_and_can_be_ended(pupils, clock, staff):
    broken, whole = (
        seat(pupils[:1]),
        seat(pupils[1:2], position("blue-4", "red-1", "blue-1 red-2", turn=1)),
    )
    Game.objects.filter(pk=broken.pk).update(format=9, due_at=broken.started_at)
    clock.shift(2)
    tick()
    assert events(whole)[0] == "laid"
    rooms.close(Room.objects.get(game=broken))
    assert [room.number for room in Room.objects.all()] == [2]


def test_a_table_closes_when_all_have_left_or_been_away_for_long(tablets, pupils, clock):
    left, forgotten = seat(pupils[:2]), seat(pupils[2:])
    press(tablets[0], "leave/"), press(tablets[1], "leave/")
    clock.shift(timedelta(minutes=9))
    rooms.tidy()
    assert [room.game for room in Room.objects.all()] == [forgotten]
    clock.shift(timedelta(minutes=2))
    rooms.tidy()
    assert not RoomMember.objects.exists()
    assert [*Game.objects.filter(status="abandoned", due_at=None).order_by("pk")] == [
        left,
        forgotten,
    ]


def test_a_table_whose_cards_are_withdrawn_closes_instead_of_starting(tablets):
    press(tablets[0], "open/?game=memory&seats=2")
    CardSet.objects.update(audience=0)
    assert "Ingen bord" in press(tablets[0], "start/")


def test_a_pause_stops_hourglasses_clocks_taps_and_idle_sign_out(tablets, pupils, staff, clock):
    game = seat(
        pupils[:2], position("blue-4", "blue-1 red-1", "red-3 red-4"), query="hourglass=yes"
    )
    ada, nora = at_table(tablets[0]), MemoryTab(tablets[2])
    nora.flip(0)
    clock.shift(2)
    nora.pulse()
    assert "står på pause" in words(staff.do("pause"))
    assert heard(tablets[3])["paused"]
    assert "Pause!" in words(ada.do("lay", "blue-1"))
    assert "Pause!" in words(nora.flip(1))
    for seconds in (3, 3, 25 * 60):
        clock.shift(seconds)
        nora.pulse()
        tick()
        rooms.tidy()
    staff.do("pause", resume="")
    clock.shift(57)
    tick()
    assert (events(game), nora.game.played_ms, nora.game.version) == ([], 2000, 1)
    assert "Ada" in words(tablets[0].get("/"))
    clock.shift(2)
    tick()
    assert events(game)[0] == "timed_out"


def test_a_forgotten_pause_ends_by_itself(tablets, staff, clock):
    staff.do("pause")
    clock.shift(timedelta(minutes=31))
    rooms.tidy()
    assert not heard(tablets[0])["paused"]


def groups_on(page):
    tables = re.findall(r'data-table="\d+".*?</fieldset>', page.text, re.DOTALL)
    return sorted(sorted(re.findall(r"<bdi>(.*?)</bdi>", table)) for table in tables)


class TestSeating:
    @pytest.fixture
    def form(self, staff, school_class):
        return lambda query="": Form(staff, f"/teacher/classes/{school_class.pk}/seating/{query}")

    def test_twenty_five_at_random_and_then_as_last_time(self, form, school_class, client_of):
        pupils = cast(school_class, 25)
        first = form()
        groups = groups_on(first.page)
        assert sorted(map(len, groups)) == [3, 3, 3, 4, 4, 4, 4]
        assert words(first.send(start="")).count(": Match it") == 7
        assert all(heard(client_of(pupil))["called"] for pupil in pupils)
        assert groups_on(form("?last").page) == groups != groups_on(form().page)
        in_pairs = form().send(cards="cardset:emoji")
        assert sorted(map(len, groups_on(in_pairs))) == [1] + [2] * 12

    def test_only_those_who_are_signed_in_and_the_teacher_can_adjust(self, form, pupils):
        for pupil in pupils[:3]:
            tap_pictures(Client(), pupil)
        seating = form()
        assert groups_on(seating.page) == [["Ada", "Emil", "Nora"]]
        assert "plass til 2" in words(seating.send(start="", cards="cardset:emoji"))
        seating.send(start="", **{f"table-{pupil.pk}": 2 for pupil in pupils[2:]})
        seated = [
            [str(chair.player) for chair in room.members.all()] for room in Room.objects.all()
        ]
        assert seated == [["Ada", "Emil"], ["Nora", "Yusuf"]]

    def test_a_latecomer_disturbs_only_their_own_table(self, form, school_class):
        cast(school_class, 7)
        form().send(start="")
        before = set(Room.objects.values_list("game", flat=True))
        roster.add(school_class, "Sen")
        (again := form("?last")).send(start="")
        again.send(start=re.search(r'name="start" value="(\d+) "', again.page.text)[1])
        assert len(before & set(Room.objects.values_list("game", flat=True))) == 1

    def test_a_deck_that_is_too_small_changes_nothing(self, form, pupils):
        before = seat(pupils[:2])
        Deck.objects.filter(slug="age-4").update(cards=Deck.objects.get(slug="age-4").cards[:15])
        assert "trenger minst 25" in words(form().send(start="", cards="deck:age-4"))
        assert Room.objects.get().game == before

    def test_the_teacher_lets_a_robot_in_and_ends_a_table(self, staff, pupils, tablets):
        first, second = seat(pupils[:2]), seat(pupils[2:])
        assert "Ada En robot spiller" in words(staff.do(f"stand-in/{pupils[0].pk}"))
        tab = at_table(tablets[0])
        staff.do(f"tables/{Room.objects.first().pk}/end", game=first.pk)
        assert (heard(tablets[0])["place"], Room.objects.count()) == ("lobby", 1)
        assert tab.do("knock")["HX-Redirect"] == "/table/"
        staff.do("tables/end", game=second.pk)
        assert not Room.objects.exists()

    @pytest.mark.parametrize("is_all", [True, False])
    def test_ending_a_running_game_asks_first(self, staff, pupils, is_all):
        game = seat(pupils[:2])
        page = staff.do("tables/end" if is_all else f"tables/{Room.objects.get().pk}/end")
        assert "midt i et spill: Bord 1: Ada · Emil" in words(page)
        assert Game.objects.get().status == "playing"
        Form(staff, page.request["PATH_INFO"]).send()
        assert (Game.objects.get(pk=game.pk).status, Room.objects.count()) == ("abandoned", 0)

    def test_yes_to_ending_does_not_hold_for_a_game_that_has_begun_since(self, staff, pupils):
        seat(pupils[:2])
        question = Form(staff, staff.do("tables/end").request["PATH_INFO"])
        seat(pupils[2:])
        assert "Bord 2: Nora · Yusuf" in words(question.send())
        assert Game.objects.filter(status="playing").count() == 2

    def test_a_table_with_no_running_game_ends_at_once(self, staff, tablets):
        press(tablets[0], "open/?game=matchit&seats=4")
        staff.do("tables/end")
        assert not Room.objects.exists()

    @pytest.fixture
    def half_playing(self, pupils):
        return seat(pupils[:2], kind="memory")

    @pytest.mark.parametrize("query", ["", "?last"])
    def test_running_tables_are_not_broken_up_without_asking(self, form, half_playing, query):
        page = (seating := form(query)).send(start="")
        assert re.search("midt i et spill: Bord 1: (Ada · Emil|Emil · Ada)", words(page))
        assert Room.objects.get().game == half_playing
        seating.send(start=str(half_playing.pk))
        assert [len(room.seated) for room in Room.objects.filter(kind="matchit")] == [4]

    def test_they_can_play_on_while_the_rest_are_seated(self, form, half_playing, clock):
        clock.shift(60)  # However long they have been away.
        form().send(start="rest")
        seated = [sorted(str(chair.player) for chair in room.seated) for room in Room.objects.all()]
        assert seated == [["Ada", "Emil"], ["Nora", "Yusuf"]]
        assert Room.objects.first().game == half_playing

    def test_an_answer_does_not_hold_for_a_game_that_has_begun_since(
        self, form, half_playing, pupils
    ):
        seat(pupils[2:], kind="memory")
        assert "midt i et spill" in words(form().send(start=str(half_playing.pk)))

    def test_start_works_when_the_last_cards_are_gone_and_says_so_if_they_just_went(
        self, form, pupils, staff
    ):
        form().send(start="", cards="deck:full")
        staff.do("tables/end", game=Room.objects.get().game_id)
        opened = form()
        Deck.objects.filter(slug="full").update(audience=0)
        assert "har ikke de kortene lenger" in words(opened.send(start=""))
        assert "Bord 1: Match it" in words(form().send(start=""))


def test_a_child_is_told_that_the_table_has_closed(tablets):
    press(tablets[0], "open/?game=memory&seats=2")
    CardSet.objects.update(audience=0)
    assert "bordet er stengt" in press(tablets[0], "start/")


def test_a_child_who_has_a_seat_and_plays_elsewhere_has_not_stalled(tablets, pupils, staff, clock):
    seat(pupils[:3], position("blue-4", "blue-1 red-1", "red-3 red-4", "red-5 red-6"))
    for pupil in pupils:
        tap_pictures(Client(), pupil)
    clock.shift(200)
    MemoryTab(tablets[2]).flip(0)
    clock.shift(1)
    at_table(tablets[0]).do("lay", "blue-1")
    [stalled] = re.findall(r"stoppet opp: (.*?) 🦊", words(staff.do("lesson")))
    assert "Emil" in stalled
    assert "Nora" not in stalled


def test_after_a_pause_only_the_child_who_is_away_has_stalled(tablets, pupils, staff, clock):
    game = seat(pupils[:3], position("blue-4", "blue-1 red-1", "red-3 red-4", "red-5 red-6"))
    for pupil in pupils:
        tap_pictures(Client(), pupil)
    clock.shift(1)
    at_table(tablets[0]).do("lay", "blue-1")
    MemoryTab(tablets[3]).flip(0)

    def stalled():
        for tablet in tablets[:2]:  # Nora's is asleep.
            heard(tablet, game.uuid)
        return re.findall(r"stoppet opp: (.*?) 🦊", words(staff.do("lesson")))

    staff.do("pause")
    clock.shift(130)
    staff.do("pause", resume="")
    assert stalled() == ["Nora"]
    clock.shift(121)
    assert stalled() == ["Emil , Nora , Yusuf"]  # Ada is only waiting for her turn.
