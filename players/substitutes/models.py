"""A substitute's access to one class, which ends by itself."""

from datetime import date, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from players.signin.codes import new_substitute_code


class SubstituteManager(models.Manager["Substitute"]):
    def current(self) -> models.QuerySet["Substitute"]:
        return self.filter(ends_at__gt=timezone.now(), school_class__is_archived=False)


class Substitute(models.Model):
    # The account that the code signs in to. It has no password and no name.
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="substitution"
    )
    school_class = models.ForeignKey("SchoolClass", models.CASCADE, related_name="substitutes")
    # It is not hashed, because the teacher must be able to show it again.
    code = models.CharField(max_length=16, unique=True, default=new_substitute_code)
    ends_at = models.DateTimeField()

    objects = SubstituteManager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def last_day(self) -> date:
        return timezone.localdate(self.ends_at - timedelta(seconds=1))

    @property
    def sign_in_path(self) -> str:
        return reverse("substitute_link", args=[self.code])
