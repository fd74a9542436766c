"""The program as a school gets it, on the production server."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.server import Program
from tests.browser.steps import open_board, panel, sign_in

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def install(package, target):
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile")
    pip = (sys.executable, "-m", "pip", "install", *offline)
    run(*pip, "--target", target, package, cwd=target.parent)
    return target


def files_in(target):
    """Without what tells where it came from."""
    return {
        path.relative_to(target): path.read_bytes()
        for path in target.rglob("*")
        if path.is_file() and path.name not in ("RECORD", "direct_url.json")
    }


@pytest.fixture
def installed(tmp_path):
    """From a wheel, once it is seen that installing from git gives the same files."""
    source = tmp_path / "source"
    leave_out = shutil.ignore_patterns(".?*", "build", "*.mo", "__pycache__")
    shutil.copytree(ROOT, source, ignore=leave_out)
    shutil.copy(ROOT / ".gitignore", source)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Test"]):
        run(*git, *step, cwd=source)
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    [wheel] = (source / "dist").iterdir()
    target = install(wheel, tmp_path / "installed")
    assert files_in(install(f"git+{source.as_uri()}", tmp_path / "cloned")) == files_in(target)
    shutil.rmtree(source)
    # -S leaves out the editable install, so the checkout cannot stand in for a missing file.
    return Program(
        tmp_path / "data",
        command=(sys.executable, "-S", str(target / "bin" / "vriogvend")),
        environment={"PYTHONPATH": f"{target}:{sysconfig.get_path('purelib')}"},
    )


@pytest.mark.slow
def test_an_installed_copy_plays_a_game_that_survives_being_killed(installed, open_device):
    with installed.serve() as server:
        page = open_device(server.address, reduced_motion="reduce")
        failures = []
        page.on(
            "response", lambda response: response.status >= 400 and failures.append(response.url)
        )
        board = open_board(page, "cards=shapes")
        board.move()
        server.process.kill()
    with installed.serve("--port", server.address.rsplit(":", 1)[1]):
        page.reload()
        expect(panel(page, "Trekk")).to_have_text("1")
        board.finish()
        page.goto("/guide/")
        expect(page.get_by_role("img").first).to_be_visible()
    assert failures == []


@pytest.mark.slow
def test_from_the_demo_a_pupil_reaches_the_leaderboard_and_the_teacher_sees_it(
    tmp_path, open_device
):
    program = Program(tmp_path / "data")
    sign_ins = program.demo()
    assert list(sign_ins) == ["admin", "teacher", "pupil"]
    again = program.run("demo")
    assert (again.returncode, again.stdout) == (1, "")

    with program.serve() as server:
        page = open_device(server.address, reduced_motion="reduce")
        page.goto(sign_ins["pupil"])
        open_board(page).finish()
        moves = panel(page, "Trekk").inner_text()
        page.get_by_role("link", name="Toppliste").click()
        ranks = page.get_by_role("region", name="Færrest trekk").locator(".rank")
        expect(ranks.filter(has_text="Ada")).to_contain_text(moves)
        assert ranks.count() >= 4

        sign_in(page, *sign_ins["teacher"].split())
        page.get_by_role("link", name="2A (oppdiktet)").click()
        row = page.locator("#pupils").get_by_role("row", name="Ada")
        expect(row.get_by_role("cell").nth(3)).to_contain_text(f"{moves} trekk")
        sign_in(page, *sign_ins["admin"].split())
        assert page.goto("/admin/").ok
