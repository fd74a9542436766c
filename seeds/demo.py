"""An invented school. Every name in it is made up."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games.children import Child
from games.registry import GAMES
from players import roster
from players.models import Role, SchoolClass, User
from players.names import Name
from seeds.simulation import record

CLASSES = {
    (
        "2A (oppdiktet)",
        "nb",
    ): "Ada Emil Nora Yusuf Ingrid Åsmund Sofie Øyvind Máret Lukas Amina Theo",
    ("1B (oppdikta)", "nn"): "Sunniva Eirik Zofia Tarjei Live Isak",
}
TRAITS = {"Nora": "mix_up", "Yusuf": "picture", "Ingrid": "memory_progress", "Lukas": "forgetting"}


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
    trait = TRAITS.get(pupil.given_name, "")
    child = Child.with_trait(trait, random)
    plans = [(spec.rules, spec.demo_games(trait, random)) for spec in GAMES.values()]
    morning = timezone.localtime().replace(hour=9, minute=0)
    for rules, games in plans:
        days_ago = sorted(random.sample(range(1, 57), len(games)), reverse=True)
        for number, settings in enumerate(games):
            start = morning - timedelta(days=days_ago[number], minutes=-random.randint(0, 240))
            record(rules, settings, pupil, child.after(number / len(games)), start, random)
