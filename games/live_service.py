"""What only happens to a live game, where each child has a device and the server keeps the time."""

from django.db import transaction
from django.utils import timezone

from games import service
from games.models import Game, GameQuerySet
from games.table import AnyTable, Table
from games.urls import GAMES
from players.models import SchoolClass


def start(table: AnyTable, school_class: SchoolClass) -> None:
    game = table.game
    game.host, game.school_class = None, school_class
    game.heard_ms = None if school_class.is_paused else 0
    service.start(table)
    service.schedule(table, game.started_at)


def lock(game_id: int) -> AnyTable:
    game = Game.objects.select_for_update().get(pk=game_id)
    return Table.load(GAMES[game.kind].kind, game, timezone.now())


def make_due_moves(games: GameQuerySet) -> None:
    """Several processes may try at once. Under the lock, only the first finds a move to make."""
    for game_id in games.filter(due_at__lte=timezone.now()).values_list("pk", flat=True):
        with transaction.atomic():
            table = lock(game_id)
            if not service.make_due_move(table, table.now):
                service.schedule(table, table.now)


@transaction.atomic
def let_computer_stand_in(game_id: int, player_id: int | None, for_good: bool = False) -> None:
    table = lock(game_id)
    for seat in table.seats:
        if seat.player_id == player_id and not seat.computer:
            seat.has_stand_in, seat.has_left = True, seat.has_left or for_good
            seat.save(update_fields=["has_stand_in", "has_left"])
    service.schedule(table, table.now)


def set_paused(game_id: int, is_paused: bool) -> None:
    game = (table := lock(game_id)).game
    game.clock = (game.clock.away if is_paused else game.clock.back)(game.ms_at(table.now))
    game.save(update_fields=service.CLOCK_FIELDS)
    table.set_time(table.now)
    service.schedule(table, table.now)


def end(game_id: int) -> None:
    service.end(lock(game_id))
