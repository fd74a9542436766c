from django.contrib.auth.backends import ModelBackend

from players.models import User


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(User.objects.admitted().filter(pk=user_id)), None)
