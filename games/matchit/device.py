"""Several people at one device: whose tap it is, and whose hand the screen may show."""

from collections.abc import Sequence

from games.matchit import legal, rules
from games.matchit.state import Action, State


def seat_for(state: State, seats: Sequence[int], action: Action, now_ms: int) -> int:
    """Return which of the device's seats a tap speaks for."""
    players = state.players
    offender = state.forgotten.seat if state.forgotten else None
    match action.name:
        case "call":
            likely = [action.seat, *_likely_callers(state, seats, action, now_ms)]
        case "knock":
            # One rest covers the device, or hammering would pay after all.
            resting = [seat for seat in seats if now_ms < players[seat].knock_rests_until_ms]
            likely = [*resting, *(seat for seat in (state.holder, *seats) if seat != offender)]
        case "point":
            likely = [seat for seat in seats if players[seat].helps == state.turn]
        case _:
            likely = []
    candidates = (*likely, state.turn, state.holder, *seats)
    return next(seat for seat in candidates if seat is not None and seat in seats)


def possible_callers(state: State, seats: Sequence[int], now_ms: int) -> list[int]:
    """Return those of the seats that may say "One card left!" just now."""
    return [seat for seat in seats if not legal.refusal(state, seat, Action("call"), now_ms)]


def _likely_callers(state: State, seats: Sequence[int], call: Action, now_ms: int) -> list[int]:
    """Return whom a call that names nobody may be from, the likeliest first."""
    able = [seat for seat in seats if not legal.refusal(state, seat, call, now_ms)]
    offender = state.forgotten.seat if state.forgotten else None
    # With nothing to pick up, only time shows that the device has passed to the next player.
    has_passed_on = (
        not state.options.open_hands or now_ms >= state.acted_at_ms + rules.TIME_TO_CALL_MS
    )
    if has_passed_on and state.turn in able:
        return [state.turn]
    able.sort(key=lambda seat: (seat != offender, seat == state.turn))
    # If nobody may call, the refusal is for one who has, and not for whoever has the turn.
    return able or [seat for seat in seats if state.players[seat].has_called]


def viewer(state: State) -> int | None:
    """Return the seat whose view the device shows, or None while it is being passed on."""
    helps = state.players[state.holder].helps
    if helps is not None:
        # A helper may see another person's hand, but the others around the device may not.
        return None if helps in state.options.people else state.holder
    return state.holder if state.picked_up else None
