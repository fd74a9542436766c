"""An invented school. Every name in it is made up."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games.matchit.choice import Choice as MatchItChoice
from games.memory.choice import Choice
from players import roster
from players.models import Role, SchoolClass, User
from players.names import Name
from seeds.simulation import play_match_it, play_memory

CLASSES = {
    (
        "2A (oppdiktet)",
        "nb",
    ): "Ada Emil Nora Yusuf Ingrid Åsmund Sofie Øyvind Máret Lukas Amina Theo",
    ("1B (oppdikta)", "nn"): "Sunniva Eirik Zofia Tarjei Live Isak",
}
MEMORY_CHOICES = [
    Choice("3x4"),
    Choice("3x4", "shapes"),
    Choice("4x4"),
    Choice("4x4", "shapes"),
    Choice("3x4", "dice"),
    Choice("4x5"),
    Choice("6x6"),
    Choice("3x4", opponent="gentle"),
    Choice("4x4", opponent="guest"),
]
MATCH_IT_CHOICES = [
    MatchItChoice(deck="age-4"),
    MatchItChoice(deck="age-4", players=2, computers=0, hands="open"),
    MatchItChoice(strength="clever"),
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
    retention = random.uniform(0.72, 0.95)
    # Only those with a good memory take on the largest grid.
    choices = [choice for choice in MEMORY_CHOICES if choice.grid != "6x6" or retention > 0.88]
    morning = timezone.localtime().replace(hour=9, minute=0)
    for days_ago in sorted(random.sample(range(1, 22), random.randint(3, 5)), reverse=True):
        start = morning - timedelta(days=days_ago, minutes=-random.randint(0, 240))
        play_memory(pupil, random.choice(choices), retention, start, random)
    for minutes in range(10, random.choice((20, 30)), 10):
        later = start + timedelta(minutes=minutes)
        play_match_it(pupil, random.choice(MATCH_IT_CHOICES), retention, later, random)
