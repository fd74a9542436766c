"""Puts finished games away, so that a year of them takes little room. Nothing is lost by it."""

from collections.abc import Mapping

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from games.engine import store
from games.engine.game_rules import AnyRules
from games.engine.packed import Contents
from games.models import TO_PACK, Game, PackedGame, PackingBase

AT_ONCE = 20  # In one transaction, which moves must wait for.


def pack_some(games: QuerySet[Game], rules_by_slug: Mapping[str, AnyRules]) -> int:
    """Pack the latest few of these games that are finished, and return how many they were."""
    waiting = games.filter(TO_PACK).order_by("-pk")
    packed = [_packed(game, rules_by_slug[game.kind]) for game in waiting[:AT_ONCE]]
    if packed:
        _store(packed)
    return len(packed)


def delete_unused_bases() -> None:
    PackingBase.objects.filter(games=None).delete()


def _packed(game: Game, rules: AnyRules) -> PackedGame:
    opening, last = (msgspec.convert(x, rules.state_type) for x in (game.opening, game.state))
    kept = rules.opening_to_keep(opening, last)
    contents = Contents(game.stored_setup, kept, game.state, store.moves(game.pk))
    base, _is_new = PackingBase.objects.get_or_create(
        {"data": lambda: contents.as_base},
        kind=game.kind,
        card_set=game.setup.card_set,
        month=game.started_at.date().replace(day=1),
    )
    # By id, or the two would refer to each other, and stay in memory until a full collection.
    return PackedGame(game_id=game.pk, base=base, data=contents.packed(bytes(base.data)))


@transaction.atomic
def _store(packed: list[PackedGame]) -> None:
    # A finished game never changes, but it may have been deleted, or packed by another server.
    games = Game.objects.filter(TO_PACK, pk__in=[each.game_id for each in packed])
    ids = set(games.select_for_update(skip_locked=True).values_list("pk", flat=True))
    PackedGame.objects.bulk_create(each for each in packed if each.game_id in ids)
    store.empty(ids)
