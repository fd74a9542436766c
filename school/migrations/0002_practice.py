from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("school", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="assignment",
            options={"ordering": ["-is_practice", "-pk"]},
        ),
        migrations.AddField(
            model_name="assignment",
            name="is_practice",
            field=models.BooleanField(default=False),
        ),
    ]
