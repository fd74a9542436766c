from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet

from players.compiled import Compiled
from players.models import User


@Compiled
def _admitted(user_id: int) -> QuerySet[User]:
    return User.objects.admitted().filter(pk=user_id)


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = next(iter(_admitted(user_id=user_id)), None)
        if user and user.has_pass and User.objects.with_ended_pass().contains(user):
            return None
        return user
