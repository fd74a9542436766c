"""Real servers that are killed, and that share a database and nothing else."""

import asyncio
import io
import os
import select
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import cycle
from types import SimpleNamespace
from unittest.mock import Mock, patch
from urllib.parse import quote

import pytest

from cards.models import CardSet
from cards.pairs import uploads_of
from config.management.commands import serve
from games.models import Game, Move
from harness import crashes
from harness.pupil import signed_in
from harness.server import is_alive
from records.models import Result
from server import supervisor, system, workers
from tests.live.tables import seat
from tests.media import picture, upload
from tests.serving import Device, program_in, until
from tests.tabs import pairs_of

pytestmark = pytest.mark.slow


def test_no_acknowledged_move_is_lost_when_every_process_is_killed(transactional_db, tmp_path):
    flips = asyncio.run(crashes.play_through(3, program_in(tmp_path), signed_in(25)))
    games = {flip.game for flip in flips}
    assert (crashes.lost(flips), crashes.broken(games)) == (set(), [])

    # Both checks can fail.
    last = next(x for x in reversed(flips) if Move.objects.filter(tap=x.tap).exists())
    game = Game.objects.get(uuid=last.game)
    game.moves.filter(number__gte=game.moves.get(tap=last.tap).number).delete()
    assert (crashes.lost(flips), crashes.broken(games)) == ({last}, [game])


def test_a_worker_that_dies_is_replaced_and_none_outlives_serve(transactional_db, tmp_path):
    with program_in(tmp_path).serve("--workers", "1") as server:
        until(lambda: len(server.processes()) == 2)
        (first := server.processes()[1]).kill()
        until(lambda: server.processes()[1:] not in ([], [first]))
        assert Device(server).send("/healthz").status == 200
        second = server.processes()[1]
        server.process.kill()
        until(lambda: not is_alive(second))


def test_a_frozen_worker_is_replaced_and_a_waiting_request_is_answered(
    transactional_db, tmp_path, monkeypatch
):
    program = program_in(tmp_path)
    monkeypatch.setattr(supervisor, "SILENT_ROUNDS", 3)
    for name, value in {**program.environment, "VRI_DATA_DIR": str(program.data_dir)}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    with system.listen("127.0.0.1", 0) as listener:
        device = Device(SimpleNamespace(address=f"http://127.0.0.1:{listener.getsockname()[1]}"))
        slot = supervisor.Slot(workers.command([listener], 1, 2), [listener.fileno()])
        try:
            first = slot.process
            for _round in range(5):  # More than it would be given if it were silent.
                select.select([slot.line], [], [], 60)
                slot.look_after()
            assert slot.process is first

            first.send_signal(signal.SIGSTOP)
            with ThreadPoolExecutor(1) as pool:
                waiting = pool.submit(device.send, "/healthz")
                for _round in range(5):
                    slot.look_after()
                assert (waiting.result().status, first.poll()) == (200, -signal.SIGKILL)
        finally:
            slot.end(0)


def signs_of_life(stuck_seconds, tries):
    async def give():
        for _ in range(tries):
            await workers.Worker._give_sign_of_life(worker)

    ours, theirs = socket.socketpair()
    with ours, theirs:
        worker = Mock(_supervisor=theirs, **{"asgi.move_line.stuck_seconds": stuck_seconds})
        asyncio.run(give())
        theirs.close()
        return len(ours.recv(tries))


def test_a_worker_whose_moves_are_stuck_gives_no_sign_of_life():
    assert (signs_of_life(20, tries=1), signs_of_life(61, tries=1)) == (1, 0)


def test_a_worker_does_not_wait_for_a_supervisor_that_has_stopped_reading():
    assert 0 < signs_of_life(0, tries=10_000) < 10_000


def test_every_worker_has_its_socket_before_the_data_is_prepared(monkeypatch):
    opened, open_by_then = [], []

    def listener_beside(first, real=system.listener_beside):
        opened.append(real(first))
        return opened[-1]

    def prepare(host):
        open_by_then.extend(each for each in opened if each.fileno() > 0)
        raise KeyboardInterrupt

    monkeypatch.setattr(system, "listener_beside", listener_beside)
    monkeypatch.setattr(serve, "prepare", prepare)
    monkeypatch.setattr(serve.locks, "preparing", nullcontext)
    with patch.dict(os.environ):
        serve.Command().handle(host="127.0.0.1", port=0, https_port=None, workers=4)
    assert len(open_by_then) == 3


def test_the_supervisor_is_small():
    script = "import sys, server.supervisor; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_two_servers_carry_sign_in_pictures_and_a_table_and_one_may_be_killed(
    transactional_db, tmp_path, ada, emil, admin
):
    one, other = (program_in(tmp_path / name).serve("--workers", "1") for name in "ab")
    with one as first, other as second:
        editor = Device([first, second], admin)
        form = {"name_nb": "Foto", "audience": 2, "version": 0, "draft": "[]"}
        photos = [upload(f"foto {n}.png", picture(n)) for n in range(6)]
        assert editor.send_form("/admin/sets/new/", {**form, "files": photos}).status == 302

        devices = {pupil.pk: Device([first, second]) for pupil in (ada, emil)}
        for pupil in (ada, emil):
            animal = f"{pupil.school_class.sign_in_path}{quote(pupil.animal)}/"
            (device := devices[pupil.pk]).send(animal, {"picture": pupil.pictures.split()})
            for name in uploads_of(CardSet.objects.get(slug="foto").pairs)[:2]:
                assert device.send(f"/uploads/{name}").headers["Content-Type"] == "image/jpeg"

        game = seat([ada, emil], kind="memory", query="cards=foto&grid=3x4")
        mover, watcher = (devices[each.player_id] for each in game.seats.all())
        watcher.servers = cycle([second])
        with watcher.listening(place=str(game.uuid)) as stream:
            for seen, card in enumerate(card for pair in pairs_of(game) for card in pair):
                if seen == 5:
                    first.kill()
                    mover.servers = cycle([second])
                values = {"card": card, "tap": f"tap{seen}", "seen": seen}
                assert mover.send(f"/memory/{game.uuid}/move/", values).status == 200
                told = next(each for each in stream if each.get("version") == seen + 1)
                assert f"Kort {card + 1}: foto" in told["html"]
    assert sorted(Result.objects.values_list("score", flat=True)) == [6]  # The other never moved.


@pytest.mark.parametrize(
    ("cores", "count", "shares"),
    [({0, 1}, 2, [[0], [1]]), ({2, 3, 6}, 2, [[2, 6], [3]]), ({0, 1}, 3, [])],
)
def test_workers_share_out_the_cores_if_there_are_enough(monkeypatch, cores, count, shares):
    given = []
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _pid: cores, raising=False)
    monkeypatch.setattr(os, "sched_setaffinity", lambda _pid, own: given.append(own), raising=False)
    for place in range(count):
        system.keep_to_own_cores(place, count)
    assert given == shares


@pytest.mark.parametrize(
    ("path", "megabytes", "is_on_disk"),
    [
        ("/admin/sets/new/", 2, True),
        ("/admin/sets/new/", 0.5, False),
        ("/admin/import/", 20, False),
        ("/teacher/classes/1/import/", 20, False),
    ],
)
def test_photos_wait_on_disk_and_a_class_list_never_does(rf, path, megabytes, is_on_disk):
    request = rf.post(path, {"file": io.BytesIO(bytes(int(megabytes * 2**20)))})
    assert hasattr(request.FILES["file"], "temporary_file_path") == is_on_disk
    request.close()
