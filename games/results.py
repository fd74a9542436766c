import msgspec

from games.table import AnyTable
from records.models import Result

# What can change when a table plays on after the first win.
REVISED = [
    "finished_at",
    "moves",
    "seconds",
    "score",
    "place",
    "opponents",
    "observations",
    "stand_in_moves",
]


def write_results(table: AnyTable) -> None:
    """One result for each seat that has a player, from the game's log."""
    kind, game, setup = table.kind, table.game, table.game.setup
    opening = msgspec.convert(game.opening, kind.state_type)
    moves = list(game.moves.all())
    by_stand_in = {place: move.seat for place, move in enumerate(moves) if move.is_by_stand_in}
    log = [
        (move.seat, msgspec.convert(move.action, kind.action_type), move.at_ms) for move in moves
    ]
    outcomes = list(
        zip(table.seats, kind.outcomes(table.state, opening, log, by_stand_in), strict=True)
    )
    results = [
        Result(
            player=seat.player,
            game_uuid=game.uuid,
            seat=seat.number,
            kind=game.kind,
            finished_at=game.moved_at,
            card_set=setup.card_set,
            card_set_names=setup.card_set_names,
            grid=setup.grid,
            settings=setup.settings,
            record_group=setup.record_group,
            stand_in_moves=[*by_stand_in.values()].count(seat.number),
            seconds=game.played_ms // 1000,
            opponents=[
                {"played_by": other.played_by, "score": theirs.score, "place": theirs.place}
                for other, theirs in outcomes
                if other is not seat
            ],
            **vars(outcome),
        )
        for seat, outcome in outcomes
        if seat.player and (outcome.moves or not seat.has_stand_in)
    ]
    Result.objects.bulk_create(
        results, update_conflicts=True, unique_fields=["game_uuid", "seat"], update_fields=REVISED
    )
