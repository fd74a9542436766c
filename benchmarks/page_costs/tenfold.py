"""Makes the demo school ten times as large as a large one. It is run in the program's `shell`."""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.db import transaction

from cards.access import Audience
from cards.models import CardSet
from common.names import Name
from games.models import Game, Seat
from players import roster
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.models import User
from players.schools.models import Post, School
from records.models import Progress, Result

CLASSES, CLASS_SIZE, SETS, RESULTS_EACH = 140, 25, 100, 20
MORE_HISTORIES, APART = 9, timedelta(days=30)


def add_classes(school: School) -> None:
    """Add classes with two teachers each, whose pupils have copies of one pupil's results."""
    model = Progress.objects.latest("rounds").player
    results, progress = [*model.results.values()][-RESULTS_EACH:], [*model.progress.values()]
    pairs = CardSet.objects.get(slug="emoji").stored_pairs
    for number in range(CLASSES):
        school_class = school.classes.create(name=f"Class {number}")
        for letter in "ab":
            teacher = User.objects.create_user(f"{letter}{number}", given_name=f"T{number}")
            Post.objects.get_or_create(school=school, member=teacher)
            school_class.teachers.add(teacher)
        if number < SETS:
            own = {"names": {"nb": f"Set {number}"}, "owner": teacher, "school": school}
            CardSet(stored_pairs=pairs, audience=Audience.SCHOOL, **own).save()
        for pupil in roster.add_all(school_class, [Name(f"Child{n}") for n in range(CLASS_SIZE)]):
            audit_log.record(teacher, AuditEvent.ADDED_PUPIL, pupil)
            theirs: dict[str, Any] = {"id": None, "player_id": pupil.pk}
            Progress.objects.bulk_create(Progress(**x | theirs) for x in progress)
            Result.objects.bulk_create(
                Result(**x | theirs | {"game_uuid": uuid4()}) for x in results
            )


def lengthen_histories() -> None:
    """Give the demo's own pupils earlier copies of their games and results, without the moves."""
    results, games, seats = [*Result.objects.all()], [*Game.objects.all()], [*Seat.objects.all()]
    for _history in range(MORE_HISTORIES):
        for result in results:
            result.pk, result.game_uuid = None, uuid4()
            result.finished_at -= APART
        Result.objects.bulk_create(results)
        copy_of = {game.pk: game for game in games}
        for game in games:
            game.pk, game.uuid = None, uuid4()
            game.moved_at -= APART
        Game.objects.bulk_create(games)
        for seat in seats:
            seat.pk, seat.game_id = None, copy_of[seat.game_id].pk
        Seat.objects.bulk_create(seats)


if __name__ == "__main__":
    with transaction.atomic():
        lengthen_histories()
        add_classes(School.objects.oldest())
