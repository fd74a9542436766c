from django.urls import path

from games.matchit import tutorial
from games.matchit.board import Board
from games.matchit.choice import Choice
from games.matchit.forms import read_action
from games.matchit.kind import MATCH_IT
from games.matchit.options import options
from games.pages import Pages
from games.views import urls_of

PAGES = Pages("Match it", MATCH_IT, Choice.read, read_action, options, Board)
urlpatterns = [
    *urls_of(PAGES),
    path("tutorial/", tutorial.start, name="tutorial"),
    path("tutorial/move/", tutorial.move, name="tutorial_move"),
]
