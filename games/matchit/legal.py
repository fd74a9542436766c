"""Which moves the rules of Match it allow, for people and computers alike."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from games.matchit.cards import CARDS
from games.matchit.state import Action, ActionName, State

MOST_DRAWS = 2
SHORT_HAND = 3

_WITHOUT_ARGUMENTS: tuple[ActionName, ...] = (
    "draw",
    "pass",
    "call",
    "knock",
    "hint",
    "hide",
    "pick_up",
    "play_on",
    "help_on",
    "time_up",
)
# Actions never change, so the common ones are made once and not for every view.
_PLAIN = tuple(map(Action, _WITHOUT_ARGUMENTS))
_LAYING = {key: Action("lay", (key,)) for key in CARDS}


def legal_moves(state: State, seat: int, now_ms: int) -> tuple[Action, ...]:
    return tuple(move for move in _thinkable(state, seat) if not refusal(state, seat, move, now_ms))


def fits(state: State, key: str) -> bool:
    card = CARDS[key]
    return bool(card.special) or card.colour == state.colour or has_top_quantity(state, key)


def has_top_quantity(state: State, key: str) -> bool:
    return state.top.quantity is not None and CARDS[key].quantity == state.top.quantity


def quantity_matches(state: State, hand: Sequence[str]) -> tuple[str, ...]:
    return tuple(key for key in hand if has_top_quantity(state, key))


def refusal(state: State, seat: int, action: Action, now_ms: int) -> str:
    """Return why the move is not allowed, or "" if it is."""
    player = state.players[seat]
    if action.name in ("play_on", "help_on") and state.phase != "over":
        return _unless(state.phase == "won", "not_now")
    if state.phase in ("won", "over"):
        return "over"
    is_late = action.in_turn not in (None, state.turns)
    match action.name:
        case "call" if player.has_called:
            return "already_called"
        case "call":
            # It can be said ahead of the lay only with two cards, or it would give a match away.
            is_laying = seat == state.turn and not _turn_refusal(state, Action("hint"), now_ms)
            is_ahead = len(player.hand) == 2 and is_laying and not is_late
            return _unless(len(player.hand) == 1 or is_ahead, "too_many_cards")
        case "knock" if state.phase == "naming":
            return "naming"
        case "knock":
            return _unless(now_ms >= player.knock_rests_until_ms, "resting")
        case _ if is_late:
            return "too_late"
        case "hide":
            is_short = 0 < len(player.hand) <= SHORT_HAND
            return _unless(state.options.open_hands and is_short, "not_now")
        case "point":
            helped = state.players[state.turn].hand if player.helps == state.turn else ()
            return _unless(len(action.cards) == 1 and action.cards[0] in helped, "not_now")
    return _turn_refusal(state, action, now_ms) if seat == state.turn else "not_your_turn"


def _turn_refusal(state: State, action: Action, now_ms: int) -> str:
    if state.sand_ends_at_ms is not None and now_ms >= state.sand_ends_at_ms:
        return _unless(action.name == "time_up", "time_is_up")
    if state.turn == state.holder and not state.picked_up:
        return _unless(action.name == "pick_up", "not_picked_up")
    if state.phase == "naming":
        return _unless(action.name == "name_colour" and action.colour in state.colours, "naming")
    may_draw = state.can_draw and state.draws < MOST_DRAWS
    match action.name:
        case "lay":
            return _lay_refusal(state, action.cards)
        case "draw":
            return _unless(may_draw, "no_more_draws")
        case "pass":
            return _unless(not may_draw, "draw_first")
    return _unless(action.name == "hint", "not_now")


def _lay_refusal(state: State, cards: tuple[str, ...]) -> str:
    held = set(cards) & set(state.players[state.turn].hand)
    if not cards or len(held) != len(cards):
        return "not_your_card"
    if len(cards) == 1:
        return _unless(fits(state, cards[0]), "no_match")
    return _unless(quantity_matches(state, cards) == cards, "not_same_quantity")


def _thinkable(state: State, seat: int) -> Iterator[Action]:
    hand = state.players[seat].hand
    yield from (_LAYING[key] for key in hand)
    matches = quantity_matches(state, hand)
    for top in matches:
        others = [key for key in matches if key != top]
        for size in range(1, len(matches)):
            yield from (Action("lay", (*under, top)) for under in combinations(others, size))
    if state.phase == "naming":
        yield from (Action("name_colour", colour=colour) for colour in state.colours)
    if (helped := state.players[seat].helps) is not None:
        yield from (Action("point", (key,)) for key in state.players[helped].hand)
    yield from _PLAIN


def _unless(is_allowed: bool, reason: str) -> str:
    return "" if is_allowed else reason
