"""Lets Lagbench play a game or netcode written in Python."""

from .declarations import Declarations
from .game import Game, Setting, Start, serve_game
from .lines import serve
from .state import POSITION, Controls, Field, Input, State
from .steps import NOBODY, Step, World

__all__ = [
    "NOBODY",
    "POSITION",
    "Controls",
    "Declarations",
    "Field",
    "Game",
    "Input",
    "Setting",
    "Start",
    "State",
    "Step",
    "World",
    "serve",
    "serve_game",
]
