"""An admin's pages for teachers and other admins."""

import secrets

from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from players import address
from players.access import current_admin
from players.models import User, by_name
from players.signin import guesses, password_links
from players.staff.forms import InvitationForm, MemberForm

NEW_LINK = "new_link"


def staff(request: HttpRequest) -> HttpResponse:
    current_admin(request)
    invited = User(username=f"invited:{secrets.token_hex(8)}", password=make_password(None))
    form = InvitationForm(request.POST or None, instance=invited)
    if form.is_valid():
        return _show_new_link(request, form.save())
    members = by_name(User.objects.staff().prefetch_related("classes"))
    context = {"form": form, "members": members, "locked": guesses.locked(members)}
    return render(request, "staff/list.html", context)


def edit_member(request: HttpRequest, member_id: int) -> HttpResponse:
    member = _get_member(request, member_id)
    form = MemberForm(request.POST or None, _get_member(request, member_id), member == request.user)
    if form.is_valid():
        messages.success(request, _("%(name)s has been saved.") % {"name": form.save().full_name})
        return redirect("staff")
    path = request.session.pop(f"{NEW_LINK}:{member_id}", "")
    context = {
        "member": member,
        "form": form,
        "link": path and address.for_tablets(request) + path,
        "is_local": address.is_local(address.for_tablets(request)),
        "is_locked": bool(guesses.locked([member])),
    }
    return render(request, "staff/member.html", context)


@require_POST
def new_password_link(request: HttpRequest, member_id: int) -> HttpResponse:
    return _show_new_link(request, _get_member(request, member_id))


@require_POST
def unlock_member(request: HttpRequest, member_id: int) -> HttpResponse:
    member = _get_member(request, member_id)
    guesses.unlock(member)
    messages.success(request, _("%(name)s can try again.") % {"name": member.full_name})
    return redirect("staff")


def delete_member(request: HttpRequest, member_id: int) -> HttpResponse:
    member = _get_member(request, member_id)
    if member == request.user:
        raise PermissionDenied
    if request.method != "POST":
        return render(request, "staff/delete.html", {"member": member})
    member.delete()
    messages.success(request, _("%(name)s has been deleted.") % {"name": member.full_name})
    return redirect("staff")


def _get_member(request: HttpRequest, member_id: int) -> User:
    current_admin(request)
    return get_object_or_404(User.objects.staff(), pk=member_id)


def _show_new_link(request: HttpRequest, member: User) -> HttpResponse:
    request.session[f"{NEW_LINK}:{member.pk}"] = password_links.new_path(member)
    return redirect("edit_member", member.pk)
