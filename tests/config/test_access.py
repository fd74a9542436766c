"""Who may open what. A new address fails here until it has a row."""

import re
from itertools import product

import pytest
from django.db import transaction
from django.test import Client
from django.urls import resolve

from games.registry import GAMES
from tests.config.addresses import every_address
from tests.municipality import FAR, make_group, make_screen, make_substitute, staff_at
from tests.tabs import MemoryTab

pytestmark = pytest.mark.slow

# One letter for each role. First: anonymous, guest, Ada, her classmate, a pupil of another class.
# Then: her teacher, another teacher, the server's admin, her school's admin, another school's
# admin, her group's teacher. Last: a substitute in her class, one whose time is over, and the
# class's big screen.
# Everything that is asked for is Ada's, or her class's, group's or school's.
# Y: let in. L: sent to a sign-in. F: forbidden (403). N: not found (404).
OPEN = "YYYYY YYYYYY YYY"
UNKNOWN_SECRET = "NNNNN NNNNNN NNN"
HER_GAME = "LNYNN NNNNNN NLN"
PUPILS = "LLYYY FFFFFF FLF"
STAFF = "LLFFF YYYYYY FLF"
HER_LESSON = "LLFFF YNYYNN YLF"
HER_TEACHERS = "LLFFF YNYYNN FLF"
HER_RECORDS = "LLFFF YNYYNY FLF"
HER_GROUPS_LESSON = "LLFFF NNYYNY NLF"
HER_GROUPS_TEACHERS = "LLFFF NNYYNY FLF"
HER_SCHOOLS_STAFF = "LLFFF YYYYNY FLF"
HER_SCHOOLS_ADMINS = "LLFFF FFYYNF FLF"
ANY_SCHOOLS_ADMINS = "LLFFF FFYYYF FLF"
SERVERS_ADMINS = "LLFFF FFYFFF FLF"
NOT_FOR_STAFF = "LLFFF NNNNNN FLF"
NOT_FOR_ADULTS = "LLFFF NNNNNN NLF"

LESSON = """lesson new_task remove_task seat_class pause end_tables watch_table end_table
    teachers_stand_in start_screen end_class_round silence"""
SIGN_IN = "class_sign_in open_lesson sign_out_class unlock_class lend_device print_poster"
RECORDS = """class_records results_csv results_xlsx set_items settle_departure
    give_practice print_practice
    map_csv map_xlsx class_parents
    plan edit_task copy_week answer_offer one_by_one class_check_up"""
MANAGING = """class_pupils import_pupils class_settings move_up archive_class delete_class
    replace_code print_cards class_cards class_leaderboards start_afresh class_feide lend_pupils
    new_substitute substitute_slip end_substitute class_rules homework_slips class_sound
    letter_order move_mark"""


def groups(names):
    return "".join(f" group's-{name}" for name in names.split())


def editors(pages):
    return "".join(f" {kind}:{page}" for kind in ("cardset", "deck") for page in pages.split())


RULES = {
    OPEN: """front guide own_records privacy healthz too_large too_many
        feide:sign_out feide:signed_out set_language login logout sign_in_pulse substitute_code
        class_code forget_class class_page animal_page pupil_link matchit:tutorial
        matchit:tutorial_move screen sound_check trial_stream picture_book"""
    + "".join(f" {game}:{page}" for game in GAMES for page in ("board", "choose", "help")),
    # Feide and the server's own HTTPS are off here.
    UNKNOWN_SECRET: """first_admin choose_password substitute_link feide:start feide:callback
        certificate certificate_file slip_link""",
    "LLLLL YYYYYY LLL": "second_step",
    "FFFFF FFFFFF FFF": "pupil_arrival",
    HER_GAME: " ".join(f"{game}:{act}" for game in GAMES for act in ("move", "pulse", "new_game")),
    PUPILS: """leaderboards table open_table start_table play_again leave_table listen poll
        together own_practice day_pulse stay_at_home stay_signed_in choose_sound""",
    "YYYYY FFFFFF FYF": "home",
    "LLYYY YYYYYY YLY": "round_over",
    "LLFFF FFFFFF FLY": "screen_round end_round",
    "LLYYN FFFFFF FLF": "join_table",
    "LLYNN FFFFFF FLF": "stand_in",
    "LLNYN FFFFFF FLF": "join",
    "LLFFF YYYYYY YLF": "classes",
    STAFF: "second_factor feide_groups new_class new_group change_password editor deck:count"
    + " cardset:preview"
    + editors("new"),
    "NNYYY YYYYNY YNY": "upload",
    HER_LESSON: f"{LESSON} {SIGN_IN} listen-to-table poll-table",
    HER_TEACHERS: f"""{RECORDS} {MANAGING} drop_feide_group
        edit_pupil print_card replace_card export_pupil delete_pupil unlink_feide""",
    HER_RECORDS: """pupil_records pupil_parents item_answers strike pupil_needs
        correct_cell tap_mark take_back_mark pupil_check_up""",
    HER_GROUPS_LESSON: groups(LESSON),
    HER_GROUPS_TEACHERS: groups(f"{RECORDS} edit_group delete_group"),
    NOT_FOR_ADULTS: groups(SIGN_IN),
    NOT_FOR_STAFF: "edit_group delete_group"
    + groups(f"{MANAGING} drop_feide_group")
    + editors("borrow"),
    HER_SCHOOLS_STAFF: "cardset:export cardset:record" + editors("print copy"),
    # A colleague can look, and not change.
    "LLFFF F/YF/YYYNF/Y FLF": editors("edit"),
    HER_SCHOOLS_ADMINS: """school school_progress allow_sets new_year send_pupil cardset:pair
        edit_member new_password_link unlock_member reset_second_factor delete_member"""
    + editors("reorder publish delete"),
    ANY_SCHOOLS_ADMINS: "staff audit_log import_classes lift_ban held_pupils",
    SERVERS_ADMINS: """backup held_deletions require_second_factor schools delete_school
        school_owner assessment""",
}
SEARCHABLE = [
    "classes",
    "staff",
    "audit_log",
    "editor",
    "new_group",
    "send_pupil",
    "import_classes",
]
SENT = {"seen": 1, "tap": "t", "card": 1, "action": "draw", "signal": "here", "sure": "on"}


def verdict(client, address, seen):
    """The same for GET and POST, where the address takes both. Whatever they do is undone."""
    letters = set()
    for method, values in (("get", {}), ("post", SENT)):
        visitor = Client()
        visitor.handler = client.handler  # Or each would set up all the middleware anew.
        visitor.cookies.load({name: each.value for name, each in client.cookies.items()})
        with transaction.atomic():
            answer = getattr(visitor, method)(address, values)
            transaction.set_rollback(True)
        # Among hundreds of random CSRF tokens, one will now and then spell "Ada".
        seen[address, method] = re.sub(rb"\b[A-Za-z0-9]{64}\b", b"", answer.getvalue())
        onward = answer.get("Location", "")
        if onward.startswith("/login/") or (
            onward == "/" and "game_uuid" in resolve(address.partition("?")[0]).kwargs
        ):
            letters.add("L")
        elif answer.status_code != 405:
            letters.add({403: "F", 404: "N"}.get(answer.status_code, "Y"))
    return "/".join(sorted(letters))


def test_every_address_for_every_role(
    deal_as, client_of, ada, emil, outsider, teacher, other_teacher, admin, far
):
    MemoryTab(guest := Client()).flip(0)
    home = ada.school_class.school
    screen = make_screen(ada.school_class)
    leader, helper = staff_at(home, is_admin=True), make_group(ada).teachers.get()
    substitutes = [make_substitute(ada.school_class, days).user for days in (0, -1)]
    staff = (teacher, other_teacher, admin, leader, far.admin, helper)
    clients = [
        Client(),
        guest,
        *map(client_of, (ada, emil, outsider, *staff, *substitutes, screen)),
    ]
    addresses = every_address(deal_as, clients[2], ada)
    seen = [{} for _client in clients]
    found = {
        name: "".join(
            verdict(client, address, own) for client, own in zip(clients, seen, strict=True)
        )
        for name, address in addresses.items()
    }
    rules = {name: rule.replace(" ", "") for rule, names in RULES.items() for name in names.split()}
    assert {name: rule for name, rule in found.items() if rule != rules.get(name)} == {}
    assert found.keys() == rules.keys()

    # Neither a list, a search, a download nor the choices in a form name anything out of reach.
    for client, own in zip(clients, seen, strict=True):
        for name, query in product(SEARCHABLE, ("q=e", "subject=e", f"school={far.school.pk}")):
            verdict(client, f"{addresses[name]}?{query}", own)

    def naming(role, *names):
        return {page for page, body in seen[role].items() if any(x.encode() in body for x in names)}

    server_admin, far_admin, groups_teacher = 7, 9, 10
    assert len(naming(server_admin, FAR)) > 10
    for role in {*range(len(clients))} - {server_admin, far_admin}:
        assert naming(role, FAR) == set()
    assert naming(far_admin, FAR)
    assert (
        naming(far_admin, "Hjemme skole", "Emil", "Utenfor", "Lesegruppa", ">kari<", ">3B<")
        == set()
    )
    assert naming(groups_teacher, "Lesegruppa")
    assert naming(groups_teacher, "Emil", "Utenfor", ada.link_key) == set()
    assert naming(13, "Ada", "Emil", "Lesegruppa") == set()
    assert naming(11, ada.link_key) == naming(2, "Lesegruppa") == set()
