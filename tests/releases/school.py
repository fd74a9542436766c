"""What a release's data folder holds: something of every kind, and games in progress."""

from datetime import timedelta
from random import Random

from django.test import Client
from django.utils import timezone

from cards import uploads
from cards.access import Audience
from cards.models import CardSet
from files.media import Media
from games.children import Child
from games.matchit.cards import CARDS
from games.matchit.game_rules import MATCH_IT
from games.matchit.models import Deck
from games.matchit.settings import MatchItSettings
from players import roster
from players.grades import Grade
from players.models import Role, User
from records.models import ItemMark
from school import marking
from school.models import Sticker, Task, school_week_of
from school.tasks import letters as letter_tasks
from seeds import built_in, simulation
from tests.exports import everything_about
from tests.factories import ClassFactory, StaffFactory
from tests.live.tables import cast, seat
from tests.media import make_photo_set, sound
from tests.municipality import make_group, make_substitute
from tests.tabs import FindTab, MatchItTab, MemoryTab
from upkeep import finished_games


def fill():
    built_in.load()
    StaffFactory(username="admin", role=Role.ADMIN)
    (school_class := ClassFactory()).teachers.add(kari := StaffFactory(username="kari"))
    ada, *others = cast(school_class, 3)
    make_photo_set()
    Deck.objects.create(names={"nb": "Min"}, cards=[*CARDS][:40], audience=Audience.SCHOOL)
    Task.objects.create(
        school_class=school_class,
        is_for_everyone=False,
        starts_on=timezone.localdate(),
        ends_on=timezone.localdate() + timedelta(days=7),
        kind="memory",
        query="grid=2x2&cards=dice",
        card_set="dice",
        card_set_names={"nb": "Terninger"},
        grid="2x2",
    ).pupils.add(ada)

    (client := Client()).force_login(ada)
    (memory := MemoryTab(client, "cards=bilder")).finish(misses=2)
    memory.new_game()
    memory.flip(3)
    child, choice = (
        Child.at_random(random := Random(1)),
        MatchItSettings(deck="age-4", computers=1),
    )
    simulation.record(MATCH_IT, choice, ada, child, timezone.now(), random)
    (match_it := MatchItTab(client, "deck=full&players=2")).do("pick_up")
    match_it.do("draw")
    (find := FindTab(client, "cards=letters")).play_round()
    find.new_game()
    find.answer(find.right)
    Sticker.objects.create(player=ada, page=1, spot=0, thing="sheep")
    User.objects.filter(pk=ada.pk).update(stored_needs={"calm": True}, wants_sound=True)
    make_group(ada, teacher=kari)
    make_substitute(school_class, days=1)
    uploads.store([voice := Media(sound(), "wav")])
    letters = CardSet.objects.get(slug="letters")
    letters.recordings.create(school_class=school_class, language="nb", word="s", sound=voice.name)
    seat(others, kind="memory")
    MemoryTab(Client()).flip(0)

    marking.give(
        ItemMark(player=ada, card_set="letter-sounds", item="s", is_known=False, teacher=kari)
    )
    (first_grade := ClassFactory(name="1B", grade=Grade.FIRST)).teachers.add(kari)
    roster.add(first_grade, "Ola", "Dahl")
    letter_tasks.move_mark(first_grade, school_week_of(timezone.localdate()), 4)
    assert finished_games.pack_some()


def pupils():
    return [everything_about(each) for each in User.objects.filter(role=Role.PUPIL).order_by("pk")]
