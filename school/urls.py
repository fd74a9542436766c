from django.urls import include, path

from school import (
    child_views,
    feide_links,
    guide,
    leaderboard_views,
    lesson_views,
    privacy_views,
    teacher_views,
    uploads,
)

one_class = [
    path("", teacher_views.class_records, name="class_records"),
    path("results.csv", teacher_views.export_results, {"ending": "csv"}, name="results_csv"),
    path("results.xlsx", teacher_views.export_results, {"ending": "xlsx"}, name="results_xlsx"),
    path("leaderboard/", leaderboard_views.big_screen, name="class_leaderboards"),
    path("leaderboard/afresh/", leaderboard_views.start_afresh, name="start_afresh"),
    path("lesson/", lesson_views.lesson, name="lesson"),
    path("todays-game/", lesson_views.set_todays_game, name="todays_game"),
    path(
        "todays-game/<int:assignment_id>/end/", lesson_views.end_todays_game, name="end_todays_game"
    ),
    path("feide/", feide_links.class_feide, name="class_feide"),
    path("delete/", privacy_views.delete_class, name="delete_class"),
]
one_pupil = [
    path("", teacher_views.pupil_records, name="pupil_records"),
    path("results/<int:result_id>/strike/", teacher_views.strike, name="strike"),
    path("practise/", lesson_views.practise, name="practise"),
    path("delete/", privacy_views.delete_pupil, name="delete_pupil"),
    path("unlink-feide/", feide_links.unlink, name="unlink_feide"),
    path("export/", privacy_views.export_pupil, name="export_pupil"),
]

urlpatterns = [
    path("", child_views.front, name="front"),
    path("records/", child_views.own_records, name="own_records"),
    path("leaderboard/", leaderboard_views.own_class, name="leaderboards"),
    path("uploads/<str:name>", uploads.serve, name="upload"),
    path("guide/", guide.guide, name="guide"),
    path("privacy/", privacy_views.privacy, name="privacy"),
    path("admin/retention/", privacy_views.held_deletions, name="held_deletions"),
    path("teacher/", teacher_views.classes, name="classes"),
    path("teacher/classes/<int:class_id>/", include(one_class)),
    path("teacher/pupils/<int:pupil_id>/", include(one_pupil)),
]
