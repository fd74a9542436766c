"""The pages for editing and exporting a card set."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from cards.collection import Collection
from cards.importing import exports, reading
from cards.models import MOST_PAIRS, CardSet
from cards.names import in_every_language
from cards.recording import carried, voices
from files import media
from games.spec import Editor
from pages.teacher.sets import shelves
from pages.teacher.sets.pair_form import PairForm
from pages.teacher.sets.set_form import SetForm
from players.access import current_editor
from players.audit import audit_log
from players.audit.models import AuditEvent

REMARKS = "remarks"
LIMITS = {
    "files": reading.MOST_FILES,
    "mb": reading.MOST_MB,
    "picture_mb": media.MOST_PICTURE_MB,
    "sound_mb": media.MOST_SOUND_MB,
    "pairs": MOST_PAIRS,
}


def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    card_set = shelves.get_for_form(request, CardSet, pk)
    form = SetForm(request.POST or None, request.FILES or None, card_set, current_editor(request))
    is_valid = form.is_valid()
    _voice_built_in(request, form)
    is_empty = not (card_set.pk or form.rows or form.data.get("paste"))
    if form.for_built_in and is_empty and not form.non_field_errors():
        return redirect("editor")  # Nothing else was brought, so there is no set to make.
    if is_valid and form.save():
        if request.FILES:
            audit_log.record(request.user, AuditEvent.IMPORTED_CARDS, card_set)
        if form.remarks:  # They wait for the set's page, whichever button was pressed.
            request.session[REMARKS] = [card_set.pk, form.remarks]
        if number := form.number_after_saving(request.POST.get("then", "")):
            return redirect("cardset:pair", card_set.pk, number)
        return shelves.go_on(request, card_set)
    if not form.is_bound and REMARKS in request.session:
        remarked_pk, remarks = request.session[REMARKS]
        if remarked_pk == pk:
            form.remarks = remarks
            del request.session[REMARKS]
    return render(request, "editor/set.html", {"form": form, "cards": card_set, "most": LIMITS})


def _voice_built_in(request: HttpRequest, form: SetForm) -> None:
    """Store the recordings that were brought for a built-in set, whatever becomes of the form."""
    own = form.editor.workplaces.own
    for slug, recordings in form.for_built_in.items():
        school = form.cleaned_data.get("school", form.instance.school)
        try:
            told = carried.add_to_built_in(slug, recordings, [school] if school in own else own)
        except ValidationError as error:
            messages.error(request, error.message)
        else:
            voiced = CardSet.objects.get(slug=slug)
            audit_log.record(request.user, AuditEvent.IMPORTED_CARDS, voiced)
            messages.success(request, told)


def edit_other_kind(
    request: HttpRequest, model: type[Collection], editor: Editor, pk: int | None = None
) -> HttpResponse:
    """Show or save the form for a collection of a game's own kind, such as a deck."""
    cards = shelves.get_for_form(request, model, pk)
    form = editor.form(request.POST or None, None, cards, current_editor(request))
    if form.is_valid() and form.save():
        return shelves.go_on(request, cards)
    return render(request, editor.template, {"form": form, "cards": cards, **editor.context(cards)})


def edit_pair(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """Show or save the form for one pair.

    A number past the last is a new pair.
    """
    get = shelves.get_for_form if request.POST else shelves.get_changeable
    card_set = get(request, CardSet, pk)
    if card_set.pk is None:
        card_set.names = in_every_language(lambda: _("New card set"))
        card_set.save()
    pk = card_set.pk
    pair = card_set.pairs[number - 1] if 0 < number <= card_set.size else None
    form = PairForm(request.POST or None, request.FILES or None, pair, card_set.pairs)
    if form.is_valid():
        with transaction.atomic():  # Only now, since reading a picture takes a while.
            card_set = CardSet.objects.select_for_update().filter(pk=pk).first() or card_set
            is_saved = form.save(card_set)
        if is_saved:
            messages.success(request, _("“%(name)s” is saved.") % {"name": form.pair})
            if form.change.replaces:
                messages.info(request, form.change.remark)
            if form.was_changed_meanwhile:
                messages.warning(request, _("The pair was changed meanwhile, so yours was added."))
            if request.POST.get("then") == "another":
                return redirect("cardset:pair", pk, card_set.size + 1)
            return redirect(card_set)
    context = {"form": form, "cards": card_set, "number": number, "most": LIMITS}
    return render(request, "editor/pair.html", context)


def export(request: HttpRequest, pk: int) -> FileResponse:
    card_set, editor = shelves.get_listed(request, CardSet, pk), current_editor(request)
    audit_log.record(request.user, AuditEvent.EXPORTED_CARDS, card_set)
    return FileResponse(
        exports.write(voices.voiced(card_set, editor), carried.from_set(card_set, editor)),
        as_attachment=True,
        filename=f"{card_set.slug}.{exports.ENDING}",
    )
