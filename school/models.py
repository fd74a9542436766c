from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from cards.names import translated
from players.models import SchoolClass


class Assignment(models.Model):
    """Stores a Dagens spill: a game that the teacher has picked."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    is_for_everyone = models.BooleanField()
    # For a few pupils. It comes before the class's game, and no later game replaces it.
    is_practice = models.BooleanField(default=False)
    pupils = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="assignments")
    created_at = models.DateTimeField(default=timezone.now)

    kind = models.CharField(max_length=16)
    query = models.TextField()
    # As in a result, which shows that it has been done.
    card_set = models.SlugField(db_index=False)
    card_set_names = models.JSONField()
    grid = models.CharField(max_length=8, blank=True)

    class Meta:
        ordering = ["-is_practice", "-pk"]

    def __str__(self) -> str:
        return translated(self.card_set_names)

    def get_absolute_url(self) -> str:
        return f"{reverse(f'{self.kind}:board')}?{self.query}"
