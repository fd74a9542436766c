"""The page where an admin reads and searches the audit log."""

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from files.text import tidy
from players import names
from players.access import current_admin
from players.audit.models import Category, Entry

PER_PAGE = 50


class Filter(forms.Form):
    kind = forms.ChoiceField(
        label=_("What"), choices=[("", _("All")), *Category.choices], required=False
    )
    actor = forms.ChoiceField(label=_("Who"), required=False)
    subject = forms.CharField(label=_("Concerning"), max_length=200, required=False)
    since = forms.DateField(
        label=_("From"), required=False, widget=forms.DateInput({"type": "date"})
    )
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        actors = Entry.objects.exclude(actor="").order_by().values_list("actor", flat=True)
        known = [(each, each) for each in sorted(actors.distinct(), key=names.sort_key)]
        self.fields["actor"].choices = [("", _("All")), *known]  # type: ignore[attr-defined]
        self.is_valid()  # A value that makes no sense is shown as an error, and left out.

    def clean_subject(self) -> str:
        return names.in_any_case(tidy(self.cleaned_data["subject"]))

    def entries(self) -> QuerySet[Entry]:
        lookups = {
            "kind": "deed__startswith",
            "actor": "actor",
            "subject": "about__regex",
            "since": "at__date__gte",
            "until": "at__date__lte",
        }
        chosen = {lookups[name]: value for name, value in self.cleaned_data.items() if value}
        about = Concat(
            "pupil__given_name",
            Value(" "),
            "pupil__family_name",
            Value(", "),
            "subject",
            output_field=TextField(),
        )
        return Entry.objects.alias(about=about).filter(**chosen).select_related("pupil")


@require_safe
def audit_log(request: HttpRequest) -> HttpResponse:
    current_admin(request)
    form = Filter(request.GET)
    page = Paginator(form.entries(), PER_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "staff/log.html", {"form": form, "page": page, "days": settings.AUDIT_DAYS}
    )
