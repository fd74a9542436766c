"""Django's settings. `environment.py` reads and checks what can be set from outside."""

import os
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import environ
import platformdirs
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from config import environment
from files.data_folder import DATABASE_FILE, SECRET_KEY_FILE
from games import registry

env = environ.Env()
RELEASE = version("vri-og-vend")

# A wheel carries templates, static files, translations and the guide inside this package.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DOCS_DIR = _ASSETS / "docs"

_DEFAULT_DATA_DIR = platformdirs.user_data_dir("vri-og-vend", appauthor=False)
DATA_DIR = Path(env.str("VRI_DATA_DIR", "") or _DEFAULT_DATA_DIR).expanduser().resolve()
BASE_URL = environment.base_url(env.str("VRI_BASE_URL", ""))
DEBUG = env.bool("VRI_DEBUG", False)
RETENTION_DAYS = environment.days("VRI_RETENTION_DAYS")
AUDIT_DAYS = environment.days("VRI_AUDIT_DAYS")
DAILY_BACKUPS = environment.daily_backups()
FEIDE = environment.feide()
SECRET_KEY = environment.secret_key(os.environ.get("VRI_SECRET_KEY", ""), DATA_DIR)
DATABASES = {"default": environment.database(env.str("DATABASE_URL", ""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "config",
    "seeds",
    "pages",
    "school",
    "live",
    *registry.FOLDERS,
    "games",
    "records",
    "cards",
    "players.feide",
    "players.audit",
    "players",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "config.static_files.UsedFiles",
]
MIDDLEWARE = [
    "server.move_lane.LaneMiddleware",  # It runs most of the others by itself.
    "django.middleware.security.SecurityMiddleware",
    "server.middleware.StaticFiles",
    "server.stack_room.middleware",
    "server.middleware.CompressPages",
    "csp.middleware.CSPMiddleware",
    "server.middleware.NeverStore",
    "server.middleware.RedirectWholePage",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "players.signin.sessions.SignInMiddleware",
    "players.signin.sessions.KeepSignedIn",
    "players.signin.https_gate.HttpsGate",
    "players.language.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "players.feide.signing_out.middleware",
    # These two come before the CSRF check, which would read a stranger's upload to its end.
    "players.signin.second_factor.Gate",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "players.guests.ForgetGuestAtSignIn",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    ["config.template_loaders.FolderLoader", "config.template_loaders.AppLoader"],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "players.signin.sessions.context",
            ],
            "builtins": ["django.templatetags.i18n", "common.icons"],
        },
    }
]

AUTH_USER_MODEL = "players.User"
AUTHENTICATION_BACKENDS = ["players.signin.backend.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "classes"
LOGOUT_REDIRECT_URL = "front"
SESSION_ENGINE = "players.signin.store"
SESSION_COOKIE_AGE = 12 * 60 * 60
OTP_TOTP_ISSUER = "Vri og vend"
# `guesses.py` limits codes as it does passwords, with a message and a way to unlock.
OTP_TOTP_THROTTLE_FACTOR = OTP_STATIC_THROTTLE_FACTOR = 0
PASSWORD_RESET_TIMEOUT = 7 * 24 * 60 * 60

# A class list may hold identity numbers, so it must not pass through a temporary file.
FILE_UPLOAD_MAX_MEMORY_SIZE = 21 * 2**20
FILE_UPLOAD_HANDLERS = [
    "server.uploads.InMemory",
    "django.core.files.uploadhandler.TemporaryFileUploadHandler",
]
DATA_UPLOAD_MAX_MEMORY_SIZE = 6 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000  # A tick for each row of a list.
DATA_UPLOAD_MAX_NUMBER_FILES = 500  # Above the editor's own limit.

LANGUAGE_CODE = "nb"
LANGUAGES = [("nb", "Bokmål"), ("nn", "Nynorsk"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
FORMAT_MODULE_PATH = "config.formats"
LOCALE_PATHS = [_ASSETS / "locale"]
TIME_ZONE = environment.time_zone(env.str("VRI_TIME_ZONE", ""))

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
BACKUP_DIR = DATA_DIR / "backups"
CERTIFICATE_DIR = DATA_DIR / "certificate"
SERVING_LOCK = DATA_DIR / "serving.lock"
SERVING_NOTE = DATA_DIR / "serving.json"
PREPARING_LOCK = DATA_DIR / "preparing.lock"
DATA_DIR_ENTRIES = (
    BACKUP_DIR.name,
    CERTIFICATE_DIR.name,
    SERVING_LOCK.name,
    SERVING_NOTE.name,
    PREPARING_LOCK.name,
    SECRET_KEY_FILE,
    DATABASE_FILE,
    STATIC_ROOT.name,
)
STATICFILES_DIRS = [_ASSETS / "static", ("pictures", DOCS_DIR / "pictures")]
STORAGES = {"staticfiles": {"BACKEND": "config.static_files.Storage"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False

# Without a public address, tablets come by whatever name or number the school's network gives us.
_PUBLIC_HOST, _ = split_domain_port(urlsplit(BASE_URL).netloc)
ALLOWED_HOSTS = [_PUBLIC_HOST, "localhost", "127.0.0.1", "[::1]"] if BASE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [BASE_URL] if BASE_URL else []
CSRF_FAILURE_VIEW = "pages.anyone.errors.csrf_failure"
_HTTPS = BASE_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _HTTPS
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = _HTTPS
# Joining the browsers' preload list is for the owner of the domain to decide.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _HTTPS else 0
# Browsers refuse this header with a console error over plain HTTP.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.logs.WithoutSecrets",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "filters": {"brief": {"()": "config.logs.BriefOutages"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["brief"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Django's warnings only list the requests that were refused.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
