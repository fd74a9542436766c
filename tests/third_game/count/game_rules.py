from dataclasses import dataclass, replace

from games.engine.game_rules import Due, GameRules, Outcome, Refusal

GOAL = 3


@dataclass(frozen=True)
class State:
    seats: int
    count: int = 0

    @property
    def turn(self):
        return self.count % self.seats


@dataclass(frozen=True)
class Say:
    number: int


def is_over(state):
    return state.count == GOAL


def apply(state, seat, say, now_ms):
    if seat != state.turn or say.number != state.count + 1:
        raise Refusal("not_next")
    return replace(state, count=say.number), (say,)


def places(state):
    winner = (GOAL - 1) % state.seats
    return tuple(1 + (seat != winner) for seat in range(state.seats)) if is_over(state) else None


def outcomes(state, opening, log, by_stand_in):
    said = [[say.number for by, say, _ms in log if by == seat] for seat in range(state.seats)]
    return [
        Outcome(len(own), sum(own), place, {"said": own})
        for own, place in zip(said, places(state), strict=True)
    ]


COUNT = GameRules(
    slug="count",
    state_type=State,
    action_type=Say,
    event_type=Say,
    format=1,
    waits_while_away=False,
    seat_for=lambda state, seats, say, now_ms: state.turn if state.turn in seats else seats[0],
    apply=apply,
    is_over=is_over,
    has_ending=is_over,
    progress=lambda state, seat: (state.count, GOAL),
    places=places,
    due=lambda state, computers: Due(0, state.turn) if computers[state.turn] else None,
    due_action=lambda state, seat, strength, now_ms, random: Say(state.count + 1),
    outcomes=outcomes,
)
