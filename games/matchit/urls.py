from django.urls import path

from games.matchit import tutorial
from games.matchit.board import Board
from games.matchit.choice import Choice
from games.matchit.forms import read_action
from games.matchit.kind import MATCH_IT
from games.matchit.options import options
from games.views import Pages

PAGES = Pages("Match it", MATCH_IT, Choice.read, read_action, options, Board)
urlpatterns = [
    *PAGES.urls,
    path("tutorial/", tutorial.start, name="tutorial"),
    path("tutorial/move/", tutorial.move, name="tutorial_move"),
]
