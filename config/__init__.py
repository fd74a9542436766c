"""Settings, addresses, the server and backups."""

from config.old_names import importing

importing.install()
