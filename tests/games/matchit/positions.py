"""Positions that can be read at a glance: cards are keys with spaces between."""

from dataclasses import replace

from games.matchit import rules
from games.matchit.cards import CARDS, COLOURS
from games.matchit.state import Action, Options, Player, State

PILE = "green-10 green-9 green-8 red-10 red-9 red-8"


def position(top, *hands, pile=PILE, turn=0, **options):
    discards = tuple(top.split())
    return State(
        options=Options(**options),
        players=tuple(Player(tuple(hand.split())) for hand in hands),
        pile=tuple(pile.split()),
        discards=discards,
        colours=COLOURS,
        colour=CARDS[discards[-1]].colour,
        turn=turn,
    )


def action(text):
    """From "red-4 blue-4", "yellow", "draw" or "point red-4"."""
    words = text.split()
    if words[0] in CARDS:
        return Action("lay", tuple(words))
    if words[0] in COLOURS:
        return Action("name_colour", colour=words[0])
    return Action(words[0], tuple(words[1:]))


def play(state, *moves, at=0, log=None):
    """Each move is by whoever has the turn, or is a seat and a move."""
    for move in moves:
        seat, text = (state.turn, move) if isinstance(move, str) else move
        if log is not None:
            log.append((seat, action(text), at))
        state, _ = rules.apply(state, seat, action(text), at)
    return state


def sizes(state):
    return [len(player.hand) for player in state.players]


def with_sand(state):
    return replace(state, sand_ends_at_ms=rules.HOURGLASS_MS)
