from django.urls import include, path

from records import leaderboard_views, views

one_class = [
    path("leaderboard/", leaderboard_views.big_screen, name="class_leaderboards"),
    path("leaderboard/afresh/", leaderboard_views.start_afresh, name="start_afresh"),
]

urlpatterns = [
    path("records/", views.own_records, name="own_records"),
    path("leaderboard/", leaderboard_views.own_class, name="leaderboards"),
    path("teacher/classes/<int:class_id>/", include(one_class)),
]
