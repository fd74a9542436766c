"""What a teacher is asked to say when a set is recorded."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from cards.faces import Face, FaceKind
from cards.names import translated
from cards.pairs import Pair


@dataclass
class Prompt:
    word: str  # See `Face.word`.
    name: str  # Also what its sound file may be called.
    advice: str = ""
    faces: list[Face] = field(default_factory=list)


def for_pairs(pairs: Iterable[Pair], language: str) -> list[Prompt]:
    """Return a prompt for each word. A pair that is asked by ear needs only its question."""
    prompts: dict[str, Prompt] = {}
    for pair in pairs:
        asked = [face for face in pair.all_faces if face.says]
        for face in asked:
            prompts.setdefault(face.word, _for_question(face, pair, language))
        for face in [] if asked else pair.all_faces:
            name = face.value if face.kind == FaceKind.TEXT else face.name
            shown = prompts.setdefault(face.word, Prompt(face.word, name)).faces
            if len(shown) < 2 and face.on_paper.svg not in [each.svg for each in shown]:
                shown.append(face.on_paper)
    return [*prompts.values()]


def _for_question(face: Face, pair: Pair, language: str) -> Prompt:
    answers = [each.on_paper for each in pair.faces if not each.says]
    if len(pair.label) == 1 and pair.label.isalpha():
        advice = _("Say only the sound, as at the start of “%(word)s”, and not the letter's name.")
    else:
        advice = _("Say “%(word)s”.")
    word = face.says.get(language) or translated(face.says)
    picture = [face.on_paper] if face.has_picture or not answers else []
    return Prompt(face.word, pair.label, advice % {"word": word}, [*answers, *picture])
