"""The faces in a round of words: what asks for a word, and how its letters sound."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from cards import languages
from cards.faces import Face, FaceKind
from cards.models import CardSet
from cards.names import in_default_language, in_every_language
from cards.pairs import Pair
from cards.recording import voices
from cards.words import word_in
from players.models import User

LETTER_SOUNDS = "letter-sounds"
NORWEGIAN = ("nb", "nn")
VOWELS = frozenset("aeiouyæøå")


def asked_and_word(pair: Pair, can_hear: bool) -> Pair:
    """Return the card that asks for a word, and the word.

    A picture is called by the word, in whatever language the page is. A word with no picture is
    asked by ear, and so is shown only where it cannot be heard.
    """
    word = word_in(pair)
    other = next((face for face in pair.faces if face is not word), word)
    word = replace(word, names={}, sound=word.sound or other.sound)
    said = saying(word)
    if other.has_picture:
        return Pair(replace(said, kind=other.kind, value=other.value), word)
    return Pair(
        replace(word, says=in_every_language(lambda: word.value)) if can_hear else word, word
    )


def saying(word: Face) -> Face:
    """Return a face that is called by the word, in its language, whatever it is made to show."""
    language = word.language_of_name
    names = in_default_language(word.value) if language else in_every_language(lambda: word.value)
    return replace(word, names=names, language=language)


def covered(asked: Face) -> Face:
    """Return the asked card once the child has begun. It still says the word, but hides it."""
    return asked if asked.has_picture else replace(saying(asked), value="?")


def letter_sounds(player: User | None, letters: Collection[str]) -> list[Pair]:
    """Return those of the letters whose sounds have been recorded for the player, with them."""
    found = CardSet.objects.filter(slug=LETTER_SOUNDS, is_built_in=True).first()
    pairs = voices.voiced(found, player).items.values() if found else []
    sounds = {pair.faces[1].value: pair.first.sound for pair in pairs}
    recorded = sorted({letter.lower() for letter in letters if sounds.get(letter.lower())})
    return [Pair(Face(FaceKind.TEXT.value, x, sound=sounds[x])) for x in recorded]


def sound_of(laid: Sequence[str], word: Face, sounds: Sequence[Pair], blends: bool) -> Face | None:
    """Return what is heard as the last of these letters lands, if anything.

    A device's voice would call a consonant by its name, "ess", which cannot be blended. So it says
    the word so far, once that has a vowel.
    """
    if not is_norwegian(word):
        return None
    recorded = (pair.first for pair in sounds if pair.first.sound)
    if found := next((face for face in recorded if face.value == laid[-1].lower()), None):
        return found
    so_far = "".join(laid).lower()
    if blends and not VOWELS.isdisjoint(so_far) and so_far != word.value.lower():
        return Face.typed(so_far, word.language)
    return None


def is_norwegian(word: Face) -> bool:
    """Return whether Norwegian sounds suit a word. One with no language is taken to be so."""
    return (word.language or languages.by_script(word.value)) in ("", *NORWEGIAN)
