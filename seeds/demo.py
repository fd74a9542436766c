"""An invented school. Every name in it is made up."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games import dealing
from games.matchit.choice import Choice as MatchItChoice
from games.matchit.kind import MATCH_IT
from games.memory.choice import Choice
from games.memory.kind import MEMORY
from players import roster
from players.models import Role, SchoolClass, User
from players.names import Name
from seeds.children import Child
from seeds.simulation import AnyKind, record

CLASSES = {
    (
        "2A (oppdiktet)",
        "nb",
    ): "Ada Emil Nora Yusuf Ingrid Åsmund Sofie Øyvind Máret Lukas Amina Theo",
    ("1B (oppdikta)", "nn"): "Sunniva Eirik Zofia Tarjei Live Isak",
}
TRAITS = {"Nora": "mix_up", "Yusuf": "picture", "Ingrid": "memory_progress", "Lukas": "forgetting"}
USUAL_MEMORY = [Choice("3x4"), Choice("3x4", "shapes"), Choice("4x4")]
OTHER_MEMORY = [Choice("3x4", "dice"), Choice("4x5"), Choice("3x4", opponent="gentle")]
OTHER_MATCH_IT = [
    MatchItChoice(deck="age-4"),
    MatchItChoice(players=2, computers=0, hands="open"),
    MatchItChoice(computers=2),
]


@dataclass(frozen=True)
class Demo:
    passwords: dict[User, str]
    newcomer: User


@transaction.atomic
def fill(random: Random) -> Demo:
    passwords: dict[User, str] = {}
    for username, role in (("admin", Role.ADMIN), ("teacher", Role.TEACHER)):
        password = secrets.token_hex(6)
        passwords[User.objects.create_user(username, password, role=role)] = password
    teacher = User.objects.get(role=Role.TEACHER)

    pupils: list[User] = []
    for (name, language), given_names in CLASSES.items():
        school_class = SchoolClass.objects.create(name=name, language=language)
        school_class.teachers.add(teacher)
        pupils += roster.add_all(school_class, [Name(each) for each in given_names.split()])

    # The first pupil has not played, so whatever a visitor plays as her becomes her record.
    newcomer, *others = pupils
    for pupil in others:
        _give_history(pupil, random)
    return Demo(passwords, newcomer)


def _give_history(pupil: User, random: Random) -> None:
    """A pupil with a trait gets as many games as it takes to show."""
    trait = TRAITS.get(pupil.given_name, "")
    child = Child.with_trait(trait, random)
    memory = random.choices(
        USUAL_MEMORY, k=(32 if child.gain else 16) if trait else random.randint(2, 9)
    )
    match_it = [MatchItChoice()] * (36 if trait in ("mix_up", "picture") else random.randint(1, 7))
    memory += random.sample(OTHER_MEMORY, 1)
    match_it += random.sample(OTHER_MATCH_IT, 3 if trait else 1)
    morning = timezone.localtime().replace(hour=9, minute=0)
    plans: list[tuple[AnyKind, Sequence[dealing.Choice]]] = [(MEMORY, memory), (MATCH_IT, match_it)]
    for kind, choices in plans:
        days_ago = sorted(random.sample(range(1, 57), len(choices)), reverse=True)
        for number, choice in enumerate(choices):
            start = morning - timedelta(days=days_ago[number], minutes=-random.randint(0, 240))
            record(kind, choice, pupil, child.after(number / len(choices)), start, random)
