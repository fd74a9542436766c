"""Deletes a user or a class, with all that is theirs, without holding up play.

Whoever is being deleted is shut out first, so that a deletion that is cut short can be repeated.
"""

from typing import Any

from django.db import models

from players import batches, roster
from players.models import Role, SchoolClass, User


def delete_user(user: User) -> None:
    """Delete a user with all that is theirs alone. Upkeep takes the games that they leave empty."""
    User.objects.filter(pk=user.pk).update(is_active=False)
    for relation in User._meta.related_objects:
        if relation.one_to_many:
            model: Any = relation.related_model
            rows = model._base_manager.filter(**{relation.field.name: user})
            for batch in batches.to_change(rows):
                if relation.on_delete is models.SET_NULL:
                    batch.update(**{relation.field.name: None})
                else:
                    batch.delete()
    if user.role == Role.PUPIL:
        roster.remove(user)
    else:
        user.delete()


def delete_class(school_class: SchoolClass) -> None:
    SchoolClass.objects.filter(pk=school_class.pk).update(is_archived=True)
    for pupil in school_class.pupils.all():
        delete_user(pupil)
    school_class.delete()
