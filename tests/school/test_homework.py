import re
from datetime import timedelta

import pytest
from django.test import Client

from live import rooms
from players import address
from school.models import Assignment
from tests.factories import ResultFactory
from tests.school.test_map import plays
from tests.school.test_plan import give, kari, plan  # noqa: F401 (a fixture)
from tests.tabs import MemoryTab, tap_pictures, words


@pytest.fixture
def homework(request, db):
    give(client := request.getfixturevalue("kari"), when="home", due="2026-03-05")
    return client


def scan(pupil, query="?home"):
    phone = Client()
    phone.page = phone.get(pupil.sign_in_path + query, follow=True)
    return phone


def who(phone):
    return getattr(phone.get("/").wsgi_request.user, "given_name", None)


def test_only_what_is_begun_as_homework_counts_as_homework(homework, ada, emil):
    give(homework)
    MemoryTab(scan(ada), "cards=dice").finish()
    MemoryTab(at_school := scan(emil, ""), "cards=dice").finish()
    MemoryTab(at_school, "cards=dice").finish()
    assert re.search(
        "– søndag .* Ferdig: Emil Ikke .* Lekse til .* Ferdig: Ada Ikke", plan(homework)
    )
    at_school.post(f"/home/{Assignment.objects.get(when='home').pk}/")
    MemoryTab(at_school, "cards=dice").finish()
    assert "Ferdig: Ada, Emil" in plan(homework)


def test_a_parent_sees_their_own_child_and_no_other(homework, ada, emil):
    plays(ada, lacks="q")
    ResultFactory(player=emil)
    rooms.open_room(emil, "memory", "", 2)
    phone = scan(ada)
    assert re.search(
        "Tall og terning .* torsdag 5. mars .* Kan: Bb .* Øver på: Qq", words(phone.page)
    )
    MemoryTab(phone, "cards=dice").finish()
    pages = ["/", "/home/", "/records/", "/leaderboard/", "/table/", "/live/pulse/", "/class/"]
    for page in [*pages, "/memory/choose/", "/matchit/choose/", f"/join/{emil.pk}/"]:
        assert "Emil" not in phone.get(page).text, page


def test_the_class_does_not_reach_home(homework, ada):
    ada.school_class.daily_minutes = 1
    ada.school_class.save()
    MemoryTab(scan(ada, "")).flip(0)
    ada.hosted_games.update(played_ms=60_000)
    homework.post(f"{homework.at}sign-out/")
    homework.post(f"{homework.at}pause/")
    phone = scan(ada)
    assert "0 av 2 er logget inn" in words(homework.get(f"{homework.at}lesson/"))
    assert "Spillet er ferdig" in MemoryTab(phone, "cards=dice").finish().text
    assert "Tigeren sover" in phone.get("/").text


def test_a_phone_stays_signed_in(clock, homework, ada):
    (phone := scan(ada)).post("/home/stay/")
    other = scan(ada)
    homework.post(f"{homework.at}sign-out/")
    assert (who(phone), who(other)) == ("Ada", None)
    phone.get(ada.sign_in_path, follow=True)
    clock.shift(timedelta(days=100))
    assert "Hva Ada kan" in words(phone.get("/home/"))
    assert phone.get("/leaderboard/").status_code == 403


@pytest.mark.parametrize("end", ["sign-out", "sibling", "new card", "class page"])
def test_until_somebody_ends_it(clock, homework, ada, emil, end):
    (phone := scan(ada)).post("/home/stay/")
    {
        "sign-out": lambda: phone.post("/logout/"),
        "sibling": lambda: phone.get(emil.sign_in_path, follow=True),
        "new card": lambda: homework.post(f"/teacher/pupils/{ada.pk}/new-card/"),
        "class page": lambda: phone.get(ada.school_class.sign_in_path),
    }[end]()
    clock.shift(timedelta(days=1))
    assert who(phone) is None


def test_a_classs_tablet_cannot_be_made_to_stay(homework, ada):
    tap_pictures(tablet := Client(), ada)
    assert "Forbli" not in tablet.get("/home/").text
    assert "home" not in tablet.post("/home/stay/").cookies


def test_each_child_with_homework_gets_a_slip(homework, ada, emil):
    give(
        homework,
        "find:letters",
        typed="b d",
        who="chosen",
        pupils=ada.pk,
        when="home",
        due="2026-03-06",
    )
    page = words(homework.get(f"{homework.at}plan/slips/"))
    assert re.search(
        "Lekse for Ada .* Bb Dd .* fredag 6. mars .* Lekse for Emil .* Tall og terning", page
    )
    assert page.count("Bb Dd") == 1


def test_the_plan_says_when_home_cannot_reach_the_server(homework, settings):
    assert "kan ikke nås hjemmefra" in plan(homework)
    settings.BASE_URL = "https://spill.example.no"
    assert "kan ikke nås hjemmefra" not in plan(homework)
    for host in ("10.0.0.5:8000", "192.168.1.9", "[fe80::1]", "pc-12", "vri.local", "x.home.arpa"):
        assert not address.is_reachable_from_home(f"http://{host}")
