"""The list of card sets and decks, and what can be done to either."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cards.access import Audience
from cards.collection import LONGEST_NAME, Collection
from cards.models import Cards
from cards.names import in_every_language, name_of_copy
from cards.offering import once_each
from games.registry import games_using, play_url
from pages.listing import Listing
from players.access import current_editor, current_school_admin
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.fields import ClassField
from players.models import SchoolClass, User
from players.rights import Right

Model = type[Collection]
ROOM_FOR_THE_WORD_COPY = 10


def index(request: HttpRequest) -> HttpResponse:
    editor = current_editor(request)
    shelves = [
        (model(), title_of(model), _shelf(request, editor, model)) for model in Collection.kinds()
    ]
    return render(request, "editor/index.html", {"shelves": shelves})


def title_of(model: Model) -> str:
    games = get_text_list([spec.name for spec in games_using(model)], _("and"))
    return str(model.TITLE) % {"games": games}


def _on_shelf(model: Model, editor: User, in_hand: int | None = None) -> Any:
    """Return what the editor's list holds. A set gives way to a published one that it repeats."""
    listed = _manager(model).listed_for(editor)
    published = listed.filter(is_built_in=True, audience__gte=Audience.SCHOOL).defer(model.CONTENT)
    left_out = {*published} - {*once_each(published)}
    return listed.exclude(pk__in=[each.pk for each in left_out if each.pk != in_hand])


def _shelf(request: HttpRequest, editor: User, model: Model) -> Listing:
    """List one kind of cards. Those of other schools come last, however many they are."""
    own = [each.pk for each in editor.workplaces.own]
    is_foreign = Q(school__isnull=False, audience=Audience.EVERYONE) & ~Q(school__in=own)
    listed = _on_shelf(model, editor).annotate(is_foreign=is_foreign)
    columns = ["is_foreign", "position", "names", "owner__given_name", "owner__family_name"]
    rows = listed.select_related("owner", "school")
    return Listing(request, rows, [*columns, "school__name"], model.PLURAL, model.PER_PAGE)


def get_listed(request: HttpRequest, model: type[Cards], pk: int | None) -> Cards:
    """Return the cards with this key, or new ones if there is none.

    New cards are for the maker's own classes from the start, if there are any.
    """
    editor = current_editor(request)
    if pk is None:
        if editor.is_admin:
            teaches = editor.classes.exists()
            return model(
                owner=editor, audience=Audience.OWN_CLASSES if teaches else Audience.NOBODY
            )
        return model(owner=editor, audience=Audience.OWN_CLASSES, school=editor.workplaces.own[0])
    listed: QuerySet[Cards] = _manager(model).listed_for(editor)
    return get_object_or_404(listed, pk=pk)


def get_changeable(request: HttpRequest, model: type[Cards], pk: int | None) -> Cards:
    cards = get_listed(request, model, pk)
    if cards.is_built_in or not cards.is_managed_by(current_editor(request)):
        raise PermissionDenied
    return cards


def get_for_form(request: HttpRequest, model: type[Cards], pk: int | None) -> Cards:
    """Return the cards that a form is about.

    If they were published or deleted while it was open, the work goes into new ones. It does not
    follow an editor who has left their school.
    """
    if not request.POST:
        return get_listed(request, model, pk)
    try:
        return get_changeable(request, model, pk)
    except (Http404, PermissionDenied):
        if not {"version", "before"} & request.POST.keys():  # It is none of the editor's forms.
            raise
    is_there = _manager(model).filter(pk=pk).exists()
    new = _new_beside(request, model, get_listed(request, model, pk) if is_there else None)
    messages.warning(request, _("The original can no longer be changed, so this is a new one."))
    return new


def _new_beside(request: HttpRequest, model: type[Cards], original: Cards | None) -> Cards:
    """Return new cards, at the original's school if the editor works there."""
    new = get_listed(request, model, None)
    new.copied_from = original
    if original and new.school and original.school in current_editor(request).workplaces.own:
        new.school = original.school
    return new


def go_on(request: HttpRequest, cards: Collection) -> HttpResponse:
    """Send the editor on after saving, to a game or back to the form."""
    playable = _manager(type(cards)).playable().filter(pk=cards.pk)
    if request.POST.get("then") == "try" and playable.exists():
        return redirect(play_url(cards))
    messages.success(request, _("“%(name)s” is saved.") % {"name": cards})
    return redirect(cards)


@require_POST
def copy(request: HttpRequest, model: Model, pk: int) -> HttpResponse:
    original = get_listed(request, model, pk)
    copied = _new_beside(request, model, original)
    longest = LONGEST_NAME - ROOM_FOR_THE_WORD_COPY
    names = in_every_language(lambda: name_of_copy(str(original)[:longest]))
    copied.names = {code: names[code] for code in original.names}
    copied.audience = Audience.NOBODY
    setattr(copied, model.CONTENT, getattr(original, model.CONTENT))
    copied.save()
    messages.success(request, _("This is a copy. Nobody sees it until you say who can play."))
    return redirect(copied)


@require_POST
@transaction.atomic
def reorder(request: HttpRequest, model: Model, pk: int) -> HttpResponse:
    """Move cards past their neighbour in the admin's own list, or to its top."""
    moved = _get_administered(request, model, pk)
    listed = [*_on_shelf(model, current_editor(request), pk).values_list("pk", flat=True)]
    ordered = list(_manager(model).select_for_update().only("position"))
    keys, place = [each.pk for each in ordered], listed.index(pk)
    steps = {"first": 0, "up": max(place - 1, 0), "down": min(place + 1, len(listed) - 1)}
    neighbour = listed[steps.get(request.POST.get("to", ""), place)]
    ordered.insert(keys.index(neighbour), ordered.pop(keys.index(pk)))
    for position, each in enumerate(ordered):
        each.position = position
    _manager(model).bulk_update(ordered, ["position"], batch_size=200)
    return _back_to(request, moved)


@require_POST
@transaction.atomic
def publish(request: HttpRequest, model: Model, pk: int) -> HttpResponse:
    cards = _get_administered(request, model, pk)
    published = Audience.PUBLIC if cards.is_built_in else Audience.SCHOOL
    is_a_teachers = cards.owner and not cards.owner.is_admin
    withdrawn = Audience.OWN_CLASSES if is_a_teachers else Audience.NOBODY
    cards.set_audience(withdrawn if "withdraw" in request.POST else published)
    audit_log.record(request.user, AuditEvent.CHANGED_AUDIENCE, cards, cards.audience_label)
    return _back_to(request, cards)


def _get_administered(request: HttpRequest, model: Model, pk: int) -> Collection:
    admin = current_school_admin(request)
    cards = get_listed(request, model, pk)
    if not cards.is_administered_by(admin):
        raise PermissionDenied
    return cards


def borrow(request: HttpRequest, model: Model, pk: int) -> HttpResponse:
    """Let a teacher give their classes and groups what another school has shared."""
    editor = current_editor(request)
    cards = get_object_or_404(_manager(model).filter(audience=Audience.EVERYONE), pk=pk)
    # The server's admin would get the whole municipality to choose among.
    reach = (
        editor.classes
        if editor.is_admin
        else SchoolClass.objects.visible_to(editor, Right.SEE_RECORDS)
    )
    form = forms.Form(request.POST or None)
    form.fields["school_class"] = ClassField(
        reach.filter(is_archived=False).order_by("name").prefetch_related("teachers"),
        label=_("Class or group"),
        empty_label=None,
    )
    if form.is_valid():
        school_class = form.cleaned_data["school_class"]
        cards.lend_to(school_class)
        done = _("%(name)s can now play “%(cards)s”.")
        messages.success(request, done % {"name": school_class, "cards": cards})
        return redirect("editor")
    return render(request, "editor/borrow.html", {"cards": cards, "form": form})


def delete(request: HttpRequest, model: Model, pk: int) -> HttpResponse:
    cards = get_changeable(request, model, pk)
    if request.method != "POST":
        return render(request, "editor/delete.html", {"cards": cards})
    audit_log.record(request.user, AuditEvent.DELETED_CARDS, cards)
    cards.delete()
    messages.success(request, _("“%(name)s” is deleted.") % {"name": cards})
    return redirect("editor")


def _back_to(request: HttpRequest, cards: Collection) -> HttpResponse:
    return redirect(reverse("editor", query=request.GET, fragment=f"{cards.kind}-{cards.pk}"))


def _manager(model: Model) -> Any:
    return model._default_manager
