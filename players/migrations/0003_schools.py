from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import players.signin.codes


def add_the_school(apps: Any, schema_editor: Any) -> None:
    """Add the school that all the classes belong to. It is the first, so its id is 1."""
    apps.get_model("players.School").objects.using(schema_editor.connection.alias).create()


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_upkeep_state_and_pauses"),
    ]

    operations = [
        migrations.AddField(
            model_name="schoolclass",
            name="is_group",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="members",
            field=models.ManyToManyField(
                blank=True, related_name="groups", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="paused_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="paused_members",
                to="players.schoolclass",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="may_edit_cards",
            field=models.BooleanField(default=True, verbose_name="can make card sets and decks"),
        ),
        migrations.AlterField(
            model_name="user",
            name="role",
            field=models.CharField(
                choices=[
                    ("guest", "Guest"),
                    ("pupil", "Pupil"),
                    ("teacher", "Teacher"),
                    ("admin", "Admin"),
                    ("substitute", "Substitute"),
                ],
                default="teacher",
                max_length=16,
                verbose_name="role",
            ),
        ),
        migrations.CreateModel(
            name="School",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True, max_length=80, verbose_name="name of the school or kindergarten"
                    ),
                ),
                (
                    "teachers_make_sets",
                    models.BooleanField(default=True, verbose_name="teachers can make card sets"),
                ),
                (
                    "feide_id",
                    models.CharField(blank=True, max_length=200, verbose_name="id in Feide"),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("feide_id", ""), _negated=True),
                        fields=("feide_id",),
                        name="one_school_for_each_in_feide",
                    )
                ],
            },
        ),
        migrations.RunPython(add_the_school, migrations.RunPython.noop),
        migrations.AddField(
            model_name="schoolclass",
            name="school",
            field=models.ForeignKey(
                blank=True,
                default=1,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="classes",
                to="players.school",
            ),
            preserve_default=False,
        ),
        migrations.CreateModel(
            name="ClassPass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=players.signin.codes.new_pass_code, max_length=16, unique=True
                    ),
                ),
                ("ends_at", models.DateTimeField()),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passes",
                        to="players.schoolclass",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="class_pass",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_admin", models.BooleanField(default=False)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="players.school",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "school"), name="each_post_once")
                ],
            },
        ),
    ]
