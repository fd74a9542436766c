"""The real settings on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["VRI_DATA_DIR"] = tempfile.mkdtemp(prefix="vriogvend-tests-")
atexit.register(shutil.rmtree, os.environ["VRI_DATA_DIR"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("VRI_TEST_DATABASE_URL", "")
os.environ["VRI_BASE_URL"] = ""

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
WHITENOISE_AUTOREFRESH = True  # Or every new client would list all the static files.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ["DATABASE_URL"]:
    # A file, so that threads lock it as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
