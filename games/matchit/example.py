"""Skage Hansen's example game. Seat 0 is its player B, who wins."""

from games.matchit.cards import COLOURS
from games.matchit.state import Action, Options, Player, State

B, A = 0, 1

OPENING = State(
    options=Options(people=(B,)),
    players=(
        Player(("yellow-3", "red-4", "green-6", "blue-2", "yellow-1")),
        Player(("green-4", "red-2", "blue-7", "yellow-0", "purple-8")),
    ),
    pile=("reverse-1", "purple-recycling", "blue-9", "red-10"),
    discards=("blue-4",),
    colours=COLOURS,
    colour="blue",
    turn=A,
)

MOVES = (
    (A, Action("lay", ("green-4",))),
    (B, Action("lay", ("red-4",))),
    (A, Action("lay", ("red-2",))),
    (B, Action("lay", ("blue-2",))),
    (A, Action("lay", ("blue-7",))),
    (B, Action("draw")),
    (B, Action("lay", ("reverse-1",))),
    (B, Action("name_colour", colour="yellow")),
    (B, Action("lay", ("yellow-3",))),
    (A, Action("lay", ("yellow-0",), call=True)),
    (B, Action("lay", ("yellow-1",))),
    (B, Action("call")),
    (A, Action("draw")),
    (A, Action("lay", ("purple-recycling",), call=True)),
    (A, Action("name_colour", colour="purple")),
    (B, Action("lay", ("green-6",))),
)
