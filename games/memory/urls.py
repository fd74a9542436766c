from games.memory.board import Board
from games.memory.choice import Choice
from games.memory.forms import read_flip
from games.memory.kind import MEMORY
from games.memory.options import options
from games.pages import Pages
from games.views import urls_of

PAGES = Pages("Memory", MEMORY, Choice.read, read_flip, options, Board)
urlpatterns = urls_of(PAGES)
