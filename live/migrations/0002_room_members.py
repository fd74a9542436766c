import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("live", "0001_initial")]

    operations = [
        migrations.RenameModel("Chair", "RoomMember"),
        migrations.AlterField(
            "roommember",
            "room",
            models.ForeignKey(
                "live.room",
                django.db.models.deletion.CASCADE,
                related_name="members",
                related_query_name="chairs",
            ),
        ),
        migrations.AlterField(
            "roommember",
            "player",
            models.OneToOneField(
                settings.AUTH_USER_MODEL,
                django.db.models.deletion.CASCADE,
                related_name="member",
                related_query_name="chair",
            ),
        ),
    ]
