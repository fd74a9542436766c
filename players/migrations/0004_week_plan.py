from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_schools"),
    ]

    operations = [
        migrations.AddField(
            model_name="schoolclass",
            name="daily_minutes",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="games_after_tasks",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="games_off",
            field=models.JSONField(blank=True, default=list),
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
                    ("screen", "Big screen"),
                ],
                default="teacher",
                max_length=16,
                verbose_name="role",
            ),
        ),
    ]
