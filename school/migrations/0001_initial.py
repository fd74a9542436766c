import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_for_everyone", models.BooleanField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("kind", models.CharField(max_length=16)),
                ("query", models.TextField()),
                ("card_set", models.SlugField(db_index=False)),
                ("card_set_names", models.JSONField()),
                ("grid", models.CharField(blank=True, max_length=8)),
                (
                    "pupils",
                    models.ManyToManyField(related_name="assignments", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "school_class",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="players.schoolclass",
                    ),
                ),
            ],
            options={
                "ordering": ["is_for_everyone", "-pk"],
            },
        ),
    ]
