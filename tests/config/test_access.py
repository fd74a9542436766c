"""Who may open what. A new address fails here until it has a row."""

from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve, reverse

from cards.matchit import CARDS
from cards.models import Deck
from games.matchit import example
from games.urls import GAMES
from live import rooms
from tests.factories import ResultFactory
from tests.media import make_photo_set
from tests.tabs import MatchItTab, MemoryTab

# One letter for each role: anonymous, guest, Ada, her classmate, a pupil of another class,
# her teacher, another teacher, an admin. Everything that is asked for is Ada's or her class's.
# Y: let in. L: sent to a sign-in. F: forbidden (403). N: not found (404).
OPEN = "YYYYYYYY"
UNKNOWN_SECRET = "NNNNNNNN"
HER_GAME = "LNYNNNNN"
PUPILS = "LLYYYFFF"
STAFF = "LLFFFYYY"
HER_TEACHERS = "LLFFFYNY"
ADMINS = "LLFFFFFY"

RULES = {
    OPEN: """front own_records privacy healthz too_large set_language login logout sign_in_pulse
        class_code forget_class class_page animal_page pupil_link matchit:tutorial
        matchit:tutorial_move"""
    + "".join(f" {game}:{page}" for game in GAMES for page in ("board", "choose", "help")),
    UNKNOWN_SECRET: "first_admin choose_password",
    "FFFFFFFF": "pupil_arrival",
    HER_GAME: " ".join(f"{game}:{act}" for game in GAMES for act in ("move", "pulse", "new_game")),
    PUPILS: "leaderboards table open_table start_table play_again leave_table listen poll",
    "LLYYNFFF": "join_table",
    "LLYNNFFF": "stand_in",
    "LLNYNFFF": "join",
    STAFF: "classes new_class change_password cardset:print deck:print",
    "NNYYYYYY": "upload",
    HER_TEACHERS: """class_records class_pupils import_pupils class_settings move_up archive_class
        delete_class class_sign_in open_lesson sign_out_class unlock_class replace_code lend_device
        print_poster print_cards pupil_records edit_pupil print_card replace_card export_pupil
        delete_pupil class_cards results_csv results_xlsx class_leaderboards start_afresh lesson
        todays_game end_todays_game strike practise seat_class pause end_tables watch_table
        end_table teachers_stand_in""",
    ADMINS: """backup
        staff edit_member new_password_link unlock_member delete_member editor cardset:export
        cardset:pair deck:count"""
    + "".join(
        f" {kind}:{page}"
        for kind in ("cardset", "deck")
        for page in ("new", "edit", "copy", "reorder", "publish", "delete")
    ),
}
SENT = {"seen": 1, "tap": "t", "card": 1, "action": "draw", "signal": "here", "sure": "on"}


def addresses(resolver, prefix="", inherited=()):
    for entry in resolver.url_patterns:
        parameters = [*inherited, *entry.pattern.converters]
        if not isinstance(entry, URLResolver):
            yield prefix + entry.name, parameters
        else:
            inner = f"{entry.namespace}:" if entry.namespace else prefix
            yield from addresses(entry, inner, parameters)


def verdict(client, address):
    """The same for GET and POST, where the address takes both. Whatever they do is undone."""
    letters = set()
    for method, values in (("get", {}), ("post", SENT)):
        visitor = Client()
        visitor.cookies.load({name: each.value for name, each in client.cookies.items()})
        with transaction.atomic():
            answer = getattr(visitor, method)(address, values)
            transaction.set_rollback(True)
        answer.streaming and answer.getvalue()  # Read, so that its file is closed.
        onward = answer.get("Location", "")
        if onward.startswith("/login/") or (
            onward == "/" and "game_uuid" in resolve(address).kwargs
        ):
            letters.add("L")
        elif answer.status_code != 405:
            letters.add({403: "F", 404: "N"}.get(answer.status_code, "Y"))
    return "/".join(sorted(letters))


def test_every_address_for_every_role(
    deal_as, client_of, ada, emil, outsider, teacher, other_teacher, admin
):
    deal_as(example.OPENING)
    MemoryTab(guest := Client()).flip(0)
    signed_in = (ada, emil, outsider, teacher, other_teacher, admin)
    clients = [Client(), guest, *map(client_of, signed_in)]
    tabs = {"memory": MemoryTab(clients[2]), "matchit": MatchItTab(clients[2])}
    tabs["memory"].flip(0)
    tabs["matchit"].pulse()
    card_set = make_photo_set(pk=1000)
    Deck.objects.create(pk=1000, names={"nb": "Min"}, cards=[*CARDS], audience=card_set.audience)
    rooms.open_room(ada, "memory", "", 2)
    known = {
        "class_id": ada.school_class_id,
        "pupil_id": ada.pk,
        "member_id": teacher.pk,
        "code": ada.school_class.code,
        "animal": ada.animal,
        "key": ada.link_key,
        "token": "x",
        "room_id": ada.chair.room_id,
        "assignment_id": 1,
        "result_id": ResultFactory(player=ada).pk,
        "pk": 1000,
        "number": 1,
        "name": card_set.pairs[0].first.value,
    }
    found = {}
    for name, parameters in addresses(get_resolver()):
        if tab := tabs.get(name.partition(":")[0]):
            known["game_uuid"] = tab.game.uuid
        address = reverse(name, kwargs={key: known[key] for key in parameters})
        found[name] = "".join(verdict(client, address) for client in clients)
    assert found == {name: rule for rule, names in RULES.items() for name in names.split()}
