"""What a teacher has adapted for one child. The reason is never asked for, and never stored."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

USUAL_STEP_MS = 2000


class ClassSound(models.TextChoices):
    OWN_CHOICE = "", _("Off until the pupil turns it on. Recordings still play.")
    ON = "on", _("On until the pupil turns it off")
    NEVER = "never", _("Always off")


class Needs(Struct, frozen=True):
    language: str = ""  # Of the pages, if not the class's.
    heard_in: str = ""  # Recordings in this language go first.
    more_time: bool = False
    no_clock: bool = False
    no_sound: bool = False
    few_cards: bool = False
    contrast: bool = False
    calm: bool = False
    switches: int = 0  # With one, the frame moves by itself. With two, the first moves it.
    step_ms: int = USUAL_STEP_MS

    @property
    def styles(self) -> str:
        """Return the classes that `needs.css` knows."""
        wanted = {"few-cards": self.few_cards, "contrast": self.contrast, "calm": self.calm}
        return " ".join(name for name, is_wanted in wanted.items() if is_wanted)

    @property
    def is_unhurried(self) -> bool:
        return self.more_time or bool(self.switches)


def for_signing_in(pupils: list[Needs]) -> Needs:
    """Return the scanning that suits a whole class, since nobody knows yet who is here."""
    scanning = [each for each in pupils if each.switches] or [Needs(switches=1)]
    return Needs(
        switches=min(each.switches for each in scanning),
        step_ms=max(each.step_ms for each in scanning),
    )
