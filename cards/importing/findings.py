"""What an import has read, and what it has left out."""

from dataclasses import dataclass, field
from itertools import chain

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from cards import uploads
from cards.models import MOST_PAIRS
from cards.pairs import Pair, Repeats, uploads_of
from cards.recording.carried import CarriedRecording
from files.media import Media


@dataclass
class Findings:
    """The pairs that have been read so far.

    Nothing is stored until they are all read.
    """

    earlier: list[Pair] = field(default_factory=list)  # Those in the set already.
    pairs: list[Pair] = field(default_factory=list)
    recordings: list[CarriedRecording] = field(default_factory=list)
    for_built_in: dict[str, list[CarriedRecording]] = field(default_factory=dict)  # By its slug.
    names: dict[str, str] = field(default_factory=dict)  # What the source calls the set.
    files: dict[str, Media] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    questions: dict[str, str] = field(default_factory=dict)  # See `word_lists.Reading`.

    def __post_init__(self) -> None:
        self._repeats = Repeats(self.earlier)

    def add(self, where: str, pair: Pair) -> None:
        if reason := self._repeats.claim(pair):
            self.skip(where, reason)
        else:
            self.pairs.append(pair)
        if len(self.earlier) + len(self.pairs) > MOST_PAIRS:
            raise ValidationError(_("A set holds at most %(limit)d pairs.") % {"limit": MOST_PAIRS})

    def skip(self, where: str, reason: object) -> None:
        remark = _("%(where)s was skipped: %(reason)s")
        self.remarks.append(remark % {"where": where, "reason": reason})

    def keep(self, media: Media) -> str:
        self.files[media.name] = media
        return media.name

    def store_files(self) -> None:
        recordings = chain(self.recordings, *self.for_built_in.values())
        names = {*uploads_of(self.pairs), *(each.sound for each in recordings)}
        uploads.store(self.files[name] for name in sorted(names))
