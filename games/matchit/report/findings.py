"""What stands out in a pupil's games of Match it. See `docs/reports.md`."""

from collections.abc import Iterator, Sequence
from statistics import mode

from games.matchit.cards import COLOURS
from games.matchit.models import OWN_DECK
from games.matchit.report import figures
from records.reports import chance
from records.reports.chance import Share
from records.reports.findings import RECENT_GAMES, UNLIKELY, UNLIKELY_AMONG_MANY, Finding
from records.reports.played import Played

# So many good turns in a row end a finding, however clear it was.
LATELY = 7


def _mix_ups(games: list[Played]) -> Iterator[Finding]:
    shares = figures.mix_ups(games)
    for (low, high), share in sorted(shares.items()):
        if figures.is_often(share) and _is_still_mixed_up(games, f"{low}-{high}"):
            # Everybody slips between neighbours, so those are compared with other neighbours.
            peers = (each for (a, b), each in shares.items() if b - a == 1 or high - low > 1)
            others = Share.total(peers).without(share)
            if chance.p_value_of_difference(share, others) < UNLIKELY_AMONG_MANY:
                yield Finding("mix_up", len(games), share, others, quantities=(low, high))


def _is_still_mixed_up(games: list[Played], quantities: str) -> bool:
    clean_turns = 0
    for game in reversed(games):
        if turns := game.observations.mix_ups.get(quantities):
            if turns.hits:
                break
            clean_turns += turns.of
    return clean_turns < LATELY


def _is_still_missed(chances: list[figures.Chance]) -> bool:
    return figures.made(chances[-LATELY:]).rest > 1


def _picture(chances: list[figures.Chance], games: int) -> Iterator[Finding]:
    """Yield the kind of picture that is missed most clearly, if any.

    There is only one, since every miss counts against two kinds.
    """
    everything, candidates = figures.made(chances), []
    for colour in COLOURS:
        such = [each for each in chances if colour in each.colours]
        share = figures.made(such)
        others = everything.without(share)
        is_large = share.of >= figures.FEWEST_CHANCES and share.rate <= others.rate - 0.3
        if is_large and _is_still_missed(such):
            finding = Finding("picture", games, share, others, colour=colour)
            candidates.append((chance.p_value_of_difference(others, share), colour, finding))
    if candidates and min(candidates)[0] < UNLIKELY_AMONG_MANY:
        yield min(candidates)[2]


def _quantities(chances: list[figures.Chance], games: int) -> Iterator[Finding]:
    if chance.p_value_of_shortfall(
        [(share := figures.made(chances), 0.5)]
    ) < UNLIKELY and _is_still_missed(chances):
        yield Finding("quantities", games, share)


def _match_progress(games: list[Played], chances: list[figures.Chance]) -> Iterator[Finding]:
    """Yield a finding if the pupil makes more matches than before.

    It compares within one deck, since an easier deck is no progress, and own decks all differ.
    """
    deck = mode([game.card_set for game in games if game.card_set != OWN_DECK] or [""])
    chances = [each for each in chances if each.deck == deck]
    middle = len(chances) // 2
    before, now = figures.made(chances[:middle]), figures.made(chances[middle:])
    if now.rate >= before.rate + 0.2 and chance.p_value_of_difference(now, before) < UNLIKELY:
        yield Finding("match_progress", sum(game.card_set == deck for game in games), now, before)


def find(games: Sequence[Played]) -> list[Finding]:
    """Return what stands out in these games, leaving out play with help or with open hands."""
    hidden = figures.games_of(games, open_hands=False)[-RECENT_GAMES:]
    own = [each for each in figures.chances(hidden) if not each.is_helped]
    progress = [*_match_progress(hidden, own)]
    misses = [*_picture(own, len(hidden))] or ([] if progress else _quantities(own, len(hidden)))
    return [*_mix_ups(hidden), *progress, *misses]
