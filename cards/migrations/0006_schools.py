import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cards", "0005_paths"),
        ("players", "0003_schools"),
    ]

    operations = [
        migrations.AddField(
            model_name="cardset",
            name="borrowers",
            field=models.ManyToManyField(
                related_name="borrowed_%(class)ss", to="players.schoolclass"
            ),
        ),
        migrations.AddField(
            model_name="cardset",
            name="is_shared_by_owner",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="cardset",
            name="school",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="players.school",
            ),
        ),
        migrations.AlterField(
            model_name="cardset",
            name="audience",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (0, "Not shown to anyone"),
                    (1, "For the owner's classes"),
                    (2, "Published for everyone who is signed in"),
                    (3, "Published for everyone, guests too"),
                    (4, "For the whole school, and shared with all the others"),
                ],
                default=0,
            ),
        ),
    ]
