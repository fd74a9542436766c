"""Makes two kinds of result agree with their game's log.

Release 1.0.0 left a stand-in's pairs out of the score, and left out the play after the first win
when a game was ended early.
"""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q

from games.engine.results import outcomes_of
from games.registry import GAMES


def correct_results(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    results = apps.get_model("records", "Result").objects.using(alias)
    moves = apps.get_model("games", "Move").objects.using(alias)
    own = results.filter(game_uuid=OuterRef("uuid"))
    had_stand_in = Exists(moves.filter(game=OuterRef("pk"), is_by_stand_in=True))
    games = (
        apps.get_model("games", "Game")
        .objects.using(alias)
        .filter(
            Exists(own.filter(finished_at__lt=OuterRef("moved_at")))
            | Q(Exists(own), had_stand_in, host=None)
        )
    )
    for game_id in list(games.values_list("pk", flat=True)):
        game = games.model.objects.using(alias).get(pk=game_id)
        rules = GAMES[game.kind].rules
        if game.format != rules.format:
            continue
        outcomes = outcomes_of(rules, game, list(game.moves.all()))
        for result in results.filter(game_uuid=game.uuid):
            others = outcomes[: result.seat] + outcomes[result.seat + 1 :]
            results.filter(pk=result.pk).update(
                finished_at=game.moved_at,
                seconds=game.played_ms // 1000,
                opponents=[
                    {**stored, "score": other.score, "place": other.place}
                    for stored, other in zip(result.opponents, others, strict=True)
                ],
                **vars(outcomes[result.seat]),
            )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_games_outlive_their_class"), ("records", "0001_initial")]

    operations = [migrations.RunPython(correct_results, migrations.RunPython.noop)]
