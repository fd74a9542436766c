import re
from datetime import timedelta

import pytest
from django.test import Client

from cards.models import CardSet
from games.matchit import example
from pages.teacher.drawn import PARTS
from players import roster
from records.learning.answers import TWIN
from school.tasks.outcome import troubles_of
from tests.factories import ResultFactory
from tests.live.tables import cast
from tests.school.test_map import plays
from tests.tabs import MatchItTab, MemoryTab, join, pairs_of, tap_pictures, words
from tests.tasks import ONE_ROUND, give_round, next_or_done


@pytest.fixture
def staff(client_of, teacher, school_class):
    client = client_of(teacher)
    client.base = f"/teacher/classes/{school_class.pk}/"
    return client


def lesson(staff):
    return words(staff.get(f"{staff.base}lesson/", headers={"HX-Request": "true"}))


def pick(staff, pupils, cards="cardset:dice", grid="3x4"):
    values = {"cards": cards, "grid": grid, "pupils": [pupil.pk for pupil in pupils]}
    return words(staff.post(f"{staff.base}todays-game/", values | ONE_ROUND, follow=True))


def big_buttons(client):
    return re.findall(
        r'tile[^"]*" href="(/\w+/[^"]{0,26})', client.get("/").text.replace("&amp;", "&")
    )


USUAL = ["/memory/choose/", "/matchit/choose/", "/find/choose/"]


def signed_in(pupil):
    tap_pictures(tablet := Client(), pupil)
    return tablet


def test_who_is_signed_in_playing_what_how_far_and_who_has_stalled(clock, staff, ada, emil):
    assert "0 av 2 er logget inn" in lesson(staff)
    tablet = signed_in(ada)
    assert re.search("1 av 2 .* Ada Mellom to spill .* Emil Ikke logget inn", lesson(staff))
    (tab := MemoryTab(tablet, "grid=4x4")).flip(0)
    tab.flip(pairs_of(tab.game)[0][1])
    clock.shift(119)
    assert "Ada Memory, Emoji 4×4 1 av 8 par" in lesson(staff)
    assert "Har stoppet" not in lesson(staff)
    clock.shift(62)
    tab.pulse()
    assert re.search("Har stoppet opp: Ada .* 1 av 8 par Ingen trekk på 3 min", lesson(staff))
    clock.shift(20 * 60)
    assert "0 av 2 er logget inn" in lesson(staff)


def test_a_classmate_at_the_same_device_comes_and_goes_with_it(staff, ada, emil, deal_as):
    deal_as(example.OPENING)
    tablet = join(signed_in(ada), emil)
    MatchItTab(tablet, f"classmates={emil.pk}").do("pick_up")
    assert lesson(staff).count("Match it, Fra 6 år 5 kort igjen") == 2
    tablet.post("/logout/")
    assert "0 av 2" in lesson(staff)


def test_every_way_of_leaving_shows(staff, ada, emil):
    tablet = signed_in(ada)
    tap_pictures(tablet, emil)
    assert re.search("Ada Ikke logget inn .* Emil Mellom", lesson(staff))
    staff.post(f"{staff.base}sign-out/")
    assert "0 av 2" in lesson(staff)


def test_a_task_is_the_one_big_button_until_it_is_done(clock, staff, client_of, ada, emil):
    ResultFactory(player=ada, card_set="dice")
    clock.shift(60)
    assert "Tall og terning 3×4 · 0 av 2 har gjort det" in pick(staff, [ada, emil])
    tablet = client_of(ada)
    assert big_buttons(tablet) == ["/memory/?grid=3x4&cards=dice&pace="]
    ada.school_class.tasks.update(is_binding=False)  # As in 1.0.0, so that another grid opens.
    MemoryTab(tablet, "cards=dice&grid=4x4").finish()
    assert "0 av 2 har gjort" in lesson(staff)
    MemoryTab(tablet, "cards=dice").finish()
    assert re.search("1 av 2 har gjort det .* Ferdig: Ada Ikke begynt: Emil", lesson(staff))
    assert (big_buttons(tablet), "er gjort" in words(tablet.get("/"))) == (USUAL, True)
    clock.shift(timedelta(days=1))
    assert "Dagens" not in words(client_of(ada).get("/"))
    assert len(big_buttons(client_of(emil))) == 1


def test_chosen_pupils_newcomers_and_those_who_move(staff, client_of, ada, emil, outsider):
    pick(staff, [ada, emil])
    pick(staff, [emil], "deck:age-4")
    kim = roster.add(ada.school_class, "Kim")
    games = [big_buttons(client_of(each))[0][:16] for each in (ada, emil, kim, outsider)]
    assert games == ["/memory/?grid=3x", "/matchit/?deck=a", "/memory/?grid=3x", USUAL[0]]
    emil.school_class = outsider.school_class
    roster.save(emil)
    assert (big_buttons(client_of(emil)), "Fra 4 år" in lesson(staff)) == (USUAL, False)
    staff.post(f"{staff.base}todays-game/{ada.school_class.tasks.last().pk}/end/")
    assert big_buttons(client_of(ada)) == USUAL


@pytest.mark.parametrize("missing", ["who", "goal", "when"])
def test_a_task_must_say_who_how_much_and_when(staff, ada, missing):
    sent = {"cards": "cardset:dice", "pupils": ada.pk} | ONE_ROUND
    del sent[missing]
    page = staff.post(f"{staff.base}todays-game/", sent)
    assert [*page.context["form"].errors] == [missing]
    assert not ada.school_class.tasks.exists()


def test_a_game_that_cannot_be_played_is_never_a_childs_button(staff, client_of, ada, outsider):
    assert "for få kort" in pick(staff, [ada], grid="6x6")
    assert "Velg et gyldig valg" in pick(staff, [outsider])
    pick(staff, [ada])
    CardSet.objects.filter(slug="dice").update(audience=0)
    assert big_buttons(client_of(ada)) == USUAL
    assert "kan ikke lenger spille" in lesson(staff)


def test_a_childs_own_practice_comes_before_the_classs_game(staff, client_of, ada, emil, clock):
    cards = "&".join(
        f"cards={c}-{n}" for c in ("red", "blue", "green", "yellow") for n in (5, 6, 7, 8)
    )
    practice = give_round(ada.school_class, [ada], "matchit", f"deck=own&{cards}")
    assert "Egen kortstokk 5–8 · 0 av 1" in pick(staff, [ada, emil])
    for names, game in (
        ({"nb": "Egen kortstokk 1–3"}, "/matchit"),
        (practice.card_set_names, "/memory/"),
    ):
        ResultFactory(player=ada, kind="matchit", card_set="own", grid="", card_set_names=names)
        assert big_buttons(client_of(ada))[0][:8] == game
    clock.shift(timedelta(days=8))
    assert big_buttons(client_of(emil)) == USUAL


def test_a_game_that_the_child_has_left_is_not_shown_as_stalled(clock, staff, ada):
    (tab := MemoryTab(tablet := signed_in(ada))).flip(0)
    tab.pulse("away")
    clock.shift(180)
    tablet.get("/")
    assert ("Ada Mellom to spill" in lesson(staff), "Har stoppet" in lesson(staff)) == (True, False)


def test_a_game_for_all_but_one_leaves_practice_waiting(staff, client_of, school_class):
    ada, emil, nora, absent = cast(school_class)
    pick(staff, [ada], "deck:age-4")
    pick(staff, [ada, emil, nora, absent], "cardset:shapes")
    pick(staff, [ada, emil, nora])
    first = [next_or_done(each).task.card_set for each in (ada, emil, absent)]
    assert first == ["age-4", "shapes", "shapes"]
    ResultFactory(player=ada, kind="matchit", card_set="age-4", grid="")
    assert next_or_done(ada).task.card_set == "shapes"
    ResultFactory(player=ada, card_set="shapes")
    assert next_or_done(ada).task.card_set == "dice"


@pytest.mark.parametrize("count", [1, 4])
def test_a_new_game_does_not_take_away_an_earlier_done(staff, school_class, count):
    pupils = cast(school_class)[:count]
    pick(staff, pupils)
    ResultFactory(player=pupils[0], card_set="dice")
    page = pick(staff, pupils, "deck:age-4")
    assert re.search(f"Tall og terning 3×4 · 1 av {count} har gjort det [^|]*? Ferdig: Ada", page)


def test_practice_that_is_set_twice_waits_once(staff, ada, emil):
    pick(staff, [ada])
    assert pick(staff, [ada]).count("har gjort det") == 1


def test_a_long_pause_signs_nobody_out_of_the_lesson_page(clock, staff, ada):
    signed_in(ada)
    staff.post(f"{staff.base}pause/")
    clock.shift(25 * 60)
    staff.post(f"{staff.base}pause/", {"resume": ""})
    assert ("1 av 1 er logget inn" in lesson(staff), "Har stoppet" in lesson(staff)) == (
        True,
        False,
    )


def test_a_child_who_taps_at_random_is_not_told_as_stuck_on_a_letter(ada, emil):
    def miss(item):
        return {"item": item, "chosen": "", "others": ["", "", ""]}

    for pupil, more in ((ada, []), (emil, [miss(TWIN)])):
        answers = {"answers": [miss("s")] * 3 + more}
        ResultFactory(player=pupil, kind="find", card_set="letters", observations=answers)
    stuck = troubles_of([ada, emil], "nb").stuck
    assert [(pupil, [pair.id for pair in pairs]) for pupil, pairs in stuck] == [(ada, ["s"])]


def test_nobody_is_stuck_on_what_a_check_up_finds(ada):
    miss = {"item": "s", "chosen": "", "others": ["", "", ""], "in_check_up": True}
    answers = {"answers": [miss] * 3}
    ResultFactory(player=ada, kind="find", card_set="letters", observations=answers)
    assert troubles_of([ada], "nb").stuck == []


def test_the_lesson_names_who_taps_at_random_and_follows_the_teachers_mark(clock, staff, ada, emil):
    clock.shift(3600)
    plays(ada, lacks="q", rounds=8)
    plays(emil, accuracy=0, rounds=8)
    clock.shift(-30 * 60)
    assert "Trykker på måfå: Emil Står fast på: Ada Qq 🦊" in lesson(staff)
    mark = {"cards": "letters", "item": "q", "mark": "right"}
    staff.post(f"/teacher/pupils/{ada.pk}/marks/", mark)
    assert "Står fast på" not in lesson(staff)
    clock.shift(3600)
    assert "Trykker på måfå" not in lesson(staff)


@pytest.mark.parametrize("page", ["", "lesson/"])
def test_an_open_page_is_loaded_anew_after_an_upgrade_or_archiving(staff, ada, settings, page):
    def open_page():
        [frame] = re.findall(r'"X-Frame":"(\w+)"', staff.get(staff.base + page).text)
        return {"X-Frame": frame}

    def is_reloaded(sent):
        headers = {"HX-Request": "true", "HX-Current-URL": "/", **sent}
        return "HX-Refresh" in staff.get(staff.base + page, headers=headers)

    assert is_reloaded({})  # As a page from 1.1.0 asks.
    assert not is_reloaded(before_upgrade := open_page())
    settings.RELEASE = "9.0.0"
    PARTS.forget()
    assert is_reloaded(before_upgrade)
    assert not is_reloaded(before_archiving := open_page())
    staff.post(f"{staff.base}archive/")
    assert is_reloaded(before_archiving)


def test_an_open_overview_is_loaded_anew_when_a_pupil_comes(staff, ada):
    [frame] = re.findall(r'"X-Frame":"(\w+)"', staff.get(staff.base).text)
    roster.add(ada.school_class, "Nora")
    headers = {"HX-Request": "true", "HX-Current-URL": "/", "X-Frame": frame}
    assert "HX-Refresh" in staff.get(staff.base, headers=headers)


def test_a_class_without_pupils_is_not_said_to_be_silenced(staff):
    assert "Slå av lyden" in lesson(staff)
    assert "Lyden er av" not in lesson(staff)
