"""Takes over the table of decks from the app `cards`. No row or column changes."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("cards", "0004_give_up_decks")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Deck",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("names", models.JSONField(default=dict)),
                        ("slug", models.SlugField(unique=True)),
                        ("position", models.IntegerField()),
                        (
                            "audience",
                            models.PositiveSmallIntegerField(
                                choices=[
                                    (0, "Not shown to anyone"),
                                    (1, "For the owner's classes"),
                                    (2, "Published for everyone who is signed in"),
                                    (3, "Published for everyone, guests too"),
                                ],
                                default=0,
                            ),
                        ),
                        ("is_built_in", models.BooleanField(default=False)),
                        ("version", models.PositiveIntegerField(default=0)),
                        ("cards", models.JSONField(default=list)),
                        ("classes", models.ManyToManyField(to="players.schoolclass")),
                        (
                            "owner",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["position", "pk"],
                        "abstract": False,
                        "db_table": "cards_deck",
                    },
                ),
            ]
        )
    ]
