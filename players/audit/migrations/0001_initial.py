import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "deed",
                    models.CharField(
                        choices=[
                            ("export.results", "Downloaded a class's results"),
                            ("export.pupil", "Downloaded everything about a pupil"),
                            ("export.cards", "Exported a card set"),
                            ("export.sign_ins", "Opened sign-in cards for printing"),
                            ("export.backup", "Took a backup"),
                            ("delete.pupil", "Deleted a pupil"),
                            ("delete.class", "Deleted a class"),
                            ("delete.member", "Deleted a staff account"),
                            ("delete.cards", "Deleted a card set or a deck"),
                            ("delete.expired", "Deleted pupils whose retention time was over"),
                            ("restore.backup", "Restored a backup"),
                            ("restore.class", "Took a class into use again"),
                            ("import.pupils", "Added pupils from a class list"),
                            ("import.cards", "Imported cards"),
                            ("access.member_added", "Added a staff account"),
                            ("access.member", "Changed what a staff account may do"),
                            ("access.password_link", "Made a link for choosing a password"),
                            ("access.password", "Chose a password"),
                            ("access.unlock", "Lifted a lock"),
                            ("access.factor_on", "Turned on two-step sign-in"),
                            ("access.factor_off", "Removed two-step sign-in"),
                            ("access.recovery_codes", "Made new recovery codes"),
                            ("access.recovery_used", "Used a recovery code"),
                            ("access.factor_required", "Required two-step sign-in"),
                            ("access.factor_waived", "Made two-step sign-in optional"),
                            ("access.teachers", "Changed a class's teachers"),
                            ("access.ways_in", "Changed how a class signs in"),
                            ("access.open_lesson", "Opened a lesson"),
                            ("access.code", "Replaced a class's code"),
                            ("access.archive", "Archived a class"),
                            ("access.secrets", "Changed a pupil's pictures or card"),
                            ("access.pupil_moved", "Moved a pupil to another class"),
                            ("access.audience", "Changed who can play a card set or a deck"),
                            ("access.feide_group", "Tied a Feide group to a class"),
                            ("access.feide_group_off", "Untied a Feide group from a class"),
                            ("access.feide_link", "Linked a pupil to Feide"),
                            ("access.feide_unlink", "Unlinked a pupil from Feide"),
                        ],
                        max_length=32,
                    ),
                ),
                ("actor", models.TextField(blank=True)),
                ("subject", models.TextField(blank=True)),
                (
                    "pupil",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="audit_entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-at", "-pk"],
            },
        ),
    ]
