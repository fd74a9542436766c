"""A class's leaderboards, as a pupil sees them and on the teacher's big screen."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from cards.models import CardSet
from games.memory.choice import Choice, ChoiceForm
from games.memory.grids import RANKED, filled_by
from players.access import current_player, get_class
from players.models import SchoolClass, User
from records.leaderboards import leaderboard
from records.models import Result


def own_class(request: HttpRequest) -> HttpResponse:
    pupil = current_player(request)
    if not (pupil and pupil.school_class and pupil.has_leaderboards):
        raise PermissionDenied
    return render(request, "school/leaderboards.html", _boards(request, pupil.school_class, pupil))


def big_screen(request: HttpRequest, class_id: int) -> HttpResponse:
    context = _boards(request, get_class(request, class_id), None)
    return render(request, "school/big_screen.html", context)


@require_POST
def start_afresh(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    school_class.leaderboards_since = None if "undo" in request.POST else timezone.now()
    school_class.save(update_fields=["leaderboards_since"])
    return redirect("class_leaderboards", class_id)


def _boards(
    request: HttpRequest, school_class: SchoolClass, pupil: User | None
) -> dict[str, object]:
    """Without a choice in the address, the cards and grid that were played last."""
    card_sets = {each.slug: each for each in CardSet.objects.shown_to(school_class)}
    results = Result.objects.counted().filter(player__school_class=school_class).solo()
    played = results.filter(card_set__in=card_sets, grid__in=RANKED)
    last = (played.filter(player=pupil) if pupil else played).order_by("finished_at").last()
    given = ChoiceForm.read(request.GET)
    slug = given["cards"] or (last.card_set if last else next(iter(card_sets), ""))
    if not (card_set := card_sets.get(slug)):
        raise Http404
    grids = {grid.slug: grid for grid in filled_by(card_set.size) if grid.has_leaderboard}
    wishes = [given["grid"], last.grid if last else "", *grids]
    grid = next((each for each in wishes if each in grids), filled_by(card_set.size)[-1].slug)

    group, groups = card_set.record_group, set(played.values_list("record_group", flat=True))
    # One link for each group that is played, to the first of its sets.
    links = {each.record_group: each for each in reversed(card_sets.values())}
    return {
        "school_class": school_class,
        "choice": Choice(grid, slug),
        "grids": grids.values(),
        "group_key": group,
        "card_sets": [links[key] for key in reversed(links) if key in {group, *groups}],
        "by_moves": leaderboard(school_class, group, grid, "moves", pupil),
        "by_time": school_class.shows_clock
        and leaderboard(school_class, group, grid, "seconds", pupil),
    }
