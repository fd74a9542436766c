import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        ("players", "0002_upkeep_state_and_pauses"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="school_class",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="players.schoolclass",
            ),
        ),
    ]
