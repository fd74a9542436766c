import uuid
from random import Random

import factory
from django.utils import timezone

from cards.access import Audience
from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from games.engine.loaded_game import LoadedGame
from players.animals import ANIMALS
from players.models import Classroom, User
from records.models import Result
from school.tasks import counting

PASSWORD = "kanelbolle-på-taket"


class StaffFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("staff{}".format)
    password = factory.django.Password(PASSWORD)


class ClassFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Classroom

    name = "2A"


class ResultFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Result
        skip_postgeneration_save = True

    game_uuid = factory.LazyFunction(uuid.uuid4)
    finished_at = factory.LazyFunction(timezone.now)
    seat = 0
    kind = "memory"
    card_set = "emoji"
    card_set_names = {"nb": "Emoji"}
    record_group = "basic"
    grid = "3x4"
    settings = {"equal_faces": True}
    observations = {"misses": 6, "forgotten_misses": 2, "remembered": 4}
    moves = 12
    seconds = 60
    score = 6
    place = 1

    @factory.post_generation
    def counted(self, create, extracted, **rest):
        if create:  # As when a game ends.
            counting.count_round(self, None, self.finished_at)


def adapt(pupil, **needs):
    User.objects.filter(pk=pupil.pk).update(stored_needs=needs)


def make_card_set(slug="dyr", pairs=6, name="dyr", audience=Audience.PUBLIC, **fields):
    card_set = CardSet(slug=slug, names={"nb": slug.title()}, audience=audience, **fields)
    card_set.set_pairs(
        Pair(Face("emoji", animal, {"nb": f"{name} {number}"}))
        for number, animal in enumerate([*ANIMALS][:pairs])
    )
    card_set.save()
    return card_set


def lay_out(kind, choice, player, seed=1, game_uuid=None):
    return LoadedGame.lay_out(
        kind, choice.deal(player, Random(seed)), game_uuid or uuid.uuid4(), choice.query
    )
