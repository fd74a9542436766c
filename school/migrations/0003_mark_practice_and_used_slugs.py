from typing import Any

from django.db import migrations

CARDS_OF = {"memory": "cardset", "matchit": "deck"}


def mark_practice(apps: Any, schema_editor: Any) -> None:
    assignments = apps.get_model("school", "Assignment").objects.using(
        schema_editor.connection.alias
    )
    for each in assignments.filter(is_for_everyone=False):
        if each.pupils.count() <= max(1, each.school_class.pupils.count() / 2):
            assignments.filter(pk=each.pk).update(is_practice=True)


def reserve_slugs(apps: Any, schema_editor: Any) -> None:
    """Those of deleted sets and decks are found in what still remembers them."""

    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias).order_by()

    played = {
        *rows("records", "Result").values_list("kind", "card_set").distinct(),
        *rows("school", "Assignment").values_list("kind", "card_set"),
        *(
            (game.kind, game.stored_setup["card_set"])
            for game in rows("games", "Game").filter(status="playing").iterator(100)
        ),
    }
    slugs = {(CARDS_OF[game], slug) for game, slug in played}
    slugs |= {(kind, each.slug) for kind in CARDS_OF.values() for each in rows("cards", kind)}
    used = rows("cards", "UsedSlug")
    used.bulk_create(
        [used.model(kind=kind, slug=slug) for kind, slug in slugs], ignore_conflicts=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("school", "0002_practice"),
        ("cards", "0002_used_slugs_and_upload_uses"),
        ("games", "0001_initial"),
        ("records", "0001_initial"),
    ]
    run_before = [("cards", "0004_give_up_decks")]

    operations = [
        migrations.RunPython(mark_practice, migrations.RunPython.noop),
        migrations.RunPython(reserve_slugs, migrations.RunPython.noop),
    ]
