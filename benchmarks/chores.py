"""The longest wait for a flip while staff do the heaviest things that they can, all at once."""

import asyncio
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from random import Random

from django.db import connection, transaction
from django.utils import timezone

from benchmarks import played_classes
from benchmarks.demo_site import Site
from cards import uploads
from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from files.data_folder import DATABASE_FILE
from files.media import Media
from games.children import Child
from games.matchit.game_rules import MATCH_IT
from games.matchit.settings import MatchItSettings
from games.memory.game_rules import MEMORY
from games.memory.settings import MemorySettings
from games.models import Game, Move
from harness import stalling
from harness.pupil import Pupil, enrol, signed_in
from harness.server import Program, Server
from harness.tablet import Tablet, cookies_of
from players.models import Role, User
from records.models import Result
from seeds import simulation
from upkeep.backups import databases

PUPILS, SETS, PAIRS = 7100, 200, 30
YEAR_OF_GAMES, HEAVY_PUPILS_GAMES = 300, 5000
EXPORTS, STALLED_DOWNLOADS, STALLED_UPLOADS = 10, 25, 4
PLAYING, FLIP_EVERY = 25, 0.5
SOUND = Media(b"ID3\x03\x00" + Random(1).randbytes(9_900_000), "mp3")


@dataclass(frozen=True)
class School:
    admin: dict[str, str]
    playing: list[dict[str, str]]
    old_class_id: int
    exported_class_id: int
    heavy_pupil_id: int


def measure(site: Site) -> dict[str, float]:
    with _own_data(site.program) as program:
        school = _fill()
        with program.serve() as server, ExitStack() as stalled:
            for _ in range(STALLED_DOWNLOADS):
                path = f"/uploads/{SOUND.name}"
                stalled.enter_context(stalling.download(server.address, path, school.admin))
            for _ in range(STALLED_UPLOADS):
                path = "/admin/sets/new/"
                stalled.enter_context(stalling.upload(server.address, path, school.admin))
            figures = asyncio.run(_play_beside_chores(server, school))
        if User.objects.filter(school_class=school.old_class_id) or Game.objects.deserted():
            raise RuntimeError("The class was not deleted.")
    return figures


@contextmanager
def _own_data(demo: Program) -> Iterator[Program]:
    """Work on a copy of the demo, so that the other parts do not meet this large school."""
    folder, usual = demo.data_dir.with_name("chores"), connection.settings_dict["NAME"]
    shutil.copytree(demo.data_dir, folder, ignore=shutil.ignore_patterns(f"{DATABASE_FILE}*"))
    databases.save_to(folder / DATABASE_FILE)
    connection.close()
    connection.settings_dict["NAME"] = folder / DATABASE_FILE
    try:
        yield Program(folder)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual


async def _play_beside_chores(server: Server, school: School) -> dict[str, float]:
    pupils = [Pupil(server.address, cookies) for cookies in school.playing]
    admin, waits, megabytes = Tablet(server.address, school.admin), list[float](), list[float]()

    async def play(pupil: Pupil, due: float) -> None:
        while not chores.done():
            await asyncio.sleep(due - time.perf_counter())
            await pupil.flip()
            waits.append(time.perf_counter() - due)  # By the clock, so that a stall counts.
            await pupil.deal()
            due += FLIP_EVERY

    async def download(path: str, start: bytes) -> None:
        async with admin.http.get(path) as answer:
            if await answer.content.readexactly(len(start)) != start:
                raise RuntimeError(f"{path} gave something else.")
            async for _chunk in answer.content.iter_any():
                pass

    async def weigh() -> None:
        while not chores.done():
            megabytes.append(server.resident_bytes() / 10**6)
            await asyncio.sleep(0.2)

    for pupil in pupils:
        await pupil.deal()
    began, results = (
        time.perf_counter(),
        f"/teacher/classes/{school.exported_class_id}/results.xlsx",
    )
    chores = asyncio.gather(
        admin.post(f"/teacher/classes/{school.old_class_id}/delete/", {"sure": "on"}),
        download(f"/teacher/pupils/{school.heavy_pupil_id}/export/", b"{"),
        *(download(results, b"PK") for _ in range(EXPORTS)),
    )
    playing = (play(each, began + FLIP_EVERY * n / PLAYING) for n, each in enumerate(pupils))
    await asyncio.gather(chores, weigh(), *playing)
    await asyncio.gather(*(each.http.close() for each in (*pupils, admin)))
    return {
        "worst_flip_during_chores_ms": round(1000 * max(waits)),
        "rss_during_chores_mb": round(max(megabytes)),
        "flips_during_chores": len(waits),
        "chores_seconds": round(time.perf_counter() - began),
    }


@transaction.atomic
def _fill() -> School:
    everyone = enrol(PUPILS)
    old_class, heavy = everyone[0].school_class, everyone[-1]
    assert old_class
    _give_games(list(old_class.pupils.all()), YEAR_OF_GAMES)
    _give_games([heavy], HEAVY_PUPILS_GAMES)
    [exported] = played_classes.add_classes(1)
    uploads.store([SOUND])
    for number in range(SETS):
        card_set = CardSet(names={"nb": f"Ord {number}"}, audience=Audience.SCHOOL)
        card_set.set_pairs(Pair(Face("text", f"ord {n}", sound=SOUND.name)) for n in range(PAIRS))
        card_set.save()
    admin = cookies_of(User.objects.create_user("chores", role=Role.ADMIN))
    return School(admin, signed_in(PLAYING), old_class.pk, exported.pk, heavy.pk)


def _give_games(pupils: Sequence[User], count: int) -> None:
    """Give each so many whole games, half of each kind, as copies of two that are simulated."""
    random = Random(1)
    for pupil in pupils:
        child = Child.at_random(random)
        simulation.record(MEMORY, MemorySettings("4x4"), pupil, child, timezone.now(), random)
        simulation.record(MATCH_IT, MatchItSettings(), pupil, child, timezone.now(), random)
        for game in list(pupil.hosted_games.all()):
            _copy(game, count // 2 - 1)


def _copy(game: Game, copies: int) -> None:
    first = Game.objects.latest("pk").pk
    new_uuid = f"printf('%%032x', n + {first})"
    own = {"id": "NULL", "game_id": f"n + {first}", "game_uuid": new_uuid}
    for model, where, values in (
        (Game, f"id = {game.pk}", {"id": f"n + {first}", "uuid": new_uuid}),
        (game.seats.model, f"game_id = {game.pk}", own),
        (Move, f"game_id = {game.pk}", own),
        (Result, f"game_uuid = '{game.uuid.hex}'", own),
    ):
        table, columns = model._meta.db_table, [str(each.column) for each in model._meta.fields]
        chosen = ", ".join(values.get(column, f'"{column}"') for column in columns)
        with connection.cursor() as cursor:
            cursor.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT %s)"
                f" INSERT INTO {table} ({', '.join(columns)})"
                f" SELECT {chosen} FROM copies CROSS JOIN {table} WHERE {where}",
                [copies],
            )
