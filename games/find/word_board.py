"""A word that is being laid, as its templates show it."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from cards import languages
from cards.faces import Face, Shown
from cards.pairs import Pair
from games.drawing.hearing import Hearing
from games.find import word_cards
from games.find.planning import TWIN_SHAPES
from games.find.questions import END, Question
from games.find.rules import State

LONG, VERY_LONG = 10, 22  # Letters, above which the line is set smaller.


class Line(NamedTuple):
    """Holds the letters that have landed. It is only text, so that its drawing is remembered."""

    letters: tuple[str, ...]
    boxes: int  # Those that are still empty. A word that is spelt has none, but a line.
    is_spelt: bool
    language: str
    direction: str

    @property
    def text(self) -> str:
        return "".join(self.letters)

    @property
    def empty_boxes(self) -> range:
        return range(self.boxes)

    @property
    def size(self) -> str:
        count = len(self.letters) + self.boxes
        if self.is_spelt:
            return "tiny" if count > VERY_LONG else "small" if count > LONG else ""
        return f"of-{count}"


class Landed(NamedTuple):
    """Holds what the last tap laid, for the page to sound and, if it was a whole word, to show."""

    letter_svg: str = ""
    word_svg: str = ""
    picture_svg: str = ""
    line: Line | None = None


def letter_shown(letter: str, language: str) -> Shown:
    if letter == END:
        return Shown(_("done"), "")
    if letter == " ":
        return Shown(_("space"), Face("text", "␣").svg)
    name = _("hyphen") if letter == "-" else letter
    if letter.isupper():
        name = _("capital %(letter)s") % {"letter": letter}
    shown = Face("text", letter, language=language).shown
    return shown if name == letter else Shown(name, shown.svg)


class WordBoard:
    def __init__(self, state: State, pairs: tuple[Pair, ...], hearing: Hearing) -> None:
        assert state.plan
        self._state, self._plan, self._pairs, self._hearing = state, state.plan, pairs, hearing

    def _word(self, step: Question) -> Face:
        return self._pairs[step.pairs[0]].faces[1]

    def asked(self, step: Question) -> Face:
        asked = self._pairs[step.pairs[0]].first
        return word_cards.covered(asked) if step.letter else asked

    def cards(self, step: Question) -> list[Shown]:
        return [letter_shown(letter, self._word(step).language) for letter in step.cards]

    def line(self, number: int, has_landed: bool = False) -> Line:
        """Return the word as it stands at a question of the round, or just after it."""
        questions = self._state.questions
        step = questions[number]
        laid = questions[number - step.letter : number + has_landed]
        letters = tuple(each.item for each in laid if each.item != END)
        word, is_spelt = self._word(step), self._plan.is_spelling
        language = word.language_of_name
        is_from_right = languages.runs_right_to_left(word.value, language)
        boxes = 0 if is_spelt else self._state.letters_in_word(number) - len(letters)
        return Line(letters, boxes, is_spelt, language, "rtl" if is_from_right else "ltr")

    def landed(self) -> Landed:
        """Return what the latest question that was answered has laid."""
        number = self._state.done - 1
        step = self._state.questions[number]
        if not step.word:
            return Landed()
        line, word = self.line(number, has_landed=True), self._word(step)
        sounds = self._pairs[len(self._plan.items) + TWIN_SHAPES :]
        sound = word_cards.sound_of(line.letters, word, sounds, not self._plan.is_spelling)
        is_heard = sound and step.item != END and not self._hearing.is_silent
        letter_svg = sound.svg if sound and is_heard else SafeString()
        if step.letter + 1 < self._state.letters_in_word(number):
            return Landed(letter_svg)
        asked = self._pairs[step.pairs[0]].first
        picture = asked.on_paper.svg if asked.has_picture else ""
        return Landed(letter_svg, self._hearing.face(word).svg, picture, line)
