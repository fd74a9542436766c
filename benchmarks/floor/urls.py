from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils import timezone

from config import urls
from players.models import User


@transaction.atomic
def floor(request: HttpRequest) -> HttpResponse:
    row = User.objects.select_for_update().get(pk=request.user.pk or 0)
    row.active_at = timezone.now()
    row.save(update_fields=["active_at"])
    return HttpResponse("ok")


urlpatterns = [path("floor/move/", floor), *urls.urlpatterns]
handler400, handler500 = urls.handler400, urls.handler500
