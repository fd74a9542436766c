"""Games whose figures can be worked out by eye."""

from cards.grids import GRIDS
from tests.factories import ResultFactory


def memory(pupil, moves, forgotten=0, remembered=4, grid="3x4", equal_faces=True, **fields):
    misses = moves - GRIDS[grid].pairs
    return ResultFactory(
        player=pupil,
        moves=moves,
        grid=grid,
        settings={"equal_faces": equal_faces},
        observations={"misses": misses, "forgotten_misses": forgotten, "remembered": remembered},
        **fields,
    )


def chance(card, on, made=True, **rest):
    quantity = int(card.partition("-")[2])
    usual = {"forced": True, "guessed": False, "helped": False}
    return {"card": card, "on": on, "quantity": quantity, "made": made, **usual, **rest}


def match_it(pupil, chances=(), mix_ups=None, hands="hidden", hints=0, card_set="full", **fields):
    return ResultFactory(
        player=pupil,
        kind="matchit",
        card_set=card_set,
        card_set_names={"nb": "Fra 6 år"},
        grid="",
        record_group="",
        settings={"hands": hands},
        opponents=[{"played_by": "gentle", "score": 2, "place": 2}],
        observations={
            "chances": [*chances],
            "refused": [],
            "mix_ups": mix_ups or {},
            "hints": hints,
        },
        **fields,
    )


def mixes_up(pupil, **how):
    for _ in range(5):
        match_it(pupil, mix_ups={"6-7": [1, 2], "1-2": [0, 4], "1-9": [0, 4]}, **how)


def misses_ten_frames(pupil, **how):
    for _ in range(5):
        frames = [chance("purple-4", on, made=False) for on in ("red-4", "blue-4")]
        match_it(pupil, [*frames, *[chance("red-3", "blue-3")] * 2], **how)


def misses_most(pupil, **how):
    for _ in range(5):
        match_it(pupil, [chance("red-3", "blue-3", made=False)] * 2, **how)


def finds_more(pupil, **how):
    for number in range(6):
        match_it(pupil, [chance("red-3", "blue-3", made=number > 2)] * 2, **how)


def forgets(pupil, **how):
    for _ in range(5):
        memory(pupil, 40, forgotten=25, remembered=5, grid="4x4", **how)


def improves(pupil):
    for moves in (30, 27, 24, 18, 15, 12):
        memory(pupil, moves)
