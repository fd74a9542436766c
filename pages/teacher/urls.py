"""The addresses that a teacher opens, and those of a substitute and of the big screen."""

from django.urls import URLPattern, URLResolver, include, path

from cards.collection import Collection
from cards.models import CardSet
from games.registry import GAMES
from games.spec import Editor
from pages.teacher import front
from pages.teacher.account import authenticator, sign_in
from pages.teacher.classes import feide_groups, groups, settings, signing_in, substitutes
from pages.teacher.lesson import overview as lesson
from pages.teacher.lesson import screen, tables
from pages.teacher.marks import changes as marks
from pages.teacher.marks import check_up, one_by_one
from pages.teacher.plan import free_play, letter_mark, slips, tasks, week
from pages.teacher.pupils import class_list, feide_links, handing_over, listed, needs
from pages.teacher.reports import from_the_map, leaderboards, own_practice, parents
from pages.teacher.reports import overview as reports
from pages.teacher.sets import (
    class_sound,
    editing,
    for_class,
    list_preview,
    printing,
    recording,
    shelves,
)
from players.signin.sessions import always_open

# An address with a secret in it must begin with one of `config.logs.SECRET_PREFIXES`.
ways_in = [
    path("login/", always_open(sign_in.SignInView.as_view()), name="login"),
    path("login/code/", authenticator.second_step, name="second_step"),
    path("setup/<str:token>/", sign_in.create_first_admin, name="first_admin"),
    path("password/<int:member_id>/<str:token>/", sign_in.choose_password, name="choose_password"),
    path("substitute/", substitutes.enter, name="substitute_code"),
    path("substitute/<str:code>/", substitutes.enter, name="substitute_link"),
]

planning = [
    path("plan/", week.plan, name="plan"),
    path("plan/letters/", letter_mark.edit_order, name="letter_order"),
    path("plan/letters/mark/", letter_mark.move_mark, name="move_mark"),
    path("plan/copy/", week.copy_week, name="copy_week"),
    path("plan/offered/", week.answer_offer, name="answer_offer"),
    path("plan/free-play/", free_play.class_rules, name="class_rules"),
    path("plan/slips/", slips.slips, name="homework_slips"),
    path("todays-game/", tasks.new_task, name="new_task"),
    path("todays-game/<int:task_id>/", tasks.edit_task, name="edit_task"),
    path("todays-game/<int:task_id>/end/", tasks.remove_task, name="remove_task"),
    path("card-sets/", for_class.choose, name="class_cards"),
]
running_a_lesson = [
    path("lesson/", lesson.lesson, name="lesson"),
    path("pause/", tables.pause, name="pause"),
    path("silence/", tables.silence, name="silence"),
    path("seating/", tables.seat_class, name="seat_class"),
    path("tables/end/", tables.end_tables, name="end_tables"),
    path("tables/<int:room_id>/", tables.watch, name="watch_table"),
    path("tables/<int:room_id>/end/", tables.end_tables, name="end_table"),
    path("stand-in/<int:pupil_id>/", tables.stand_in, name="teachers_stand_in"),
    path("screen/", screen.start_screen, name="start_screen"),
    path("screen/end/", tables.end_class_round, name="end_class_round"),
]
how_it_went = [
    path("", reports.class_records, name="class_records"),
    path("results.csv", reports.export_results, {"ending": "csv"}, name="results_csv"),
    path("results.xlsx", reports.export_results, {"ending": "xlsx"}, name="results_xlsx"),
    path("map.csv", reports.export_map, {"ending": "csv"}, name="map_csv"),
    path("map.xlsx", reports.export_map, {"ending": "xlsx"}, name="map_xlsx"),
    path("parents/", parents.for_class, name="class_parents"),
    path("items/", from_the_map.set_items, name="set_items"),
    path("practice/", own_practice.give_to_all, name="give_practice"),
    path("practice/deck/", own_practice.print_deck, name="print_practice"),
    path("one-by-one/", one_by_one.one_by_one, name="one_by_one"),
    path("check-up/", check_up.for_class, name="class_check_up"),
    path("leaderboard/", leaderboards.big_screen, name="class_leaderboards"),
    path("leaderboard/afresh/", leaderboards.start_afresh, name="start_afresh"),
]
letting_in = [
    path("sign-in/", signing_in.class_sign_in, name="class_sign_in"),
    path("open-lesson/", signing_in.open_lesson, name="open_lesson"),
    path("sign-out/", signing_in.sign_out_class, name="sign_out_class"),
    path("unlock/", signing_in.unlock_class, name="unlock_class"),
    path("new-code/", signing_in.replace_code, name="replace_code"),
    path("lend-device/", signing_in.lend_device, name="lend_device"),
    path("poster/", signing_in.print_poster, name="print_poster"),
    path("cards/", signing_in.print_cards, name="print_cards"),
    path("substitutes/", substitutes.new_substitute, name="new_substitute"),
    path("substitutes/<int:substitute_id>/", substitutes.slip, name="substitute_slip"),
    path("substitutes/<int:substitute_id>/end/", substitutes.end_substitute, name="end_substitute"),
]
setting_up = [
    path("pupils/", listed.class_pupils, name="class_pupils"),
    path("import/", class_list.import_pupils, name="import_pupils"),
    path("members/", groups.edit_group, name="edit_group"),
    path("groups/<int:group_id>/", groups.lend_pupils, name="lend_pupils"),
    path("feide/", feide_links.class_feide, name="class_feide"),
    path("feide/<int:group_id>/drop/", feide_groups.drop_group, name="drop_feide_group"),
    path(
        "feide/departures/<int:departure_id>/",
        feide_groups.settle_departure,
        name="settle_departure",
    ),
    path("settings/", settings.class_settings, name="class_settings"),
    path("sound/", class_sound.class_sound, name="class_sound"),
    path("move-up/", settings.move_up, name="move_up"),
    path("archive/", settings.archive, name="archive_class"),
    path("delete/", handing_over.delete_class, name="delete_class"),
    path("delete-group/", groups.delete_group, name="delete_group"),
]
one_class = [*planning, *running_a_lesson, *how_it_went, *letting_in, *setting_up]

one_pupil = [
    path("", reports.pupil_records, name="pupil_records"),
    path("results/<int:result_id>/strike/", reports.strike, name="strike"),
    path("parents/", parents.for_pupil, name="pupil_parents"),
    path("answers/", from_the_map.answers, name="item_answers"),
    path("marks/", marks.correct_cell, name="correct_cell"),
    path("marks/tap/", marks.tap_mark, name="tap_mark"),
    path("marks/take-back/", marks.take_back_mark, name="take_back_mark"),
    path("check-up/", check_up.for_pupil, name="pupil_check_up"),
    path("edit/", listed.edit_pupil, name="edit_pupil"),
    path("needs/", needs.edit_needs, name="pupil_needs"),
    path("card/", signing_in.print_card, name="print_card"),
    path("new-card/", listed.replace_card, name="replace_card"),
    path("unlink-feide/", feide_links.unlink, name="unlink_feide"),
    path("export/", handing_over.export_pupil, name="export_pupil"),
    path("delete/", handing_over.delete_pupil, name="delete_pupil"),
]


def _on_a_shelf(folder: str, model: type[Collection]) -> list[URLPattern]:
    """Return the addresses that every kind of collection has."""
    one, kind = f"admin/{folder}/<int:pk>", {"model": model}
    return [
        path(f"{one}/copy/", shelves.copy, kind, name="copy"),
        path(f"{one}/reorder/", shelves.reorder, kind, name="reorder"),
        path(f"{one}/publish/", shelves.publish, kind, name="publish"),
        path(f"{one}/borrow/", shelves.borrow, kind, name="borrow"),
        path(f"{one}/delete/", shelves.delete, kind, name="delete"),
        path(f"teacher/{folder}/<int:pk>/print/", printing.print_cards, kind, name="print"),
    ]


def _of_a_games_own_kind(model: type[Collection], editor: Editor) -> URLResolver:
    folder, kind = model.PLURAL, {"model": model, "editor": editor}
    patterns: list[URLPattern | URLResolver] = [
        *_on_a_shelf(folder, model),
        path(f"admin/{folder}/new/", editing.edit_other_kind, kind, name="new"),
        path(f"admin/{folder}/<int:pk>/", editing.edit_other_kind, kind, name="edit"),
        path(f"admin/{folder}/", include([*editor.urls])),
    ]
    return path("", include((patterns, model().kind)))


card_sets = [
    *_on_a_shelf("sets", CardSet),
    path("admin/sets/new/", editing.edit, name="new"),
    path("admin/sets/preview/", list_preview.preview, name="preview"),
    path("admin/sets/<int:pk>/", editing.edit, name="edit"),
    path("admin/sets/<int:pk>/export/", editing.export, name="export"),
    path("admin/sets/<int:pk>/pairs/<int:number>/", editing.edit_pair, name="pair"),
    path("teacher/sets/<int:pk>/record/", recording.record, name="record"),
]

urlpatterns = [
    *ways_in,
    path("teacher/", front.classes, name="classes"),
    path("teacher/password/", sign_in.change_password, name="change_password"),
    path("teacher/second-factor/", authenticator.own_second_factor, name="second_factor"),
    path("teacher/feide/", feide_groups.own_groups, name="feide_groups"),
    path("teacher/classes/new/", settings.new_class, name="new_class"),
    path("teacher/groups/new/", groups.new_group, name="new_group"),
    path("teacher/classes/<int:class_id>/", include(one_class)),
    path("teacher/pupils/<int:pupil_id>/", include(one_pupil)),
    path("screen/", screen.screen_page, name="screen"),
    path("screen/round/", screen.round_page, name="screen_round"),
    path("screen/round/end/", screen.end_round, name="end_round"),
    path("admin/", shelves.index, name="editor"),
    path("", include((card_sets, "cardset"))),
    *(
        _of_a_games_own_kind(kind.model, kind.editor)
        for spec in GAMES.values()
        for kind in spec.kinds_of_cards
        if kind.editor
    ),
]
