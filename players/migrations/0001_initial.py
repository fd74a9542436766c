import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import players.models
import players.signin.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("guest", "Guest"),
                            ("pupil", "Pupil"),
                            ("teacher", "Teacher"),
                            ("admin", "Admin"),
                        ],
                        default="teacher",
                        max_length=8,
                        verbose_name="role",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="can sign in")),
                (
                    "may_edit_cards",
                    models.BooleanField(default=False, verbose_name="can make card sets and decks"),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "given_name",
                    models.CharField(blank=True, max_length=60, verbose_name="given name"),
                ),
                (
                    "family_name",
                    models.CharField(blank=True, max_length=60, verbose_name="family name"),
                ),
                ("short_name", models.CharField(blank=True, max_length=121)),
                ("active_at", models.DateTimeField(blank=True, null=True)),
                ("animal", models.CharField(blank=True, max_length=8)),
                ("pictures", models.CharField(blank=True, max_length=64)),
                ("link_key", models.CharField(blank=True, db_index=True, max_length=32)),
                ("printed_address", models.CharField(blank=True, max_length=300)),
            ],
        ),
        migrations.CreateModel(
            name="Guesses",
            fields=[
                ("account", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField(default=0)),
                ("last_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("locked_until", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("requires_second_factor", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="SchoolClass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="name of the class")),
                (
                    "language",
                    models.CharField(
                        choices=[("nb", "Bokmål"), ("nn", "Nynorsk"), ("en", "English")],
                        default="nb",
                        max_length=8,
                        verbose_name="the pupils' language",
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "school_year",
                    models.PositiveSmallIntegerField(default=players.models.this_school_year),
                ),
                ("is_archived", models.BooleanField(default=False)),
                (
                    "shows_leaderboards",
                    models.BooleanField(default=True, verbose_name="pupils see the leaderboards"),
                ),
                ("leaderboards_since", models.DateTimeField(blank=True, null=True)),
                (
                    "shows_clock",
                    models.BooleanField(default=True, verbose_name="pupils see the clock"),
                ),
                (
                    "slow_turn_back",
                    models.BooleanField(default=False, verbose_name="cards turn back slowly"),
                ),
                (
                    "code",
                    models.CharField(
                        default=players.signin.codes.new_code, max_length=16, unique=True
                    ),
                ),
                (
                    "allows_pictures",
                    models.BooleanField(
                        default=True,
                        verbose_name="pupils sign in with their animal and three secret pictures",
                    ),
                ),
                (
                    "allows_cards",
                    models.BooleanField(
                        default=True, verbose_name="pupils sign in with a personal QR card or link"
                    ),
                ),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                ("paused_seconds", models.FloatField(default=0)),
                ("open_until", models.DateTimeField(blank=True, null=True)),
                ("printed_address", models.CharField(blank=True, max_length=300)),
                (
                    "teachers",
                    models.ManyToManyField(
                        limit_choices_to={"role__in": ("teacher", "admin")},
                        related_name="classes",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="teachers",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="school_class",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pupils",
                to="players.schoolclass",
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("role", "pupil"), ("school_class__isnull", False)),
                    models.Q(
                        models.Q(("role", "pupil"), _negated=True), ("school_class__isnull", True)
                    ),
                    _connector="OR",
                ),
                name="pupils_and_only_pupils_have_a_class",
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                fields=("school_class", "animal"), name="one_of_each_animal_in_a_class"
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                condition=models.Q(("link_key", ""), _negated=True),
                fields=("link_key",),
                name="one_user_for_each_link",
            ),
        ),
    ]
