import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game_uuid", models.UUIDField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("kind", models.CharField(max_length=16)),
                ("finished_at", models.DateTimeField()),
                ("card_set", models.SlugField(db_index=False)),
                ("card_set_names", models.JSONField()),
                ("grid", models.CharField(blank=True, max_length=8)),
                ("settings", models.JSONField()),
                ("record_group", models.CharField(blank=True, max_length=32)),
                ("moves", models.PositiveIntegerField()),
                ("seconds", models.PositiveIntegerField()),
                ("score", models.PositiveSmallIntegerField()),
                ("place", models.PositiveSmallIntegerField()),
                ("opponents", models.JSONField(default=list)),
                ("observations", models.JSONField(default=dict)),
                ("stand_in_moves", models.PositiveIntegerField(default=0)),
                ("is_struck", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=[
                            "player",
                            "record_group",
                            "grid",
                            "is_struck",
                            "moves",
                            "seconds",
                            "kind",
                            "card_set",
                            "finished_at",
                        ],
                        name="results_in_brief",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game_uuid", "seat"), name="one_result_for_each_seat"
                    )
                ],
            },
        ),
    ]
