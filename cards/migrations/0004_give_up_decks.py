"""Leaves the table of decks as it is, for the game that uses them to take over."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("cards", "0003_index_uploads")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Deck")])
    ]
