"""The pictures and sounds that must be kept, since cards or running games use them."""

from cards.models import CardSet, Recording
from cards.pairs import uploads_of
from games.models import Game, Status


def uploads_in_use() -> set[str]:
    in_sets = uploads_of(pair for card_set in CardSet.objects.all() for pair in card_set.pairs)
    games = Game.objects.filter(status=Status.PLAYING, stored_setup__uploads__0__isnull=False)
    recorded = Recording.objects.values_list("sound", flat=True)
    return {
        *in_sets,
        *recorded,
        *(name for game in games.iterator() for name in game.setup.uploads),
    }
