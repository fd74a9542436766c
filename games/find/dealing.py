"""Turns a card set and what a child knows into a round's plan and its cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from cards import teaching
from cards.faces import Face
from cards.models import CardSet
from cards.pairs import Pair
from cards.recording import voices
from cards.words import is_plain, letters_of, word_in
from games.engine.errors import GoneError
from games.find import laying, strangers, word_cards
from games.find.questions import CARDS, CHECK_UP_CARDS, FEW_CARDS, Plan, Question
from players.models import User
from players.needs import NO_NEEDS, Needs
from records.learning import store
from records.learning.answers import Way
from records.learning.hints import hinted_items
from records.learning.knowledge import Knowledge, Status
from records.learning.ways import LAYING, Learning, asked_in, has_picture

MOST_ITEMS = 32  # In one round's plan, so that a set of hundreds costs no more than the alphabet.
FEWEST_WORDS = 4  # In a plan, so that a round about one word has other letters than its own.
LETTER_CARDS_WITH_SWITCH = 5  # With the asked card, so many are gone through one by one.


class Table(NamedTuple):
    plan: Plan
    pairs: tuple[Pair, ...]


class Asking(NamedTuple):
    items: dict[str, Pair]  # As the player meets them.
    chosen: list[str]
    way: Way


def asking(
    card_set: CardSet,
    player: User | None,
    picked: Sequence[str],
    is_listening: bool,
    learning: Learning,
) -> Asking:
    """Return how the picked items, or all, are asked. One that cannot be asked so is left out."""
    is_listening = is_listening and not card_set.is_laid  # A word to lay is heard anyway.
    items, stored = voices.voiced(card_set, player, is_listening).items, card_set.items
    # A set that is opened before any of it has been taught is asked from its beginning.
    taught = teaching.in_reach(card_set, teaching.class_of(player)) or stored
    items = {item: items[item] for item in (*taught, *items)}  # In the class's own order.
    chosen = [item for item in items if item in (picked or taught)]
    if not chosen:
        raise GoneError(_("Those cards are no longer in the set."))
    can_hear = player is None or player.can_hear
    way = learning.next_way(card_set, can_hear)
    if way in LAYING:  # The other words lend their letters, which must have been taught too.
        return Asking({item: items[item] for item in (*taught, *chosen)}, chosen, way)
    if newly_heard := [x for x in chosen if _is_by_ear(items[x]) and not _is_by_ear(stored[x])]:
        return Asking(items, newly_heard, Way.HEARD)
    if way == Way.SEEN or not can_hear:
        chosen = [*asked_in(Way.SEEN, {item: stored[item] for item in chosen})]
    return Asking(items, chosen, way)


def deal(
    card_set: CardSet,
    player: User | None,
    picked: Sequence[str],
    is_listening: bool,
    random: Random,
) -> Table:
    progress = store.progress_of(player.pk, card_set.slug) if player else None
    learning = store.learning_in(progress)
    items, chosen, way = asking(card_set, player, picked, is_listening, learning)

    knowledge = learning.knowledge(way).within(items)
    last_round = progress.played_at if progress else None
    hinted = hinted_items(player.pk, card_set, last_round) if player else []
    school_class = teaching.class_of(player)
    hinted += [item for item in teaching.newest_items(card_set, school_class) if item not in hinted]
    hinted = [item for item in hinted if item in chosen]
    is_check_up = way not in LAYING and knowledge.needs_check_up(chosen)
    if way == Way.OWN:
        chosen = _with_company(chosen, [*teaching.in_reach(card_set, school_class)], knowledge)
    chosen, needs = _most_needed(chosen, knowledge, hinted), player.needs if player else NO_NEEDS
    if way in LAYING:
        table, cards = lay_words(items, chosen, player, random), _letter_cards_for(needs)
    else:
        table, cards = lay_table(card_set, items, chosen, random), _cards_for(needs, is_check_up)
    plan = replace(
        table.plan,
        knowledge=knowledge.within(table.plan.items),
        day=timezone.localdate().toordinal(),
        is_check_up=is_check_up,
        cards=cards,
        hinted=tuple(hinted),
        way=way,
    )
    return Table(plan, table.pairs)


def deal_check(card_set: CardSet, player: User, questions: Sequence[str], random: Random) -> Table:
    """Deal a short round that asks these items in this order, to see whether they have stuck.

    It is asked as a check-up, since a right card that was shown would make the next answer an echo.
    A word shows itself as it is laid, and so is asked only once.
    """
    plan, pairs = deal(card_set, player, questions, False, random)
    in_turn = [item for item in questions if item in plan.chosen] or [*plan.chosen]
    if plan.words:
        in_turn = [*dict.fromkeys(in_turn)]
    else:
        plan = replace(plan, is_check_up=True, cards=_cards_for(player.needs, is_check_up=True))
    return Table(replace(plan, in_turn=tuple(in_turn), length=len(in_turn)), pairs)


def lay_table(
    card_set: CardSet,
    items: Mapping[str, Pair],
    chosen: Sequence[str],
    random: Random,
    has_strangers: bool = True,
) -> Table:
    """Draw the cards of a round about the chosen items, planned for nobody in particular."""
    alike, apart = card_set.look_alikes, card_set.kept_apart
    rivals = [other for item in chosen for other in alike[item]]
    nearest = [*dict.fromkeys([*chosen, *rivals, *items])][: max(MOST_ITEMS, len(chosen))]
    in_play = [item for item in items if item in nearest]
    drawn = [_asked_first(items[item].drawn(random)) for item in in_play]
    taken = {meaning for pair in card_set.items.values() for meaning in pair.meanings}
    answers = [pair.faces[1] for pair in drawn]
    outside = strangers.strangers_among(answers, taken, random) if has_strangers else []
    by_ear = [item for item, pair in zip(in_play, drawn, strict=True) if pair.first.is_by_ear]
    plan = Plan(
        items=tuple(in_play),
        chosen=tuple(chosen),
        alike={item: alike[item] for item in in_play if alike[item]},
        apart={item: apart[item] for item in in_play if apart[item]},
        knowledge=Knowledge(),
        day=0,
        seed=random.getrandbits(48),
        strangers=len(outside),
        by_ear=tuple(by_ear),
        with_picture=tuple(item for item in by_ear if has_picture(items[item])),
    )
    spare = [*outside, *strangers.shapes_among(taken, random)]
    return Table(plan, (*drawn, *map(Pair, spare)))


def lay_words(
    items: Mapping[str, Pair], chosen: Sequence[str], player: User | None, random: Random
) -> Table:
    """Draw the cards of a round in which the chosen words are laid. The others lend letters."""
    in_play = [*dict.fromkeys([*chosen, *items])][: max(FEWEST_WORDS, len(chosen))]
    can_hear = player is None or player.can_hear
    drawn = {x: word_cards.asked_and_word(items[x].drawn(random), can_hear) for x in in_play}
    words = {item: letters_of(pair.faces[1].value) for item, pair in drawn.items()}
    plan = Plan(
        items=tuple(in_play),
        chosen=tuple(chosen),
        alike={},
        apart={},
        knowledge=Knowledge(),
        day=0,
        seed=random.getrandbits(48),
        by_ear=tuple(item for item, pair in drawn.items() if pair.first.is_by_ear),
        with_picture=tuple(item for item, pair in drawn.items() if pair.first.has_picture),
        length=laying.length_for(chosen),
        words=words,
        is_spelling=not all(is_plain(word_in(pair).value) for pair in items.values()),
    )
    shapes = map(Pair, strangers.shapes_among(set(), random))
    sounds = word_cards.letter_sounds(player, {x for item in chosen for x in words[item]})
    return Table(plan, (*drawn.values(), *shapes, *sounds))


def faces_of(question: Question, number: int, pairs: Sequence[Pair]) -> list[Face]:
    """Return the card to match, and then those to choose among, for a round's n-th question."""
    size = 1 + len(question.cards)
    asked, *cards = question.pairs or range(number * size, (number + 1) * size)
    return [pairs[asked].first, *(pairs[card].faces[1] for card in cards)]


def _is_by_ear(pair: Pair) -> bool:
    return any(face.is_by_ear for face in pair.faces)


def _asked_first(pair: Pair) -> Pair:
    """Return the two cards with the asked one first. A sound is asked, on whichever side it is."""
    asked, answer = pair.faces
    if answer.is_by_ear and not asked.is_by_ear:
        asked, answer = answer, asked
    if answer.is_by_ear:  # A tap on a card is an answer, so it cannot be one to listen to.
        answer = answer.on_paper
    return Pair(asked, None if answer == asked else answer)


def _with_company(chosen: list[str], items: list[str], knowledge: Knowledge) -> list[str]:
    """Add easy questions to a round about very few items.

    They are items that the child knows, or any if every answer would else be the same.
    """
    others = sorted((x for x in items if x not in chosen), key=knowledge.score, reverse=True)
    surest = others[: max(0, CARDS - len(chosen))]
    known = [item for item in surest if knowledge.status(item) == Status.KNOWN]
    return [*chosen, *(known if known or len(chosen) > 1 else surest)]


def _most_needed(chosen: list[str], knowledge: Knowledge, hinted: list[str]) -> list[str]:
    """Return the items of a large set that a round has room for.

    Half are hard or in doubt, if so many are. The rest are new, or have waited longest.
    """
    if len(chosen) <= MOST_ITEMS:
        return chosen
    met = sorted(knowledge.items.keys() & {*chosen}, key=lambda x: (knowledge.items[x].asked_as, x))
    known = [item for item in met if knowledge.status(item) == Status.KNOWN]
    unsettled = [item for item in met if item not in known]
    new = [item for item in chosen if item not in knowledge.items]
    quarter = MOST_ITEMS // 4
    first = [*hinted, *unsettled[: 2 * quarter], *known[:quarter]]
    kept = [*dict.fromkeys([*first, *new[:quarter], *unsettled, *known, *new])][:MOST_ITEMS]
    return [item for item in chosen if item in kept]


def _cards_for(needs: Needs, is_check_up: bool) -> int:
    if needs.few_cards:
        return FEW_CARDS
    # Each card more is one more step to wait for, for a child with a switch.
    return CHECK_UP_CARDS if is_check_up and not needs.switches else CARDS


def _letter_cards_for(needs: Needs) -> int:
    if needs.few_cards:
        return FEW_CARDS
    return LETTER_CARDS_WITH_SWITCH if needs.switches else CHECK_UP_CARDS
