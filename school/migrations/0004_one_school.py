"""Gives the school that release 1.0.0 had without a name its staff, card sets and audit log."""

from typing import Any

from django.conf import settings
from django.db import migrations

# What the audit log says about the server itself.
ABOUT_THE_SERVER = [
    *("export.backup", "restore.backup", "access.factor_required", "access.factor_waived"),
    *("delete.expired", "delete.clock_accepted", "delete.expiry_confirmed"),
]


def fill_the_school(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    school = rows("players.School").earliest("pk")
    post = apps.get_model("players.Post")
    staff = rows(settings.AUTH_USER_MODEL).filter(role__in=["teacher", "admin"])
    posts = (post(member=member, school=school) for member in staff.filter(posts=None))
    rows("players.Post").bulk_create(posts)
    for model in ("cards.CardSet", "matchit.Deck"):
        rows(model).filter(is_built_in=False).update(school=school)
    rows("audit.Entry").exclude(deed__in=ABOUT_THE_SERVER).update(school=school)


class Migration(migrations.Migration):
    dependencies = [
        ("school", "0003_mark_practice_and_used_slugs"),
        ("audit", "0003_schools"),
        ("cards", "0006_schools"),
        ("matchit", "0002_schools"),
    ]

    operations = [migrations.RunPython(fill_the_school, migrations.RunPython.noop)]
