"""A teacher sets, changes and removes a task."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.engine.errors import InvalidRequestError
from pages.teacher.plan import unrecorded
from pages.teacher.plan.task_form import TaskForm
from pages.teacher.plan.week import from_home, to_plan, week_asked_for
from players import roster
from players.access import current_adult, get_class
from players.rights import Right
from school.models import Task
from school.tasks import weeks
from school.tasks.handing_out import hand_out

OVER = _("That week is over, so its tasks stay as they were.")


def new_task(request: HttpRequest, class_id: int) -> HttpResponse:
    """Add a task. It leads back to the plan if the address names a week, and else to the lesson."""
    school_class = get_class(request, class_id, Right.RUN_LESSONS)
    is_staff = current_adult(request).can_teach  # A group's name can say why a child is in it.
    week = week_asked_for(request) if request.GET.get("week") else None
    form = TaskForm(request.POST or None, school_class, week=week, offers_groups=is_staff)
    return _task_page(request, form)


def edit_task(request: HttpRequest, class_id: int, task_id: int) -> HttpResponse:
    school_class = get_class(request, class_id, Right.SEE_RECORDS)
    task = get_object_or_404(school_class.tasks, pk=task_id)
    if task.is_over:
        messages.error(request, OVER)
        return to_plan(class_id, task.ends_on)
    if request.method != "POST":
        return _task_page(request, TaskForm(None, school_class, task=task))
    with transaction.atomic():  # Under the lock, so that the changes are laid over the latest.
        roster.lock(school_class)
        task = get_object_or_404(school_class.tasks.select_for_update(), pk=task_id)
        return _task_page(request, TaskForm(request.POST, school_class, task=task))


def _task_page(request: HttpRequest, form: TaskForm) -> HttpResponse:
    adult = current_adult(request)
    if request.headers.get("HX-Target") == "unrecorded":
        lacking = unrecorded.in_form(form, adult, request.GET)
        return render(request, "tasks/_unrecorded.html", {"unrecorded": lacking})
    if "HX-Request" in request.headers:
        return render(request, "games/_items.html", {"picked": form.item_context(request.GET)})
    if form.is_valid():
        try:
            task = form.save()
        except InvalidRequestError as error:
            form.add_error(None, str(error))
        else:
            if task.removed_at:
                messages.warning(request, _("It is saved, but a colleague has removed the task."))
            return _onward(request, task)
    context = {
        "school_class": form.school_class,
        "form": form,
        "as_stored": weeks.described(form.school_class, [form.task.pk] if form.task.pk else []),
        "unrecorded": unrecorded.in_form(form, adult),
        **from_home(request),
    }
    return render(request, "tasks/task.html", context)


def _onward(request: HttpRequest, task: Task) -> HttpResponse:
    assert task.school_class_id
    is_for_today = task.is_open_on(timezone.localdate()) and not task.is_homework
    if current_adult(request).is_substitute or (is_for_today and "week" not in request.GET):
        return redirect("lesson", task.school_class_id)
    return to_plan(task.school_class_id, max(task.weeks[0], week_asked_for(request)))


@require_POST
@transaction.atomic
def remove_task(request: HttpRequest, class_id: int, task_id: int) -> HttpResponse:
    """Remove a task from this week on, or put it back."""
    tasks = get_class(request, class_id, Right.RUN_LESSONS).tasks.filter(pk=task_id)
    for task in tasks.select_for_update():
        is_too_late = task.removed_at is not None and not tasks.can_be_put_back().exists()
        if task.is_over or is_too_late:
            messages.error(request, OVER)
        elif "undo" in request.POST:
            tasks.update(removed_at=None)
            hand_out(task)
        else:
            tasks.filter(removed_at=None).update(removed_at=timezone.now())
    if "week" in request.GET:
        return to_plan(class_id, week_asked_for(request))
    return redirect("lesson", class_id)
