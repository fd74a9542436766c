"""How easily luck alone would give a difference. Each answer is a one-sided probability."""

from collections.abc import Iterable, Sequence
from math import atanh, comb, sqrt
from statistics import NormalDist, correlation, fmean
from typing import NamedTuple


class Share(NamedTuple):
    hits: int = 0
    of: int = 0

    @classmethod
    def total(cls, shares: Iterable["Share"]) -> "Share":
        return cls(*map(sum, zip(*shares, strict=True)))

    @property
    def rate(self) -> float:
        return self.hits / self.of if self.of else 0

    @property
    def rest(self) -> int:
        return self.of - self.hits

    def without(self, part: "Share") -> "Share":
        return Share(self.hits - part.hits, self.of - part.of)


def p_value_of_difference(high: Share, low: Share) -> float:
    """Return the chance that luck alone gives so much higher a share, by Fisher's exact test."""
    both, everything = high.hits + low.hits, high.of + low.of
    as_high = range(high.hits, min(high.of, both) + 1)
    return sum(comb(high.of, n) * comb(low.of, both - n) for n in as_high) / comb(everything, both)


def p_value_of_shortfall(tries: Sequence[tuple[Share, float]]) -> float:
    """Return the chance that luck alone gives so few hits.

    Each share stands beside the rate that is expected of it.
    """
    short = sum(share.hits - share.of * rate for share, rate in tries)
    spread = sqrt(sum(share.of * rate * (1 - rate) for share, rate in tries))
    return NormalDist().cdf((short + 0.5) / spread) if spread else 1


def p_value_of_downward_trend(series: Sequence[Sequence[tuple[float, float]]]) -> float:
    """Return the chance that luck alone gives such a fall, by Fisher's z.

    Values are set against time, each measured from the mean of its own series.
    """
    times, values = ([x for each in series for x in _centred(each, axis)] for axis in (0, 1))
    freedom = len(times) - len(series) - 2
    if freedom < 1 or not any(abs(value) > 1e-9 for value in values):
        return 1
    return NormalDist().cdf(atanh(0.999999 * correlation(times, values)) * sqrt(freedom))


def _centred(points: Sequence[tuple[float, float]], axis: int) -> list[float]:
    middle = fmean(point[axis] for point in points)
    return [point[axis] - middle for point in points]
