from django.urls import path

from school import child_views, privacy_views, teacher_views, uploads

urlpatterns = [
    path("", child_views.front, name="front"),
    path("records/", child_views.own_records, name="own_records"),
    path("leaderboard/", child_views.leaderboards, name="leaderboards"),
    path("teacher/", teacher_views.classes, name="classes"),
    path("teacher/classes/<int:class_id>/", teacher_views.class_records, name="class_records"),
    path("teacher/pupils/<int:pupil_id>/", teacher_views.pupil_records, name="pupil_records"),
    path("uploads/<str:name>", uploads.serve, name="upload"),
    path("privacy/", privacy_views.privacy, name="privacy"),
    path("teacher/classes/<int:class_id>/delete/", privacy_views.delete_class, name="delete_class"),
    path("teacher/pupils/<int:pupil_id>/delete/", privacy_views.delete_pupil, name="delete_pupil"),
    path("teacher/pupils/<int:pupil_id>/export/", privacy_views.export_pupil, name="export_pupil"),
]
