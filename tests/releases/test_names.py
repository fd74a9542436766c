"""Programs that were written against release 1.0.0 keep working."""

import inspect
import os
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from unittest import mock
from uuid import uuid4

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import QueryDict

from config.old_names.importing import CHANGES, address_today
from config.old_names.table import OLD_NAMES
from games.engine import dealing, service
from games.engine.loaded_game import LoadedGame
from games.registry import GAMES
from live import rooms
from players.signin import guesses, sessions
from records.models import Result
from tests.school.worked_example import chance, match_it, memory

# A line for each public name: its module, the name, and its arguments in their order.
NAMES = Path(__file__).with_name("1.0.0-names.txt").read_text().splitlines()

# Everywhere else in the tests a warning is an error, so the project itself uses no old name.
pytestmark = pytest.mark.filterwarnings("ignore:.* is deprecated. Use :DeprecationWarning")


def takes_the_same_arguments(target, old):
    function = target
    if inspect.isclass(target):
        function = target.__new__ if issubclass(target, tuple) else target.__init__
    renamed = getattr(function, "old_arguments", {})
    today = list(inspect.signature(target).parameters.values())
    kept, added = today[: len(old)], today[len(old) :]
    same = len(kept) == len(old) and all(
        name == "self" or each.kind == each.VAR_KEYWORD or renamed.get(name, name) == each.name
        for name, each in zip(old, kept, strict=True)
    )
    return same and all(x.default is not x.empty or x.kind == x.VAR_KEYWORD for x in added)


def test_every_public_name_imports_and_takes_the_same_arguments():
    changed = []
    for line in NAMES:
        module, _, rest = line.partition(" ")
        name, has_arguments, arguments = rest.removesuffix(")").partition("(")
        target = resolve_name(f"{module}:{name}")
        if has_arguments and not takes_the_same_arguments(target, arguments.split()):
            changed.append(line)
    assert len(NAMES) == 1372
    assert changed == []


def test_the_comparison_notices_a_renamed_a_moved_and_a_new_required_argument():
    assert takes_the_same_arguments(lambda a, b, c=0: None, ["a", "b"])
    for function in (lambda a, c: None, lambda b, a: None, lambda a: None, lambda a, b, c: None):
        assert not takes_the_same_arguments(function, ["a", "b"])


def test_every_row_of_the_table_leads_somewhere():
    for module in CHANGES:
        import_module(module)
    for row in OLD_NAMES:
        resolve_name(row.partition("(")[0])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("games.table:Table", "games.engine.loaded_game:LoadedGame"),
        ("games.service:play", "games.engine.service:play"),
        ("cards.models:Deck", "games.matchit.models:Deck"),
        ("players.audit.models:note", "players.audit.audit_log:record"),
        ("school.lesson:Doing", "school.lesson.activity:Activity"),
    ],
)
def test_an_old_name_is_the_same_object_and_the_warning_names_the_new(old, new):
    module, name = old.split(":")
    with pytest.warns(DeprecationWarning, match=f"{old} is deprecated. Use {new}.") as caught:
        found = getattr(import_module(module), name)
    assert found is resolve_name(new) is resolve_name(address_today(module, name))
    assert caught[0].filename == __file__


def test_a_name_that_never_was_is_still_missing():
    for module in ("games.table", "cards.models"):
        assert not hasattr(import_module(module), "Nothing")
    with pytest.raises(ModuleNotFoundError):
        import_module("games.nothing")


@pytest.mark.parametrize(
    "program",
    [
        "from games.memory.kind import MEMORY",
        "from cards.matchit import *; CARDS",
        "from school.reports.chance import of_so_few",
        "from seeds.children import Child",
        "from games import clock; clock.Clock",
    ],
)
def test_what_needed_no_django_still_needs_none(program):
    environment = {key: value for key, value in os.environ.items() if "DJANGO" not in key}
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)


def test_patching_an_old_module_reaches_the_code():
    before = service.RANDOM
    with mock.patch("games.service.RANDOM", "patched"):
        assert service.RANDOM == "patched"
    assert service.RANDOM is before


def test_a_game_is_played_with_the_old_names_and_keywords(ada):
    old_service, pages = import_module("games.service"), resolve_name("games.memory.urls:PAGES")
    choice = pages.read_choice(QueryDict("grid=2x2"), ada)
    table = resolve_name("games.table:Table").lay_out(
        kind=pages.kind, deal=choice.deal(ada, Random(1)), uuid=uuid4(), query=choice.query
    )
    old_service.start(table=table)
    flip = pages.read_action(QueryDict("card=0"))
    played = old_service.play(
        kind=table.kind, game_uuid=table.game.uuid, player=ada, action=flip, tap="first"
    )
    assert isinstance(played, LoadedGame)
    assert played.game.version == 1
    assert replace(played, kind=GAMES["matchit"].rules).rules.slug == "matchit"
    assert resolve_name("games.memory.board:Board")(table=played, seen=None).is_whole
    line = resolve_name("games.matchit.narration:Line")(
        sitter="Ada", icon="", text="", for_screen_reader=""
    )
    assert line.sitter == line.avatar == "Ada"


def test_reports_are_read_with_the_old_names(ada):
    memory(ada, 40, forgotten=30)
    match_it(ada, [chance("red-4", "blue-4")], {"6-7": [1, 1]})
    results = Result.objects.all()
    games = resolve_name("school.reports.played:by_pupil")(results)[ada.pk]
    assert sorted(game.observations.forgotten_misses for game in games) == [0, 30]
    assert sorted(len(game.observations.chances) for game in games) == [0, 1]
    assert resolve_name("school.reports.matchit:mix_ups")(games) == {(6, 7): (1, 1)}
    report = resolve_name("school.reports.pupil_report:PupilReport")(ada, results)
    assert report.match_it["games"] == 1
    assert report.misses is report.sections["memory"].misses


def test_a_compiled_query_still_gives_its_rows(ada, emil):
    compiled = resolve_name("players.compiled:Compiled")
    pupil = compiled(lambda pk: type(ada).objects.filter(pk=pk).select_related("school_class"))
    assert [pupil(pk=each) for each in (emil.pk, 0)] == [[emil], []]


def test_rooms_still_have_chairs(school_class, ada, emil):
    rooms.seat(school_class, [[ada, emil]], "memory", "")
    room = school_class.rooms.with_chairs().prefetch_related("chairs").get(chairs__player=ada)
    assert [chair.player for chair in room.chairs.all()] == [ada, emil]
    assert ada.chair.room == room


def test_admission_still_sends_a_stranger_away(rf, db):
    admission = import_module("games.admission")
    request = rf.post("/")
    request.user, request.session = AnonymousUser(), {}
    with (
        pytest.raises(admission.SentAway, match="front"),
        admission.seated(request, pages=GAMES["memory"], game_uuid=uuid4()),
    ):
        pass


def test_what_is_salted_comes_out_as_it_did(settings):
    settings.SECRET_KEY = "k" * 50
    user, session = mock.Mock(is_authenticated=True), mock.Mock(session_key="abc")
    assert sessions.stamp(mock.Mock(user=user, session=session)) == "4bdaad87b8cd"
    assert guesses._key("kari").startswith("fd9e479b2e6faa32")
    assert dealing._secret("id", "x").hex().startswith("abfe12fcd7e968f5")
