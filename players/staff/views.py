"""An admin's pages for teachers and other admins."""

import secrets

from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_otp.plugins.otp_totp.models import TOTPDevice

from players import address, deleting
from players.access import current_admin
from players.audit import audit_log
from players.audit.models import AuditEvent
from players.models import Policy, User, by_name
from players.signin import guesses, password_links, second_factor
from players.staff.forms import InvitationForm, MemberForm

NEW_LINK = "new_link"


def staff(request: HttpRequest) -> HttpResponse:
    current_admin(request)
    invited = User(username=f"invited:{secrets.token_hex(8)}", password=make_password(None))
    form = InvitationForm(request.POST or None, instance=invited)
    if form.is_valid():
        audit_log.record(
            request.user, AuditEvent.ADDED_MEMBER, member := form.save(), member.get_role_display()
        )
        return _show_new_link(request, member)
    members = by_name(User.objects.staff().prefetch_related("classes"))
    context = {
        "form": form,
        "members": members,
        "locked": guesses.locked(members),
        "with_authenticator": {*TOTPDevice.objects.values_list("user", flat=True)},
        "policy": Policy.current(),
    }
    return render(request, "staff/list.html", context)


def edit_member(request: HttpRequest, member_id: int) -> HttpResponse:
    member = _get_member(request, member_id)
    form = MemberForm(request.POST or None, _get_member(request, member_id), member == request.user)
    if form.is_valid():
        messages.success(request, _("%(name)s has been saved.") % {"name": form.save().full_name})
        if (name := form.instance.full_name) != member.full_name:
            audit_log.record(
                request.user, AuditEvent.RENAMED_MEMBER, f"{member.full_name} → {name}"
            )
        if changes := form.changes_of_access:
            audit_log.record(request.user, AuditEvent.CHANGED_MEMBER, member, ", ".join(changes))
        return redirect("staff")
    path = request.session.pop(f"{NEW_LINK}:{member_id}", "")
    context = {
        "member": member,
        "form": form,
        "link": path and address.for_tablets(request) + path,
        "is_local": address.is_local(address.for_tablets(request)),
        "is_locked": bool(guesses.locked([member])),
        "has_authenticator": second_factor.authenticator_of(member) is not None,
    }
    return render(request, "staff/member.html", context)


@require_POST
def new_password_link(request: HttpRequest, member_id: int) -> HttpResponse:
    if (member := _get_member(request, member_id)).is_from_feide:
        raise PermissionDenied  # A password would outlast their post at the school.
    audit_log.record(request.user, AuditEvent.MADE_PASSWORD_LINK, member)
    return _show_new_link(request, member)


@require_POST
def unlock_member(request: HttpRequest, member_id: int) -> HttpResponse:
    member = _get_member(request, member_id)
    guesses.lift_every_lock(member)
    audit_log.record(request.user, AuditEvent.UNLOCKED, member)
    messages.success(request, _("%(name)s can try again.") % {"name": member.full_name})
    return redirect("staff")


@require_POST
def reset_second_factor(request: HttpRequest, member_id: int) -> HttpResponse:
    member = _get_member(request, member_id)
    if member == request.user:  # That takes a code.
        return redirect("second_factor")
    second_factor.remove(member, by=current_admin(request))
    done = _("%(name)s can now sign in with the password, and set up a new authenticator.")
    messages.success(request, done % {"name": member.full_name})
    return redirect("edit_member", member_id)


@require_POST
def require_second_factor(request: HttpRequest) -> HttpResponse:
    admin, policy = current_admin(request), Policy.current()
    is_required = "waive" not in request.POST
    if is_required != policy.requires_second_factor:
        policy.requires_second_factor = is_required
        policy.save()
        audit_log.record(
            admin,
            AuditEvent.REQUIRED_SECOND_FACTOR if is_required else AuditEvent.WAIVED_SECOND_FACTOR,
        )
    return redirect("staff")


def delete_member(request: HttpRequest, member_id: int) -> HttpResponse:
    member = _get_member(request, member_id)
    if member == request.user:
        raise PermissionDenied
    if request.method != "POST":
        return render(request, "staff/delete.html", {"member": member})
    audit_log.record(request.user, AuditEvent.DELETED_MEMBER, member)
    deleting.delete_user(member)
    messages.success(request, _("%(name)s has been deleted.") % {"name": member.full_name})
    return redirect("staff")


def _get_member(request: HttpRequest, member_id: int) -> User:
    current_admin(request)
    return get_object_or_404(User.objects.staff(), pk=member_id)


def _show_new_link(request: HttpRequest, member: User) -> HttpResponse:
    request.session[f"{NEW_LINK}:{member.pk}"] = password_links.new_path(member)
    return redirect("edit_member", member.pk)
