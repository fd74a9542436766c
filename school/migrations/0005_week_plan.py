import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_week_plan"),
        ("school", "0004_one_school"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="assignment",
            options={"ordering": ["-is_practice", "pk"]},
        ),
        migrations.AddField(
            model_name="assignment",
            name="amount",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="assignment",
            name="copy_of",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="copies",
                to="school.assignment",
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="ends_on",
            field=models.DateField(default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="assignment",
            name="goal",
            field=models.CharField(
                choices=[
                    ("rounds", "Rounds"),
                    ("minutes", "Minutes"),
                    ("known", "Until they know it"),
                ],
                default="rounds",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="players.schoolclass",
            ),
        ),
        migrations.AddField(
            model_name="assignment",
            name="is_binding",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="assignment",
            name="offered_by",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="assignment",
            name="path",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="assignment",
            name="removed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="assignment",
            name="starts_on",
            field=models.DateField(default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="assignment",
            name="weekdays",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="assignment",
            name="when",
            field=models.CharField(
                choices=[("now", "Now"), ("days", "On chosen days"), ("home", "At home")],
                default="now",
                max_length=8,
            ),
        ),
    ]
