from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_delete, pre_delete


class SchoolConfig(AppConfig):
    name = "school"

    def ready(self) -> None:
        from cards.collection import Collection  # noqa: PLC0415 (they all need the models)
        from players import roster  # noqa: PLC0415
        from players.models import Classroom, PupilGroup, SchoolClass  # noqa: PLC0415
        from school.tasks import giving, handing_out  # noqa: PLC0415

        roster.pupils_moved.connect(handing_out.when_pupils_have_moved)
        m2m_changed.connect(handing_out.when_members_have_changed, SchoolClass.members.through)
        for model in (SchoolClass, Classroom, PupilGroup):  # A proxy sends under its own name.
            post_delete.connect(handing_out.when_a_plan_is_deleted, model)
        for kind in Collection.kinds():
            pre_delete.connect(giving.keep_last_name, kind)
