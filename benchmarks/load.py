"""A school at play: flips a second beside the floor, and the wait as pupils are added."""

import asyncio
import io
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random
from statistics import fmean

import aiohttp
import uvloop
from PIL import Image

from benchmarks import teacher_page
from benchmarks.pupil import CARDS, Pupil, signed_in
from benchmarks.server import Site
from benchmarks.tablet import Tablet, cookies_of, p95_ms
from players.models import Role, User

PUPILS, MORE_PUPILS, FLIP_EVERY, TARGET_MS = 300, 50, 2, 100
SECONDS = 60
AT_ONCE, ROUNDS, ROUND_SECONDS = 16, 24, 1
PHOTOS, PHOTO_SIZE = 5, (4032, 3024)

Cookies = dict[str, str]


@dataclass
class Staff:
    """Does the staff's chores beside the children, each again as soon as it ends."""

    teacher: Cookies
    admin: Cookies
    class_id: int
    photos: list[bytes]

    async def export(self, tablet: Tablet) -> None:
        async with tablet.http.get(f"/teacher/classes/{self.class_id}/results.xlsx") as answer:
            if not (await answer.read()).startswith(b"PK"):
                raise RuntimeError("That was no workbook.")

    async def upload(self, tablet: Tablet) -> None:
        form = aiohttp.FormData({"name_nb": "Foto", "audience": "0", "version": "0", "draft": "[]"})
        for number, photo in enumerate(self.photos):
            form.add_field("files", io.BytesIO(photo), filename=f"foto {number}.jpg")
        async with tablet.http.post("/admin/sets/new/", data=form) as answer:
            if "HX-Redirect" not in answer.headers:
                raise RuntimeError("The photos were not saved.")


@dataclass
class Run:
    address: str
    errors: int = 0
    waits: list[float] = field(default_factory=list)
    chores: int = 0
    megabytes: float = 0
    sums: list[float] = field(default_factory=list)

    async def succeeds(self, request: Awaitable[object]) -> bool:
        try:
            await request
        except (aiohttp.ClientError, TimeoutError, RuntimeError) as error:
            print(f"A request failed: {error!r}", file=sys.stderr)
            self.errors += 1
            return False
        return True


def measure(site: Site) -> dict[str, float]:
    racing = Run(site.address)
    ours, floor = uvloop.run(_race(racing, signed_in(AT_ONCE)))
    staff, pupils, runs = _staff(), list[Cookies](), dict[int, Run]()
    # From the target and upwards while it holds, or else downwards until it does.
    count, held = PUPILS, [0]
    while count and count not in runs:
        pupils += signed_in(count - len(pupils))
        runs[count] = uvloop.run(_lesson(site, pupils[:count], staff))
        wait, pace = p95_ms(runs[count].waits), _pace(runs[count])
        print(f"{count} pupils: {wait} ms, while a sum took {pace} µs", file=sys.stderr)
        held += [count] * (wait <= TARGET_MS)
        count += MORE_PUPILS if wait <= TARGET_MS else -MORE_PUPILS
    return {
        "flips_a_second": round(ours),
        "floor_a_second": round(floor),
        "flip_ratio_to_floor": round(ours / floor, 2),
        "flip_p95_ms": p95_ms(runs[PUPILS].waits),
        "sum_us": _pace(runs[PUPILS]),
        "exports_and_uploads": runs[PUPILS].chores,
        "server_rss_mb": round(runs[PUPILS].megabytes),
        "pupils_held": max(held),
        "errors": racing.errors + sum(run.errors for run in runs.values()),
    }


async def _race(run: Run, cookies: list[Cookies]) -> list[float]:
    """Time flips and the floor in short turns, so that a slow spell hits both alike."""
    pupils = [Pupil(run.address, each) for each in cookies]

    async def flip(pupil: Pupil) -> None:
        await pupil.deal()
        await pupil.flip()

    async def floor(pupil: Pupil) -> None:
        await pupil.post("/floor/move/", {"card": 0, "tap": "0" * 32, "seen": 0})

    async def rate(request: Callable[[Pupil], Awaitable[None]]) -> float:
        began, done = time.perf_counter(), 0

        async def keep_busy(pupil: Pupil) -> None:
            nonlocal done
            while time.perf_counter() < began + ROUND_SECONDS:
                has_succeeded = await run.succeeds(request(pupil))
                done += has_succeeded

        await asyncio.gather(*map(keep_busy, pupils))
        return done / (time.perf_counter() - began)

    for pupil in pupils:  # One by one, or the first worker to wake takes every connection.
        await run.succeeds(pupil.deal())
    _warm_up, *rounds = [(await rate(flip), await rate(floor)) for _ in range(ROUNDS + 1)]
    await asyncio.gather(*(pupil.http.close() for pupil in pupils))
    return [sum(rates) / ROUNDS for rates in zip(*rounds, strict=True)]


async def _lesson(site: Site, cookies: list[Cookies], staff: Staff) -> Run:
    run, random = Run(site.address), Random(1)
    pupils = [Pupil(site.address, each) for each in cookies]
    teacher, admin = Tablet(site.address, staff.teacher), Tablet(site.address, staff.admin)

    async def arrive(pupil: Pupil) -> None:
        """Bring a pupil some way into a game, as in a lesson that is under way."""
        async with door:
            await run.succeeds(pupil.deal())
            listening.append(asyncio.create_task(run.succeeds(pupil.keep_listening())))
            for _ in range(random.randrange(CARDS)):
                await run.succeeds(pupil.flip())

    async def play(pupil: Pupil, offset: float) -> None:
        for due in (start + offset + at for at in range(0, SECONDS, FLIP_EVERY)):
            await asyncio.sleep(due - time.perf_counter())
            await run.succeeds(pupil.flip())
            run.waits.append(time.perf_counter() - due)  # By the clock, so that a stall counts.
            await run.succeeds(pupil.deal())

    async def repeat(chore: Callable[[], Awaitable[None]]) -> None:
        while time.perf_counter() < start + SECONDS:
            has_succeeded = await run.succeeds(chore())
            run.chores += has_succeeded

    async def weigh() -> None:
        while True:
            run.megabytes = max(run.megabytes, site.server.resident_bytes() / 10**6)
            run.sums.append(_time_a_sum())
            await asyncio.sleep(0.5)

    door, listening = asyncio.Semaphore(8), list[asyncio.Task[bool]]()
    await asyncio.gather(*map(arrive, pupils))
    start, weighing = time.perf_counter(), asyncio.create_task(weigh())
    await asyncio.gather(
        *(play(pupil, FLIP_EVERY * random.random()) for pupil in pupils),
        repeat(partial(staff.export, teacher)),
        repeat(partial(staff.upload, admin)),
    )
    for task in (weighing, *listening):
        task.cancel()
    await asyncio.gather(*(each.http.close() for each in (*pupils, teacher, admin)))
    return run


def _time_a_sum() -> float:
    """Time a fixed sum in CPU time, to tell a slow machine from a slow server."""
    began = time.thread_time()
    sum(number * number for number in range(10_000))
    return time.thread_time() - began


def _pace(run: Run) -> int:
    return round(10**6 * fmean(run.sums))


def _staff() -> Staff:
    [school_class] = teacher_page.add_classes(1)
    school_class.teachers.add(teacher := User.objects.create_user("exports"))
    admin = User.objects.create_user("uploads", role=Role.ADMIN)
    return Staff(
        cookies_of(teacher), cookies_of(admin), school_class.pk, [*map(_photo, range(PHOTOS))]
    )


def _photo(seed: int) -> bytes:
    """Make a photo that is as large as a phone's, in pixels and in bytes."""
    grain = Image.frombytes("RGB", (504, 378), Random(seed).randbytes(3 * 504 * 378))
    grain.resize(PHOTO_SIZE).save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()
