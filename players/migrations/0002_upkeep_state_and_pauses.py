from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="UpkeepState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("read_at", models.DateTimeField()),
                ("trusted_at", models.DateTimeField()),
                ("behind_since", models.DateTimeField(null=True)),
                ("confirmed_until", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="schoolclass",
            name="latest_pauses",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
