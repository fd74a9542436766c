"""One child's picture book, which grows by a thing for each minute of play."""

from math import ceil

from django.db import transaction
from django.db.models import Case, F, Sum, When
from django.db.models.functions import Greatest, Least
from django.utils.functional import cached_property

from players.models import User
from school.models import Sticker
from school.picture_book.scenes import scene_of

SECONDS_FOR_A_THING = 60
# A quick round counts as a minute if it had ten moves, and a game left lying as at most four.
SECONDS_FOR_A_MOVE, LONGEST_GAME_SECONDS = 6, 240
THINGS_TO_TURN_THE_PAGE = 14


class Book:
    def __init__(self, player: User | None) -> None:
        self.player = player

    @cached_property
    def stickers(self) -> list[Sticker]:
        return list(self.player.stickers.all()) if self.player else []

    @cached_property
    def earned(self) -> int:
        """Return how many things the child has played for. How the games went plays no part."""
        if self.player is None:
            return 0
        by_moves = Least(F("moves") * SECONDS_FOR_A_MOVE, SECONDS_FOR_A_THING)
        by_time = Least(Greatest("seconds", by_moves), LONGEST_GAME_SECONDS)
        # A table's time runs on while a robot plays for the child.
        effort = Case(When(stand_in_moves=0, moves__gt=0, then=by_time), default=by_moves)
        seconds = self.player.results.aggregate(all=Sum(effort, default=0))["all"]
        return ceil(int(seconds) / SECONDS_FOR_A_THING)

    @property
    def has_more(self) -> bool:
        return self.earned > len(self.stickers)

    @property
    def pages(self) -> int:
        """Return how many pages are open. Nothing that is on a page can be shut away again."""
        last = max((each.page for each in self.stickers), default=1)
        return max(last, 1 + len(self.stickers) // THINGS_TO_TURN_THE_PAGE)

    def on(self, page: int) -> dict[int, str]:
        return {each.spot: each.thing for each in self.stickers if each.page == page}


@transaction.atomic
def put(player: User, page: int, thing: str, spot: int | None, lifted_from: int | None) -> None:
    """Put a new thing on a spot, or move one there. With no spot, it is taken out again.

    What no longer fits, as after a second tap or from an old tab, changes nothing.
    """
    User.objects.select_for_update(no_key=True).get(pk=player.pk)
    book, scene = Book(player), scene_of(page)
    there, wanted = book.on(page), scene.thing(thing)
    is_theirs = book.has_more if lifted_from is None else there.get(lifted_from) == thing
    if wanted is None or not is_theirs or page > book.pages:
        return
    if spot is not None and (spot in there or scene.ground[spot] not in wanted.belongs):
        return
    if lifted_from is not None:
        player.stickers.filter(page=page, spot=lifted_from).delete()
    if spot is not None:
        player.stickers.create(page=page, spot=spot, thing=thing)
