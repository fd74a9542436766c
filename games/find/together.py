"""A round for the whole class on the big screen."""

from collections.abc import Sequence
from random import Random

from cards.models import CardSet
from games.class_question import ClassQuestion
from games.find.planning import Planner
from games.find.rules import CARDS, QUESTIONS
from games.find.settings import faces_of
from records.learning.knowledge import Knowledge


def questions(card_set: CardSet, picked: Sequence[str], random: Random) -> list[ClassQuestion]:
    """Ask each item once before any comes again, and never the same twice in a row."""
    items = card_set.items
    chosen = [item for item in items if item in picked] or [*items]
    planner, order = Planner(Knowledge(), card_set.look_alikes, chosen, 0, random), list[str]()
    while len(order) < QUESTIONS:
        lap = random.sample(chosen, len(chosen))
        order += lap[::-1] if order[-1:] == lap[:1] else lap
    found = []
    for question in map(planner.question_about, order[:QUESTIONS]):
        asked, *faces = faces_of(question, items, random)
        answers = map(question.answered_with, range(CARDS))
        found.append(ClassQuestion(asked, tuple(faces), tuple(answers)))
    return found
