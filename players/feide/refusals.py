from django.utils.translation import gettext_lazy as _

REASONS = {
    "cancelled": _("The sign-in was cancelled."),
    "stale": _("The sign-in took too long, or was begun in another window. Try again."),
    "invalid": _("The answer from Feide could not be trusted. Try again, or tell an admin."),
    "away": _("Feide does not answer just now. Try again in a while, or sign in another way."),
    "left_over": _("Feide still remembers the last person here. Go back, and sign in again."),
    "unlisted": _("Your school does not use this Vri og vend."),
    "no_role": _("Feide says that you are neither a pupil nor a teacher."),
    "no_class": _("Your class is not here yet. Ask your teacher to choose it under Feide groups."),
    "full": _("Your class is full. Tell your teacher."),
    "second_factor": _(
        "Teachers need two-step sign-in, and Feide did not confirm that you used it. "
        "Ask your IT staff."
    ),
    "closed": _("This account cannot sign in. Ask a teacher or an admin."),
}


class RefusedError(Exception):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason, self.message = reason, REASONS[reason]
        self.sign_out_url = ""  # If Feide has let them in.
