from typing import Any

from django.db import migrations


def index_uploads(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    use = apps.get_model("cards", "UploadUse")
    for card_set in apps.get_model("cards", "CardSet").objects.using(alias).iterator(20):
        faces = [face for pair in card_set.stored_pairs for face in pair.values() if face]
        names = {face["value"] for face in faces if face["kind"] == "picture"}
        names |= {face["sound"] for face in faces if face.get("sound")}
        use.objects.using(alias).bulk_create(use(card_set=card_set, name=name) for name in names)


class Migration(migrations.Migration):
    dependencies = [("cards", "0002_used_slugs_and_upload_uses")]

    operations = [migrations.RunPython(index_uploads, migrations.RunPython.noop)]
