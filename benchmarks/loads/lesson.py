"""The load of a lesson: every game, robots, a live table, sign-ins and a teacher in each class."""

import asyncio
import time
from contextlib import AbstractContextManager
from functools import partial
from random import Random

import uvloop

from benchmarks.loads import board_page
from benchmarks.loads.board_page import BoardPage
from benchmarks.loads.run import Run, take_turns
from benchmarks.loads.school import Class, School, cookies
from benchmarks.loads.school import served as serve_school
from harness.server import Program
from harness.tablet import Tablet

# What the 25 pupils of a class do. The first four sit at one live table.
ACTIVITIES = [
    *[board_page.LIVE_TABLE] * 4,
    *[board_page.MEMORY] * 5,
    *[board_page.MEMORY_WITH_ROBOT] * 3,
    *[board_page.MATCH_IT] * 6,
    *[board_page.FIND] * 7,
]
SIGNS_IN_EVERY_SECONDS = 20 * 60
# What a teacher's open page asks for, and how often. One in five has the class's records open.
WATCHED = [("lesson/", 3)] * 4 + [("", 15)]
PACED_PUPILS, MOST_PUPILS = 300, 2600
PACED_TURNS = 2


def served(
    program: Program, pupils: int = MOST_PUPILS, workers: int = 2
) -> AbstractContextManager[School]:
    classes = pupils // len(ACTIVITIES)
    return serve_school(program, classes, tables=1, has_history=True, workers=workers)


def paced_in_turns(one: School, other: School) -> tuple[list[Run], list[Run]]:
    """Give two schools the same lesson, at a pace that both hold with ease."""
    return take_turns(
        partial(run, one, PACED_PUPILS), partial(run, other, PACED_PUPILS), PACED_TURNS
    )


def run(school: School, count: int) -> Run:
    return uvloop.run(_run(school, count))


async def _run(school: School, count: int) -> Run:
    classes, random, arriving = school.cast.classes[: count // len(ACTIVITIES)], Random(1), Run(0)
    places = [(each, *x) for each in classes for x in zip(each.pupils, ACTIVITIES, strict=True)]
    pages = [
        BoardPage(school.address, child, activity, arriving, seed=number)
        for number, (_class, child, activity) in enumerate(places)
    ]
    teachers = [Tablet(school.address, cookies(x.teacher)) for n, x in enumerate(classes)]
    door, run = asyncio.Semaphore(16), Run(count)

    async def arrive(page: BoardPage) -> None:
        async with door:
            await page.open()
            await page.hurry(random.randrange(12))

    async def begin(page: BoardPage) -> None:
        await asyncio.sleep(3 * random.random())
        await page.play()

    async def sign_in() -> None:
        while True:
            await asyncio.sleep(random.expovariate(count / SIGNS_IN_EVERY_SECONDS))
            number = random.randrange(count)
            signing_in = pages[number].sign_in(places[number][0].page)
            tasks.append(asyncio.create_task(pages[number].run.succeeds(signing_in)))

    async def watch(teacher: Tablet, own: Class, page: str, seconds: int) -> None:
        await asyncio.sleep(seconds * random.random())
        while True:
            began, counted = time.perf_counter(), pages[0].run
            await counted.succeeds(teacher.poll(f"/teacher/classes/{own.id}/{page}"))
            counted.teachers_waits.append(time.perf_counter() - began)
            counted.requests["teacher"] += 1
            await asyncio.sleep(began + seconds - time.perf_counter())

    await asyncio.gather(*map(arrive, pages))
    watching = (watch(x, classes[n], *WATCHED[n % len(WATCHED)]) for n, x in enumerate(teachers))
    tasks: list[asyncio.Task[object]] = []
    tasks += map(asyncio.create_task, (*map(begin, pages), *watching, sign_in()))
    await asyncio.sleep(5)  # Until the children are out of step with each other.
    for page in pages:
        page.run = run
    await run.watch(school)
    for task in tasks:
        if task.done():
            task.result()  # A child who has given up is a fault, and no lighter load.
        task.cancel()
    for page in pages:
        page.stop_listening()
    await asyncio.gather(*(each.http.close() for each in (*pages, *teachers)))
    return run
