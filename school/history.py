from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest

from games.matchit.kind import MATCH_IT
from games.seats import COMPUTERS
from players.models import Role
from records.models import ResultQuerySet

GAMES_PER_PAGE = 20


def games_page(request: HttpRequest, results: ResultQuerySet) -> dict[str, object]:
    """What `school/_games.html` needs."""
    games = Paginator(results.order_by("-finished_at", "-pk"), GAMES_PER_PAGE)
    page = games.get_page(request.GET.get("page"))
    return {"page": page, "games": [(each, opponent_names(each.opponents)) for each in page]}


def match_it_tally(results: ResultQuerySet) -> dict[str, int]:
    played = results.filter(kind=MATCH_IT.slug)
    return played.aggregate(
        games=Count("pk"), wins=Count("pk", filter=Q(place=1, stand_in_moves=0))
    )


_NAMES = {**dict(Role.choices), **COMPUTERS}


def opponent_names(opponents: list[dict[str, str]]) -> str:
    return ", ".join(str(_NAMES[opponent["played_by"]]) for opponent in opponents)
