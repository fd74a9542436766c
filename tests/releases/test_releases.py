"""Data that a release has stored opens, whole, in this one."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from random import Random

import pytest
from django.conf import global_settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.core.serializers.json import DjangoJSONEncoder
from django.test import Client
from django.utils import timezone

from cards import uploads
from cards.models import CardSet, Recording
from cards.pairs import uploads_of
from games.children import Child
from games.engine import store as game_store
from games.engine.loaded_game import LoadedGame
from games.models import Game, PackedGame
from games.registry import GAMES
from harness.server import Program
from players.models import User, pupils_visible_to
from records.learning import store
from records.models import Result
from seeds import simulation
from tests.factories import PASSWORD
from tests.playing import play
from tests.releases import school
from upkeep import finished_games

pytestmark = pytest.mark.slow

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/pupils.json"))


def assert_holds(found, stored):
    """A later release may add to what is stored, and never change it. It may weigh answers anew."""
    if isinstance(stored, dict):
        for key in stored.keys() - {"exported_at", "format", "knowledge"}:
            assert_holds(found[key], stored[key])
    elif isinstance(stored, list):
        for pair in zip(found, stored, strict=True):
            assert_holds(*pair)
    else:
        assert found == stored


def test_there_is_a_folder_for_this_release():
    assert version("vri-og-vend") in [each.name for each in RELEASES]


@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)
def test_its_data_opens_and_its_games_go_on(
    release, transactional_db, tmp_path, settings, time_machine, client_of
):
    is_first = release.name == "1.0.0"
    settings.BACKUP_DIR = tmp_path / "kept"
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    program = Program(shutil.copytree(release, tmp_path / "data"))
    assert program.run("backup", str(tmp_path / "backup.zip")).returncode == 0
    call_command("restore", tmp_path / "backup.zip")  # Which migrates, as `serve` does.
    stored = json.loads((release / "pupils.json").read_text())
    time_machine.move_to(stored[0]["exported_at"])

    settings.SECRET_KEY = (release / "secret_key").read_text().strip()
    with closing(sqlite3.connect(program.data_dir / "vriogvend.sqlite3")) as database:
        [(key, data)] = database.execute("SELECT session_key, session_data FROM django_session")
    # A restore signs everyone out, and an upgrade must not.
    Session.objects.create(pk=key, session_data=data, expire_date=timezone.now() + timedelta(1))
    (still_open := Client()).cookies["sessionid"] = key
    assert still_open.get("/").wsgi_request.user.is_authenticated

    assert_holds(json.loads(json.dumps(school.pupils(), cls=DjangoJSONEncoder)), stored)
    assert uploads.are_stored(uploads_of(CardSet.objects.get(slug="bilder").pairs))
    (teacher := Client()).post("/login/", {"username": "kari", "password": PASSWORD})
    ada = User.objects.get(given_name="Ada")
    assert teacher.get(f"/teacher/pupils/{ada.pk}/").status_code == 200

    # The same people see the same things, and nobody meets the word "school".
    kari, admin = (User.objects.get(username=name) for name in ("kari", "admin"))
    assert kari.workplaces.own == admin.workplaces.managed == [ada.school_class.school]
    assert (kari.manages_a_school, kari.workplaces.are_several) == (False, False)
    assert kari.is_editor == (not is_first)
    assert {*pupils_visible_to(kari)} == {*pupils_visible_to(admin)}
    assert CardSet.objects.offered_to(ada).get(slug="bilder").school == ada.school_class.school
    assert client_of(admin).get("/admin/backup/").status_code == 200

    if not is_first:
        assert uploads.are_stored([Recording.objects.get().sound])
        progress = ada.progress.get(card_set="letters")
        assert (progress.rounds, ada.needs.calm) == (1, True)
        [was] = [each for each in stored[0]["progress"] if each["card_set"] == "letters"]
        knowledge = store.knowledge_in(progress)
        usual_way = was["knowledge"] if release.name == "1.1.0" else was["knowledge"]["ways"][""]
        assert knowledge.items.keys() == usual_way["items"].keys()
        assert knowledge.answered == 10
        assert len(store.learning_in(progress).months) == 1

    assert "Ada" in Client().get(ada.sign_in_path, follow=True).text  # Her printed card.

    logs = {game.pk: game_store.moves(game.pk) for game in Game.objects.all()}
    finished_games.pack_some()
    assert PackedGame.objects.exists()
    assert {pk: game_store.moves(pk) for pk in logs} == logs

    unfinished, random = list(Game.objects.filter(status="playing")), Random(1)
    assert len(unfinished) == (4 if is_first else 5)
    for game in unfinished:
        kind, players = GAMES[game.kind].rules, [each.player for each in game.seats.all()]
        assert client_of(players[0]).get(game.get_absolute_url()).status_code == 200
        table = LoadedGame.load(kind, game, timezone.now())
        decide = simulation.decider(kind, Child.at_random(random), random)
        while table.is_playing:
            time_machine.shift(4)
            player = players[kind.turn(table.state) or 0] or players[0]
            action = decide(table.state, table.now_ms + 4000)
            table = play(kind, game.uuid, player, action, f"tap{random.random()}")
        assert Result.objects.filter(game_uuid=game.uuid).count() == len([*filter(None, players)])
