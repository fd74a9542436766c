"""Who may open what. A new address fails here until it has a row."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import resolve

from games.registry import GAMES
from tests.config.addresses import every_address
from tests.tabs import MemoryTab

pytestmark = pytest.mark.slow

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
    OPEN: """front guide own_records privacy healthz too_large too_many
        feide:sign_out feide:signed_out set_language login logout sign_in_pulse
        class_code forget_class class_page animal_page pupil_link matchit:tutorial
        matchit:tutorial_move"""
    + "".join(f" {game}:{page}" for game in GAMES for page in ("board", "choose", "help")),
    UNKNOWN_SECRET: "first_admin choose_password feide:start feide:callback",  # Feide is off here.
    "LLLLLYYY": "second_step",
    "FFFFFFFF": "pupil_arrival",
    HER_GAME: " ".join(f"{game}:{act}" for game in GAMES for act in ("move", "pulse", "new_game")),
    PUPILS: "leaderboards table open_table start_table play_again leave_table listen poll",
    "LLYYNFFF": "join_table",
    "LLYNNFFF": "stand_in",
    "LLNYNFFF": "join",
    STAFF: "second_factor feide:groups classes new_class change_password cardset:print deck:print",
    "NNYYYYYY": "upload",
    HER_TEACHERS: """class_records class_pupils import_pupils class_settings move_up archive_class
        delete_class class_sign_in open_lesson sign_out_class unlock_class replace_code lend_device
        print_poster print_cards pupil_records edit_pupil print_card replace_card export_pupil
        delete_pupil class_cards results_csv results_xlsx class_leaderboards start_afresh lesson
        set_items item_answers
        todays_game end_todays_game strike practise seat_class pause end_tables watch_table
        end_table teachers_stand_in class_feide feide:drop_group unlink_feide""",
    ADMINS: """backup held_deletions audit_log require_second_factor reset_second_factor
        staff edit_member new_password_link unlock_member delete_member editor cardset:export
        cardset:pair deck:count"""
    + "".join(
        f" {kind}:{page}"
        for kind in ("cardset", "deck")
        for page in ("new", "edit", "copy", "reorder", "publish", "delete")
    ),
}
SENT = {"seen": 1, "tap": "t", "card": 1, "action": "draw", "signal": "here", "sure": "on"}


def verdict(client, address):
    """The same for GET and POST, where the address takes both. Whatever they do is undone."""
    letters = set()
    for method, values in (("get", {}), ("post", SENT)):
        visitor = Client()
        visitor.handler = client.handler  # Or each would set up all the middleware anew.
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
    MemoryTab(guest := Client()).flip(0)
    signed_in = (ada, emil, outsider, teacher, other_teacher, admin)
    clients = [Client(), guest, *map(client_of, signed_in)]
    found = {
        name: "".join(verdict(client, address) for client in clients)
        for name, address in every_address(deal_as, clients[2], ada).items()
    }
    assert found == {name: rule for rule, names in RULES.items() for name in names.split()}
