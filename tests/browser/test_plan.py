"""The week's plan and the big screen, with clicks counted from the class's page."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from harness.memory_page import MemoryPage
from harness.tablet import cookies_of
from live.models import ClassRound
from players.signin import home
from records.models import Result
from school.models import Task
from school.tasks import giving
from tests.browser.checks import SIZES, check, check_pages, misfits
from tests.browser.steps import begin, sign_in, sweep, tap
from tests.browser.test_find import Round
from tests.games.matchit.positions import position
from tests.live.tables import cast
from tests.municipality import make_group
from tests.serving import Device, program_in
from tests.tabs import pairs_of
from tests.tasks import for_seven_days


@pytest.fixture(autouse=True)
def school_day(time_machine):
    """In a weekend, the plan opens on the coming week."""
    days = 2 if timezone.localdate().weekday() >= 5 else 0
    time_machine.move_to(timezone.now() + timedelta(days=days))


@pytest.fixture
def laptop(site, open_device, teacher, school_class):
    page = open_device(site, reduced_motion="reduce")
    sign_in(page, teacher.username)
    page.goto(f"/teacher/classes/{school_class.pk}/")
    return page


@pytest.fixture
def tablet_of(site, open_device):
    def tablet_of(pupil, is_at_home=False, **options):
        page = open_device(site, reduced_motion="reduce", **options)
        page.goto(home.slip_path(pupil) if is_at_home else pupil.sign_in_path)
        return page

    return tablet_of


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()


def pick(page, name, role="radio"):
    page.get_by_role(role, name=name, exact=True).check()


def become(page, user):
    page.context.add_cookies(
        [{"name": name, "value": x, "url": page.address} for name, x in cookies_of(user).items()]
    )


def new_memory_task(page, cards):
    follow(page, "Ny oppgave")
    tap(page, "Memory")
    pick(page, f"Memory: {cards}")
    pick(page, "2×2")


def test_the_class_is_on_four_letters_in_seven_clicks(ada, emil, laptop, tablet_of):
    clicks = [lambda: follow(laptop, "Ukeplan"), lambda: follow(laptop, "Ny oppgave")]
    clicks += [lambda x=x: pick(laptop, x, "checkbox") for x in "SILO"]
    clicks += [lambda: tap(laptop, "Gi oppgaven")]
    assert len(clicks) == 7
    for click in clicks:
        click()
    expect(laptop.get_by_text("0 av 2 har gjort det")).to_be_visible()
    check_pages(laptop, laptop.url, laptop.url.replace("plan/", "todays-game/"))

    tablet = tablet_of(ada)
    for width, height in SIZES:
        tablet.set_viewport_size({"width": width, "height": height})
        assert misfits(tablet) == []
    playing = Round(tablet)
    follow(tablet, "Oppgave")
    for _question in range(10):
        expect(tablet.get_by_role("button", name=re.compile("Finn: lyden [silo]$"))).to_be_visible()
        playing.act(playing.card().click)
    follow(tablet, "Forsiden")
    expect(tablet.get_by_role("link", name="Oppgave")).to_be_visible()


def test_a_long_task_among_several_fits_the_front_page_and_each_ending(ada, tablet_of, deal_as):
    def fits():
        for width, height in SIZES:
            tablet.set_viewport_size({"width": width, "height": height})
            assert misfits(tablet) == [], (tablet.url, width, height)

    for game, query in (("memory", "grid=2x2"), ("matchit", ""), ("find", "cards=letters")):
        giving.add(for_seven_days(ada.school_class, amount=10), [ada], game, query)
    tablet = tablet_of(ada)
    fits()
    sweep(*begin(tablet, "grid=2x2"))
    expect(tablet.locator(".task-steps .left")).to_have_count(9)
    fits()
    check(tablet)
    deal_as(position("blue-4", "blue-1", "red-1 red-2"))
    tablet.goto("/matchit/")
    tablet.get_by_role("group", name="Dine kort").get_by_role("button").click()
    expect(tablet.locator(".task-steps .left")).to_have_count(9)
    fits()


def test_typing_numbers_changes_the_set_and_ticks_them(ada, laptop):
    laptop.goto(f"{laptop.url}todays-game/")
    laptop.get_by_label("Eller skriv bokstaver").fill("4-7")
    expect(laptop.get_by_role("radio", name="Finn maken: Tallene 0–10")).to_be_checked()
    expect(laptop.locator("[name=items]:checked")).to_have_count(4)
    pick(laptop, "9", "checkbox")
    tap(laptop, "Gi oppgaven")
    expect(laptop.get_by_text("Tallene 0–10")).to_be_visible()
    assert Task.objects.get().items == [*"45679"]


@pytest.mark.slow
def test_three_groups_and_the_class_have_four_tasks(school_class, teacher, laptop, tablet_of):
    pupils, sets = cast(school_class), ["Former", "Tallene 1–5", "Hele timer"]
    follow(laptop, "Ukeplan")
    for pupil, cards in zip(pupils, sets, strict=False):
        make_group(pupil, teacher=teacher, name=f"Med {pupil}")
        new_memory_task(laptop, cards)
        pick(laptop, f"Med {pupil}")
        tap(laptop, "Gi oppgaven")
    new_memory_task(laptop, "Emoji")
    tap(laptop, "Gi oppgaven")
    expect(laptop.locator(".tasks > li")).to_have_count(4)

    for pupil, order in zip(
        pupils, ["shapes emoji", "numbers-1-5 emoji", "whole-hours emoji", "emoji"], strict=True
    ):
        tablet = tablet_of(pupil)
        for cards in order.split():
            address = tablet.get_by_role("link", name="Oppgave").get_attribute("href")
            assert f"cards={cards}&" in address
            sweep(*begin(tablet, address.partition("?")[2]))
            tablet.goto("/")
        expect(tablet.get_by_role("link", name="Match it")).to_be_visible()
    check(tablet)
    laptop.reload()
    expect(laptop.get_by_text("1 av 1 har gjort det")).to_have_count(3)
    expect(laptop.get_by_text("4 av 4 har gjort det")).to_be_visible()


@pytest.mark.slow
def test_homework_on_a_phone_is_due_at_the_schools_midnight_in_summer_time(
    time_machine, request, ada, emil, teacher, tablet_of
):
    # A spring that is yet to come, or the browser would drop the cookies as expired.
    time_machine.move_to("2038-03-26 09:00Z")
    follow(laptop := request.getfixturevalue("laptop"), "Ukeplan")
    new_memory_task(laptop, "Former")
    pick(laptop, "Hjemme")
    laptop.get_by_label("Skal være gjort til").fill("2038-03-28")
    tap(laptop, "Gi oppgaven")
    plan = laptop.url
    follow(laptop, "Skriv ut lapper til foreldrene")
    check_pages(laptop, laptop.url)

    time_machine.move_to("2038-03-28 21:50Z")
    phone = tablet_of(ada, is_at_home=True, viewport={"width": 360, "height": 640})
    check(phone)
    follow(phone, "Spill")
    phone.wait_for_url("/memory/?*")
    sweep(*begin(phone, phone.url.partition("?")[2]))
    time_machine.move_to("2038-03-28 22:00Z")
    expect(tablet_of(emil, is_at_home=True).get_by_text("ingen lekse")).to_be_visible()
    sign_in(laptop, teacher.username)
    laptop.goto(plan)
    expect(laptop.locator(".tasks")).to_contain_text(
        re.compile("søndag 28. mars.*1 av 2 har", re.S)
    )


@pytest.mark.slow
def test_two_teachers_change_one_plan(
    ada, emil, laptop, site, open_device, school_class, other_teacher
):
    school_class.teachers.add(other_teacher)
    follow(laptop, "Ukeplan")
    new_memory_task(laptop, "Emoji")
    tap(laptop, "Gi oppgaven")
    sign_in(colleague := open_device(site), other_teacher.username)
    colleague.goto(laptop.url)
    for page in (laptop, colleague):
        follow(page, "Endre")
    laptop.get_by_label("Hvor mange").fill("3")
    tap(laptop, "Lagre")
    new_memory_task(laptop, "Former")
    pick(colleague, "2×3")
    tap(colleague, "Lagre")
    new_memory_task(colleague, "Hele timer")
    for page in (colleague, laptop):
        tap(page, "Gi oppgaven")
    expect(laptop.locator(".tasks > li")).to_have_count(3)
    expect(laptop.locator(".tasks > li").first).to_contain_text(
        re.compile("Emoji 2×3.*3 runder", re.S)
    )


def test_four_teams_fit_the_screen_and_call_out_numbers(ada, laptop):
    follow(laptop, "Timen")
    follow(laptop, "Storskjerm")
    check(laptop)
    tap(laptop, "Start storskjermen")
    laptop.wait_for_url("/screen/")
    tap(laptop, "Memory")
    pick(laptop, "4 lag")
    check_pages(laptop.context.new_page(), "/screen/")
    with laptop.expect_navigation():  # A card does nothing until the page's scripts are there.
        tap(laptop, "Start")
    (board := MemoryPage(laptop)).flip(0)
    assert board.card(6).evaluate("card => getComputedStyle(card, '::after').opacity") == "1"
    for width, height in SIZES:
        laptop.set_viewport_size({"width": width, "height": height})
        assert misfits(laptop) == [], (width, height)
    check(laptop)
    sweep(board, pairs_of(Game.objects.get()))
    expect(laptop.locator("#verdict")).to_contain_text("Grønne frosker")


@pytest.mark.slow
def test_a_board_and_thirty_tablets(
    browser, transactional_db, open_device, tmp_path, teacher, school_class
):
    """Three tablets are browsers. The rest send what a page sends, since 30 would be too slow."""
    first, late, dropping, *others = pupils = cast(school_class, 30)
    with program_in(tmp_path / "served").serve("--workers", "2") as server:
        board, *tablets = (open_device(server.address, reduced_motion="reduce") for _ in range(4))
        for tablet, pupil in ((tablets[0], first), (tablets[2], dropping)):
            tablet.goto(pupil.sign_in_path)
        board.address = server.address
        devices = [Device(server, pupil) for pupil in others]
        become(board, teacher)
        board.goto(f"/teacher/classes/{school_class.pk}/screen/")
        tap(board, "Start storskjermen")
        board.wait_for_url("/screen/")
        board.get_by_label("Eller skriv bokstaver").fill("s i l o")
        tap(board, "Start")
        board.wait_for_url("/screen/round/")
        # Until the board gives up on a voice, the first question counts as heard.
        expect(board.locator("#asked .picture")).to_be_visible()
        present = [tablets[0], tablets[2]]
        for page in (board, *tablets):
            page.clock.install()

        def go_on(label):
            board.clock.fast_forward(1000)
            tap(board, label)

        for number, question in enumerate((current := ClassRound.objects.get()).questions):
            if number == 3:
                tablets[1].goto(late.sign_in_path)
                present.append(tablets[1])
            if number == 5:
                present.remove(tablets[2])
                tablets[2].close()
            place, right = f"{current.pk}-{2 * number}", question.right_card
            for tablet in present:
                expect(tablet.locator("#place")).to_have_value(place)
                tablet.clock.fast_forward(700)
                tablet.get_by_role("button", name=f"Kort {right + 1}:").click()
                expect(tablet.locator(".open-card.own")).to_be_visible()
            for count, device in enumerate(devices):
                device.send("/together/", {"place": place, "card": (right + (count < 7)) % 4})
            go_on("Vis svaret")
            expect(board.locator("#tally .is-right")).to_have_text(str(20 + len(present)))
            if number == 0:
                assert not re.search("Ada|Emil|Nora", board.content())
                expect(tablets[0].locator(".partner")).to_be_visible()
                for page in (board, tablets[0]):
                    check(page)
                    for width, height in SIZES:
                        page.set_viewport_size({"width": width, "height": height})
                        assert misfits(page) == [], (width, height)
            go_on("Neste")
        for page in (board, *present):
            expect(page.get_by_role("heading", name="Spillet er ferdig")).to_be_visible()
        answered = dict(Result.objects.values_list("player", "moves"))
        assert [answered[each.pk] for each in pupils] == [10, 7, 5, *[10] * 27]
        become(board, teacher)
        board.goto(f"/teacher/classes/{school_class.pk}/")
        expect(board.locator("#cells .cell:not(.untried)")).to_have_count(30 * 4)
