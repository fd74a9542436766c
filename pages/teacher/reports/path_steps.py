"""Finds where each pupil of a class is on a path, with no query for each pupil."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils import translation

from cards.models import CardSet
from players.models import User
from records.learning import paths, store
from records.models import Progress


class Step(NamedTuple):
    card_set: CardSet | None  # None is for the pupils who are past every step.
    pupils: list[User]


def steps_of(pupils: Sequence[User], path: str) -> list[Step]:
    """Return the steps that somebody is on, in the path's order.

    A pupil who has played neither that step nor an earlier one has shown no level, and is left out.
    """
    one_of_each_class = {pupil.school_class_id: pupil for pupil in pupils}
    offered = {key: paths.steps_for(pupil, path) for key, pupil in one_of_each_class.items()}
    slugs = {step.slug for steps in offered.values() for step in steps}
    stored = Progress.objects.filter(player__in=pupils, card_set__in=slugs)
    progress = {(each.player_id, each.card_set): each for each in stored}

    def is_past(pupil: User, step: CardSet) -> bool:
        own = progress.get((pupil.pk, step.slug))
        learning = store.learning_in(own)
        with translation.override(pupil.language):  # A set's items depend on the language.
            if paths.is_skipped(pupil, step, offered[pupil.school_class_id], learning):
                return True
            return own is not None and paths.is_past(pupil, step, learning)

    found: dict[CardSet | None, list[User]] = defaultdict(list)
    for pupil in pupils:
        steps = offered[pupil.school_class_id]
        own = next((step for step in steps if not is_past(pupil, step)), None)
        so_far = steps[: steps.index(own) + 1] if own else steps
        if any((pupil.pk, step.slug) in progress for step in so_far):
            found[own].append(pupil)
    in_order = sorted(found, key=lambda step: step.step if step else float("inf"))
    return [Step(step, found[step]) for step in in_order]
