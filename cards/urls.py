from django.urls import include, path

from cards import class_views
from cards.editor import list_preview, set_views, views
from cards.editor.urls import urls_for
from cards.models import CardSet
from cards.recording import views as recording
from cards.recording.class_views import class_sound

card_sets = [
    *urls_for("sets", CardSet),
    path("admin/sets/new/", set_views.edit, name="new"),
    path("admin/sets/preview/", list_preview.preview, name="preview"),
    path("admin/sets/<int:pk>/", set_views.edit, name="edit"),
    path("teacher/sets/<int:pk>/record/", recording.record, name="record"),
    path("admin/sets/<int:pk>/export/", set_views.export, name="export"),
    path("admin/sets/<int:pk>/pairs/<int:number>/", set_views.edit_pair, name="pair"),
]
urlpatterns = [
    path("admin/", views.index, name="editor"),
    path("teacher/classes/<int:class_id>/card-sets/", class_views.choose, name="class_cards"),
    path("teacher/classes/<int:class_id>/sound/", class_sound, name="class_sound"),
    path("sound-check/", recording.sound_check, name="sound_check"),
    path("", include((card_sets, "cardset"))),
]
