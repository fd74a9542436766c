"""Keeps each player's `Progress` in step with their answers and their teachers' marks.

Any game can tell what a child knows, by putting a list of `Answer` in its observations.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from players.models import User
from players.written_once import Columns, written_once
from records.learning.answers import Answer, Way
from records.learning.knowledge import Knowledge, Mark
from records.learning.months import Months
from records.learning.ways import Learning
from records.models import CheckUpOrder, ItemMark, Progress, Result, ResultQuerySet

ANSWERS = "answers"
PROGRESS = Columns(Progress)

Fact = Result | ItemMark | CheckUpOrder


def answers_in(result: Result) -> list[Answer]:
    return msgspec.convert(result.observations.get(ANSWERS, []), list[Answer])


def with_answers(player: User) -> ResultQuerySet:
    """Return the player's counted results that hold answers, in the order they came."""
    results = Result.objects.filter(player=player, observations__has_key=ANSWERS)
    return results.counted().order_by("pk")


def learning_in(progress: Progress | None) -> Learning:
    return msgspec.convert(progress.knowledge if progress else {}, Learning)


def knowledge_in(progress: Progress | None, way: Way = Way.OWN) -> Knowledge:
    return learning_in(progress).knowledge(way)


def knowledge_of(player: User | None, card_set: str, way: Way = Way.OWN) -> Knowledge:
    return knowledge_in(progress_of(player.pk, card_set) if player else None, way)


def progress_of(player_id: int, card_set: str, locked: bool = False) -> Progress | None:
    rows = _progress(player_id, card_set, locked=locked)
    return PROGRESS.read(rows[0]) if rows else None


@written_once
def _progress(player_id: int, card_set: str, *, locked: bool) -> Any:
    found = Progress.objects.filter(player=player_id, card_set=card_set)
    return (found.select_for_update() if locked else found).values_list(*PROGRESS.names)


def learnings_of(player_ids: set[int], card_sets: set[str]) -> dict[tuple[int, str], Learning]:
    """Return what these players have learnt, by player and set."""
    return {
        (player_id, card_set): msgspec.json.decode(stored, type=Learning)
        for player_id, card_set, stored in _learnings(player_ids, card_sets)
    }


@written_once
def _learnings(player_ids: set[int], card_sets: set[str]) -> Any:
    found = Progress.objects.filter(player__in=player_ids, card_set__in=card_sets)
    return found.values_list("player", "card_set", "knowledge")


def time_of(fact: Fact) -> datetime:
    return fact.finished_at if isinstance(fact, Result) else fact.made_at


def history_of(player_id: int, card_set: str) -> Iterator[Fact]:
    """Yield all that a player's progress in a set rests on, the oldest first."""
    own = {"player": player_id, "card_set": card_set}
    results = Result.objects.counted().filter(**own, observations__has_key=ANSWERS)
    marks, orders = ItemMark.objects.filter(**own), CheckUpOrder.objects.filter(**own)
    yield from sorted([*results, *marks, *orders], key=_turn_of)


def _turn_of(fact: Fact) -> tuple[datetime, int, int]:
    """Return a key for sorting. At the same instant, the teacher has the last word."""
    return time_of(fact), (Result, ItemMark, CheckUpOrder).index(type(fact)), fact.pk


def fold(history: Iterable[Fact], learning: Learning | None = None) -> Learning:
    """Return what a history adds up to. A given `learning` is carried on from, and is changed."""
    learning = learning or Learning()
    for fact in history:
        day = timezone.localdate(time_of(fact)).toordinal()
        if isinstance(fact, Result):
            learning.take_in(answers_in(fact), day)
        elif isinstance(fact, ItemMark):
            learning.take_mark(Way(fact.way), fact.item, Mark(fact.is_known, day))
        else:
            learning.order_check_up()
    return learning


def learning_on(day: date, player_id: int, card_set: str) -> Learning:
    """Return what a player's history added up to at the end of a day. It reads all of it."""
    history = history_of(player_id, card_set)
    return fold(fact for fact in history if timezone.localdate(time_of(fact)) <= day)


def months_of(player_ids: Collection[int]) -> list[tuple[int, str, Months]]:
    """Return the months of each player and set, without reading the rest of their progress."""
    rows = Progress.objects.filter(player__in=player_ids)
    return [
        (player_id, card_set, msgspec.convert(months or {}, Months))
        for player_id, card_set, months in rows.values_list(
            "player", "card_set", "knowledge__months"
        )
    ]


def take_in(result: Result) -> None:
    """Add a new result's answers to its player's progress, in the transaction that stores it."""
    if ANSWERS in result.observations:
        progress = _lock(result.player_id, result.card_set)
        _add(progress, [result])
        _store(progress)


def set_mark(mark: ItemMark) -> ItemMark | None:
    """Store a new mark, and return the one from the same day that it corrects, if any.

    That one leaves no trace. A mark that is sent twice is stored once.
    """
    corrected = None
    while True:
        with transaction.atomic():
            progress = _lock(mark.player_id, mark.card_set)
            mark.made_at = timezone.now()
            earlier = marks_today(mark.player_id, mark.card_set, Way(mark.way)).get(mark.item)
            if earlier is None:
                mark.save()
                _add(progress, [mark])
                _store(progress)
                return corrected
        if earlier.is_known == mark.is_known:
            return corrected
        take_back(earlier)
        corrected = earlier


def marks_today(player_id: int, card_set: str, way: Way) -> dict[str, ItemMark]:
    marks = ItemMark.objects.filter(player=player_id, card_set=card_set, way=way)
    todays = marks.filter(made_at__date=timezone.localdate()).order_by("made_at", "pk")
    return {mark.item: mark for mark in todays}


def take_back(mark: ItemMark) -> None:
    """Delete a mark, and leave the progress as if it had never been made."""
    while True:
        replay = _replay(mark, counts=False)
        with transaction.atomic():
            if _store_if_current(replay):
                ItemMark.objects.filter(pk=mark.pk).delete()
                return
            transaction.set_rollback(True)


@transaction.atomic
def order_check_up(order: CheckUpOrder) -> None:
    """Store an order, unless the pupil is new to the set and so begins with a check-up anyway."""
    progress = progress_of(order.player_id, order.card_set, locked=True)
    if progress is not None:
        order.made_at = timezone.now()
        order.save()
        _add(progress, [order])
        _store(progress)


@contextmanager
def striking(result: Result, is_struck: bool) -> Iterator[None]:
    """Strike a result, or let it count again. The block runs in the transaction that does so."""
    while True:
        replay = _replay(result, counts=not is_struck) if ANSWERS in result.observations else None
        with transaction.atomic():
            own = Result.objects.filter(player=result.player_id)
            own.select_for_update().only("pk").get(pk=result.pk)
            if replay is None or _store_if_current(replay):
                result.is_struck = is_struck
                result.save(update_fields=["is_struck"])
                yield
                return
            transaction.set_rollback(True)


class _Replay(NamedTuple):
    """Holds a progress that was worked out without the lock, and the version that it replaces."""

    progress: Progress
    replaces: tuple[int, int] | None


def _replay(fact: Fact, counts: bool) -> _Replay:
    """Work out a progress with a fact, or without it.

    No lock is held, so that nobody waits. If the history grows meanwhile, it must be done again.
    """
    # The version is read first, so that no change to the history can come unnoticed.
    replaces = _version_of(progress_of(fact.player_id, fact.card_set))
    others = [each for each in history_of(fact.player_id, fact.card_set) if each != fact]
    progress = Progress(player_id=fact.player_id, card_set=fact.card_set)
    _add(progress, sorted([*others, fact], key=_turn_of) if counts else others)
    return _Replay(progress, replaces)


def _store_if_current(replay: _Replay) -> bool:
    progress = replay.progress
    stored = _lock(progress.player_id, progress.card_set)
    if _version_of(stored) != replay.replaces:
        return False
    progress.pk, progress.version = stored.pk, stored.version
    _store(progress)
    return True


def _version_of(progress: Progress | None) -> tuple[int, int] | None:
    """Return the row's id too, since a row that is deleted and made again counts from the start."""
    return (progress.pk, progress.version) if progress and not _is_empty(progress) else None


@transaction.atomic
def rebuild(player: User) -> None:
    """Work out all of a player's progress anew, as when two pupils are joined."""
    for slug in _sets_of(player):
        # The history is read under the lock, so it holds whatever was done by its last holder.
        progress = _lock(player.pk, slug)
        progress.knowledge, progress.rounds = {}, 0
        _add(progress, [*history_of(player.pk, slug)])
        _store(progress)


def _sets_of(player: User) -> list[str]:
    """Return the sets in a fixed order, so that two who lock them all cannot deadlock."""
    answered = with_answers(player).values_list("card_set", flat=True)
    marked = player.marks.values_list("card_set", flat=True)
    return sorted({*answered, *marked, *player.progress.values_list("card_set", flat=True)})


def _lock(player_id: int, card_set: str) -> Progress:
    """Return a progress that nobody else can change until the transaction ends, new if need be."""
    while (progress := progress_of(player_id, card_set, locked=True)) is None:
        # Another may add it at the same moment, or delete it again before we get the lock.
        new = Progress(player_id=player_id, card_set=card_set, played_at=timezone.now())
        Progress.objects.bulk_create([new], ignore_conflicts=True)
    return progress


def _add(progress: Progress, history: Sequence[Fact]) -> None:
    progress.knowledge = msgspec.to_builtins(fold(history, learning_in(progress)))
    for fact in history:
        progress.rounds += isinstance(fact, Result)
        if isinstance(fact, Result) or (isinstance(fact, ItemMark) and not progress.rounds):
            progress.played_at = time_of(fact)


def _is_empty(progress: Progress) -> bool:
    """Return whether a progress rests on neither a round nor a mark."""
    return not (progress.rounds or learning_in(progress).ways)


def _store(progress: Progress) -> None:
    if _is_empty(progress):
        progress.delete()
    else:
        progress.version += 1
        progress.save()
