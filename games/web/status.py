"""Tells the page's scripts how a game stands, and draws updates."""

from functools import lru_cache
from html import escape
from uuid import UUID

from django.template import Context, Engine
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.clock import LONGEST_GAP_MS, PULSE_MS
from games.engine.loaded_game import AnyGame
from games.spec import Board, GameSpec
from games.web.parts import as_attributes


def draw_update(template: str, context: dict[str, object]) -> str:
    """Render the parts that replace their like in the page.

    Their numbers are for scripts, and so are not localised.
    """
    parts = Engine.get_default().get_template(template)
    return parts.render(Context({**context, "is_update": True}, use_l10n=False))


def draw_status(status: str) -> str:
    return SafeString(f'<div id="status" hidden{status}></div>')


def draw_change(
    spec: GameSpec, loaded: AnyGame, seen: int | None, is_new_game: bool = False
) -> str:
    """Render what a page that shows the version `seen` needs, or all of the table for None."""
    return draw_board(spec.slug, spec.present(loaded, seen), page_status(loaded), is_new_game)


def draw_board(
    slug: str, board: Board, status: str, is_new_game: bool = False, **more: object
) -> str:
    parts = draw_update(
        f"{slug}/_update.html", {"board": board, "is_new_game": is_new_game, **more}
    )
    return "".join([draw_status(status), parts, _draw_news(board, is_new_game)])


def _draw_news(board: Board, is_new_game: bool) -> str:
    said = _("New cards have been dealt.") + " " + board.news if is_new_game else board.news
    cues = as_attributes({**board.cues})
    return f'<p id="news" class="unseen" role="status"{cues}>{escape(said.strip())}</p>'


def page_status(loaded: AnyGame) -> str:
    """Return what the page's scripts need to know about any game."""
    return as_attributes(_status(loaded))


def _status(loaded: AnyGame) -> dict[str, object]:
    game = loaded.game

    address = _address(game.kind, game.uuid)

    def url(name: str) -> str:
        return f"{address}{name}/?{game.query}"

    status: dict[str, object] = {
        "game": game.uuid,
        "version": game.version,
        "played-ms": loaded.now_ms if loaded.rules.waits_while_away else game.played_ms,
        "move-url": url("move"),
        "new-game-url": url("new"),
    }
    if game.is_live:
        return {**status, **_live(loaded, url("pulse"))}
    wait_ms = loaded.wait_ms
    # An untouched table stays silent, and so unstored, unless something in it is waiting to move.
    if loaded.is_playing and (game.version or wait_ms is not None):
        status |= {
            "pulse-url": url("pulse"),
            "pulse-ms": PULSE_MS if wait_ms is None else min(PULSE_MS, wait_ms),
            "longest-gap-ms": LONGEST_GAP_MS,
        }
    return status


def _live(loaded: AnyGame, pulse_url: str) -> dict[str, object]:
    """Return the part of the status that is particular to a live game.

    No pulse is asked for, since the server keeps the time. A watcher can send nothing.
    """
    running = {"longest-gap-ms": 0 if loaded.game.heard_ms is None else 10**7}
    if not loaded.here:
        return {**running, "move-url": "", "new-game-url": ""}
    again = reverse("play_again") if loaded.has_ending else ""
    return {**running, "pulse-url": pulse_url, "new-game-url": again}


@lru_cache(maxsize=2048)
def _address(kind: str, uuid: UUID) -> str:
    return reverse(f"{kind}:move", args=[uuid]).removesuffix("move/")
