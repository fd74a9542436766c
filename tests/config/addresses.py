from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from cards.access import Audience
from games.matchit import example
from games.matchit.cards import CARDS
from games.matchit.models import Deck
from live import rooms
from school.models import Task
from tests.factories import ResultFactory
from tests.media import make_photo_set
from tests.municipality import make_group, make_substitute
from tests.tabs import FindTab, MatchItTab, MemoryTab
from tests.tasks import give_round


def _names(resolver, prefix="", inherited=()):
    for entry in resolver.url_patterns:
        parameters = [*inherited, *entry.pattern.converters]
        if not isinstance(entry, URLResolver):
            yield prefix + entry.name, parameters
        else:
            inner = f"{entry.namespace}:" if entry.namespace else prefix
            yield from _names(entry, inner, parameters)


def every_address(deal_as, tablet, ada):
    """By name. All that they ask for is Ada's or her class's."""
    deal_as(example.OPENING)
    tabs = {"memory": MemoryTab(tablet), "matchit": MatchItTab(tablet), "find": FindTab(tablet)}
    tabs["memory"].flip(0)
    tabs["matchit"].pulse()
    tabs["find"].tap({"card": 0})
    card_set = make_photo_set(pk=1000)
    card_set.school = school = ada.school_class.school
    card_set.save()
    Deck.objects.create(
        pk=1000, names={"nb": "Min"}, cards=[*CARDS], audience=Audience.SCHOOL, school=school
    )
    rooms.open_room(ada, "memory", "", 2)
    known = {
        "class_id": ada.school_class_id,
        "pupil_id": ada.pk,
        "member_id": ada.school_class.teachers.get().pk,
        "code": ada.school_class.code,
        "animal": ada.animal,
        "key": ada.link_key,
        "token": "x",
        "room_id": ada.member.room_id,
        "group_id": ada.school_class.feide_groups.create(feide_id="x", name="2A").pk,
        "task_id": give_round(ada.school_class, [ada], "memory", "").pk,
        "departure_id": 1,
        "ban_id": 1,
        "school_id": school.pk,
        "substitute_id": make_substitute(ada.school_class).pk,
        "result_id": ResultFactory(player=ada).pk,
        "pk": 1000,
        "number": 1,
        "name": card_set.pairs[0].first.value,
    }
    found = {}
    for name, parameters in _names(get_resolver()):
        if tab := tabs.get(name.partition(":")[0]):
            known["game_uuid"] = tab.game.uuid
        found[name] = reverse(name, kwargs={key: known[key] for key in parameters})
    found["slip_link"] = reverse("slip_link", args=["1-a"])
    group = ada.groups.first() or make_group(ada)
    found["lend_pupils"] = reverse("lend_pupils", args=[ada.school_class_id, group.pk])
    own = f"/teacher/classes/{ada.school_class_id}/"
    for name, address in list(found.items()):
        if address.startswith(own):
            found[f"group's-{name}"] = address.replace(own, f"/teacher/classes/{group.pk}/")
    task = give_round(group, [ada], "find", "")
    found["group's-edit_task"] = reverse("edit_task", args=[group.pk, task.pk])
    Task.objects.update(removed_at=timezone.now())  # Or Ada could choose no game.
    found["listen-to-table"] = f"{found['listen']}?watched={known['room_id']}"
    found["poll-table"] = f"{found['poll']}?watched={known['room_id']}"
    return found
