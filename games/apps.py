from django.apps import AppConfig

from games import registry


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        registry.load()
