from django.urls import include, path

from games.matchit import urls as matchit
from games.memory import urls as memory
from games.pages import Pages

# Each has the templates `_tile.html`, `_result.html` and `_progress.html`.
GAMES: dict[str, Pages] = {pages.kind.slug: pages for pages in (memory.PAGES, matchit.PAGES)}

urlpatterns = [path(f"{game}/", include((f"games.{game}.urls", game))) for game in GAMES]
