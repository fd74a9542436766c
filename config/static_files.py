"""Hashed and compressed copies of the static files, kept in the data folder."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class UsedFiles(StaticFilesConfig):
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "htmx-4*", "htmax-*", "ext"]


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        # Until something is collected, WhiteNoise serves the sources under their own names.
        return super().stored_name(name) if self.hashed_files else name


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT, "fingerprint")
    fingerprint = _fingerprint()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in finder.list(UsedFiles.ignore_patterns):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
