from django.urls import path

from players.feide import group_views, views

app_name = "feide"
urlpatterns = [
    path("feide/", views.start, name="start"),
    path("feide/callback/", views.callback, name="callback"),
    path("feide/sign-out/", views.sign_out, name="sign_out"),
    path("feide/signed-out/", views.signed_out, name="signed_out"),
    path("teacher/feide/", group_views.own_groups, name="groups"),
    path(
        "teacher/classes/<int:class_id>/feide/<int:group_id>/drop/",
        group_views.drop_group,
        name="drop_group",
    ),
    path(
        "teacher/classes/<int:class_id>/feide/departures/<int:departure_id>/",
        group_views.settle_departure,
        name="settle_departure",
    ),
]
