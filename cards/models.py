"""Card sets, and their pictures and sounds."""

import uuid
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self, TypeVar

import msgspec
from django.conf import settings
from django.db import models, transaction
from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext_lazy as _

from cards import meaning, rivals
from cards.access import CollectionQuerySet
from cards.collection import Collection
from cards.faces import LONGEST_NAME as LONGEST_WORD
from cards.faces import Face
from cards.names import translated
from cards.pairs import Pair, both_ways, new_item_id, uploads_of
from cards.paper import Layout
from cards.words import are_laid
from players.models import SchoolClass
from players.schools.models import School

if TYPE_CHECKING:
    pass

# A set is pictured by its first pair. These would then look just like another built-in set.
SHOWN_PAIR = {"numbers-1-5": 2, "numbers-0-10": 5, "first-letters": 1}

FEWEST_PAIRS, MOST_PAIRS = 2, 500
BASIC_GROUP = "basic"  # The record group of Emoji and Former.


class Path(models.TextChoices):
    LETTERS = "letters", _("Letters")
    NUMBERS = "numbers", _("Numbers")


class CardSetQuerySet(CollectionQuerySet["CardSet"]):
    def playable(self) -> Self:
        return self.filter(**{f"stored_pairs__{FEWEST_PAIRS - 1}__isnull": False})


def new_record_group() -> str:
    return uuid.uuid4().hex


Cards = TypeVar("Cards", bound=Collection)


class CardSet(Collection):
    stored_pairs = models.JSONField(default=list)
    # Sets that are equally hard share a group, and with it their records and leaderboards.
    record_group = models.CharField(max_length=32, default=new_record_group)
    # A built-in set may be a step on a path, and is then named after its topic in the curriculum.
    path = models.CharField(max_length=16, choices=Path, blank=True, default="")
    step = models.PositiveSmallIntegerField(default=0)
    topics = models.JSONField(default=dict)
    # The slug of a built-in set that teaches the same, and is offered in this one's place.
    repeats = models.SlugField(blank=True, default="", db_index=False)

    objects = CardSetQuerySet.as_manager()
    CONTENT, PLURAL, IS_DRAWN = "stored_pairs", "card_sets", False
    PAPER, PER_PAGE = Layout(60, 60, 3, 4), 50
    TITLE, NEW_LABEL = _("Card sets for %(games)s"), _("New card set")
    HELP = _("Make one from photos, sounds, a word list, an H5P file or another school's export.")

    @transaction.atomic
    def save(self, **options: Any) -> None:
        original = self.copied_from if self.pk is None else None
        stored = original or CardSet.objects.filter(pk=self.pk).first()
        removed = stored.removed_pairs if stored else []
        super().save(**options)
        pairs = msgspec.convert(self.stored_pairs, list[Pair])
        self.upload_uses.all().delete()
        uses = (UploadUse(card_set=self, name=name) for name in uploads_of(pairs))
        UploadUse.objects.bulk_create(uses)
        if original:
            self._copy_recordings(original)
        elif stored:
            PastCards.note_removals(self.slug, stored.pairs, pairs)
        if stored:
            self._move_recordings(meaning.former_words(stored.pairs, pairs, removed), pairs)

    def _copy_recordings(self, original: "CardSet") -> None:
        """Give a copy the recordings made at its owner's schools, each for its own listeners."""
        schools = self.owner.workplaces.own if self.owner else []
        near = Q(school__in=schools) | Q(school_class__school__in=schools)
        recordings = original.recordings.filter(near)
        Recording.objects.bulk_create(each.copy_for(self, each.word) for each in recordings)

    def _move_recordings(self, former_words: dict[str, str], pairs: list[Pair]) -> None:
        """Let recordings follow their cards, since they are filed under the cards' words."""
        if not former_words:
            return
        recordings = [*self.recordings.filter(word__in=former_words.values())]
        moved = (
            each.copy_for(self, word)
            for word, former in former_words.items()
            for each in recordings
            if each.word == former
        )
        Recording.objects.bulk_create(moved, ignore_conflicts=True)
        in_use = {face.word for pair in pairs for face in pair.all_faces}
        self.recordings.filter(word__in={*former_words.values()} - in_use).delete()

    @cached_property
    def removed_pairs(self) -> list[Pair]:
        """Return the items that the set has had. Their pictures and sounds may be gone."""
        past = PastCards.objects.filter(slug=self.slug).first() if self.slug else None
        return msgspec.convert(past.removed, list[Pair]) if past else []

    @cached_property
    def pairs(self) -> list[Pair]:
        return [*_decoded(msgspec.json.encode(self.stored_pairs))]

    def set_pairs(self, pairs: Iterable[Pair]) -> None:
        """Replace the pairs. One whose id is taken by an earlier gets a new one."""
        by_id: dict[str, Pair] = {}
        for pair in pairs:
            own = pair.with_id(new_item_id()) if pair.id in by_id else pair
            by_id[own.id] = own
        self.pairs = list(by_id.values())
        self.stored_pairs = msgspec.to_builtins(self.pairs)

    def items_in(self, language: str) -> dict[str, Pair]:
        """Return the pairs by id, as a child who plays in this language meets them."""
        return _items(tuple(self.pairs), language).copy()

    @property
    def items(self) -> dict[str, Pair]:
        return self.items_in(get_language() or settings.LANGUAGE_CODE)

    @property
    def is_by_ear(self) -> bool:
        """Return whether every item is asked by a sound."""
        return all(any(face.is_by_ear for face in pair.faces) for pair in self.pairs)

    @property
    def is_laid(self) -> bool:
        """Return whether its words are laid a letter at a time, where questions are asked."""
        return are_laid(self.pairs)

    @property
    def look_alikes(self) -> dict[str, list[str]]:
        return both_ways({item: pair.alike for item, pair in self.items.items()})

    @property
    def kept_apart(self) -> dict[str, list[str]]:
        return rivals.kept_apart(self.items)

    @property
    def most_at_once(self) -> int:
        language = get_language() or settings.LANGUAGE_CODE
        return _most_together(msgspec.json.encode(self.stored_pairs), language)

    @property
    def topic(self) -> str:
        return translated(self.topics)

    @property
    def size_text(self) -> str:
        return ngettext("%(count)s pair", "%(count)s pairs", self.size) % {"count": self.size}

    @property
    def samples(self) -> tuple[Face, ...]:
        shown = self.stored_pairs[SHOWN_PAIR.get(self.slug, 0) :] or self.stored_pairs
        return msgspec.convert(shown[0], Pair).faces if shown else ()

    @property
    def faces(self) -> list[Face]:
        return [face for pair in self.pairs for face in pair.faces]

    @property
    def packs_on_paper(self) -> list[list[Face]]:
        """Return the cards to print, in packs that can each be played with."""
        items = self.items
        packs = rivals.in_packs(items)
        return [[face.on_paper for item in pack for face in items[item].faces] for pack in packs]

    @property
    def credits(self) -> list[tuple[str, str]]:
        faces = (face for pair in self.pairs for face in pair.all_faces)
        return list(dict.fromkeys((face.name, face.credit) for face in faces if face.credit))


@lru_cache(maxsize=32)
def _decoded(stored_pairs: bytes) -> tuple[Pair, ...]:
    """Decode once for each set, since a deal on a path looks at all of its steps."""
    return msgspec.json.decode(stored_pairs, type=tuple[Pair, ...])


@lru_cache(maxsize=64)
def _items(pairs: tuple[Pair, ...], language: str) -> dict[str, Pair]:
    return {own.id: own for pair in pairs if (own := pair.in_language(language))}


@lru_cache(maxsize=256)
def _most_together(stored_pairs: bytes, language: str) -> int:
    """Count once for each set, since a chooser asks about every set that it shows."""
    card_set = CardSet(stored_pairs=msgspec.json.decode(stored_pairs))
    return rivals.most_together(card_set.items_in(language))


class PastCards(models.Model):
    """What a set has asked and no longer has, kept so that the answers can still be read.

    It holds no picture or sound, and outlives the set.
    """

    slug = models.SlugField(unique=True)
    removed = models.JSONField(default=list)  # The pairs that were taken out or became others.
    # The set as it was when it was deleted.
    names = models.JSONField(default=dict)
    last = models.JSONField(default=list)
    deleted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.slug

    @classmethod
    def note_removals(cls, slug: str, before: list[Pair], after: list[Pair]) -> None:
        kept = {pair.id for pair in after}
        if kept == {pair.id for pair in before}:
            return
        past, _is_new = cls.objects.get_or_create(slug=slug)
        had = [*msgspec.convert(past.removed, list[Pair]), *before]
        past.removed = msgspec.to_builtins([pair for pair in had if pair.id not in kept])
        past.save()


class Upload(models.Model):
    """A picture or a sound, under a name that is made from its content."""

    name = models.CharField(max_length=40, primary_key=True)
    stored_at = models.DateTimeField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class UploadUse(models.Model):
    """A set's use of an upload, noted so that who may fetch it is found without reading sets."""

    card_set = models.ForeignKey(CardSet, models.CASCADE, related_name="upload_uses")
    name = models.CharField(max_length=40, db_index=True)

    def __str__(self) -> str:
        return self.name


class Recording(models.Model):
    """A teacher's voice for one word of a set, for one class or for a whole school."""

    card_set = models.ForeignKey(CardSet, models.CASCADE, related_name="recordings")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="+", null=True)
    school = models.ForeignKey(School, models.CASCADE, related_name="+", null=True)
    language = models.CharField(max_length=3)
    word = models.CharField(max_length=LONGEST_WORD)  # See `Face.word`.
    sound = models.CharField(max_length=40, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name=f"one_recording_for_each_{place}",
                fields=["card_set", place, "language", "word"],
            )
            for place in ("school_class", "school")
        ]

    def __str__(self) -> str:
        return self.word

    def copy_for(self, card_set: CardSet, word: str) -> "Recording":
        return Recording(
            card_set=card_set,
            school_class_id=self.school_class_id,
            school_id=self.school_id,
            language=self.language,
            word=word,
            sound=self.sound,
        )
