import pytest
from django.test import Client

from cards.models import CardSet
from players import roster
from tests.factories import ResultFactory, make_card_set
from tests.tabs import MemoryTab, join, words

pytestmark = pytest.mark.django_db


def test_the_front_page_leads_back_to_an_unfinished_game(client):
    assert "Fortsett" not in client.get("/").text
    MemoryTab(client, "grid=4x4").flip(0)
    assert 'href="/memory/?grid=4x4&amp;cards=emoji&amp;pace=normal"' in client.get("/").text


def test_a_guests_records_are_shown_to_that_browser_alone(client, client_of, ada):
    MemoryTab(client).finish(misses=1)
    assert "3×4 Færrest trekk 7 Beste tid" in words(client.get("/records/"))
    other_guest = Client()
    MemoryTab(other_guest).flip(0)
    for other in (Client(), other_guest, client_of(ada)):
        assert "Spill ferdig et spill" in words(other.get("/records/"))
    assert "Ingen har spilt" in words(client_of(ada).get("/leaderboard/"))


def test_the_history_lists_every_game_newest_first_in_pages(client_of, ada):
    for moves in range(100, 125):
        ResultFactory(player=ada, moves=moves)
    first, second = (words(client_of(ada).get(f"/records/?page={page}")) for page in ("x", 2))
    assert first.index("3×4 124") < first.index("3×4 105")
    assert "3×4 104" not in first
    assert "3×4 104" in second


def test_the_history_names_the_opponent_and_a_deleted_set(client_of, ada):
    make_card_set()
    MemoryTab(client_of(ada), "cards=dyr&opponent=gentle").finish()
    CardSet.objects.filter(slug="dyr").delete()
    text = words(client_of(ada).get("/records/"))
    assert "Memory, Dyr 3×4 6–0 Glemsk robot" in text


def test_the_leaderboard_opens_on_the_grid_last_played(client_of, ada):
    ResultFactory(player=ada, grid="4x5", moves=17, seconds=75)
    assert "Ada 17 Beste tid 🦊 Ada 1:15" in words(client_of(ada).get("/leaderboard/"))


def test_a_child_outside_the_top_sees_their_own_best_and_no_place(client_of, ada, school_class):
    for moves in range(7, 13):
        ResultFactory(player=roster.add(school_class, f"Nr{moves}"), moves=moves, seconds=moves)
    ResultFactory(player=ada, moves=30)
    text = words(client_of(ada).get("/leaderboard/"))
    assert "Nr11 11 Ditt beste 🦊 Ada 30" in text
    assert "Nr12" not in text


def test_a_class_can_turn_the_leaderboards_off(client_of, ada, school_class):
    school_class.shows_leaderboards = False
    school_class.save()
    assert client_of(ada).get("/leaderboard/").status_code == 403
    for address in ("/", "/memory/", "/records/"):
        assert "/leaderboard/" not in client_of(ada).get(address).text


@pytest.mark.parametrize(("query", "status"), [("grid=9x9", 400), ("cards=nope", 404)])
def test_a_leaderboard_that_does_not_exist(client_of, ada, query, status):
    assert client_of(ada).get(f"/leaderboard/?{query}").status_code == status


def test_names_stay_text_on_every_page(client_of, school_class, ada, teacher):
    school_class.name = "<b>2A"
    school_class.save()
    bold = roster.add(school_class, '<b>"Bo', "<b>")
    make_card_set(name='<b>"')
    ResultFactory(player=bold)
    tab = MemoryTab(join(client_of(bold), ada), f"cards=dyr&opponent={ada.pk}")
    answers = [tab.page, tab.finish(misses=2)]
    answers += map(client_of(ada).get, ["/leaderboard/", "/memory/choose/"])
    base = f"/teacher/classes/{school_class.pk}/"
    pages = ["/teacher/", base, f"/teacher/pupils/{bold.pk}/"]
    pages += [f"{base}{page}/" for page in ("pupils", "lesson", "todays-game", "leaderboard")]
    for answer in [*answers, *map(client_of(teacher).get, pages)]:
        assert "&lt;b&gt;" in answer.text
        assert "<b>" not in answer.text


def test_a_childs_own_page_has_a_star_for_each_game_and_a_step_for_each_record(
    client_of, ada, emil
):
    for moves in (20, 25, 14, 14, 30, 9):
        ResultFactory(player=ada, moves=moves)
    ResultFactory(player=emil, moves=6)
    page = client_of(ada).get("/records/")
    assert "ferdig 6 spill" in words(page)
    assert page.text.partition('class="stars"')[2].partition("</p>")[0].count("#star") == 6
    assert "trinn for trinn 20 14 9 4×4" in words(page)
    assert "Emil" not in page.text
