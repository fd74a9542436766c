"""Gives each Dagens spill from release 1.0.0 the seven days that it had."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def date_tasks(apps: Any, schema_editor: Any) -> None:
    tasks = apps.get_model("school", "Assignment").objects.using(schema_editor.connection.alias)
    for task in tasks.all():
        day = timezone.localdate(task.created_at)
        tasks.filter(pk=task.pk).update(starts_on=day, ends_on=day + timedelta(days=7))


class Migration(migrations.Migration):
    dependencies = [("school", "0005_week_plan")]

    operations = [migrations.RunPython(date_tasks, migrations.RunPython.noop)]
