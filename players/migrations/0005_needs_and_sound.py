from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_week_plan"),
    ]

    operations = [
        migrations.AddField(
            model_name="schoolclass",
            name="heard_in",
            field=models.CharField(blank=True, default="", max_length=3),
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="sound",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Off until the pupil turns it on. Recordings still play."),
                    ("on", "On until the pupil turns it off"),
                    ("never", "Always off"),
                ],
                default="",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="stored_needs",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="user",
            name="wants_sound",
            field=models.BooleanField(blank=True, null=True),
        ),
    ]
