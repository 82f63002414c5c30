"""Lets Lagbench play a game or netcode written in Python."""

from .declarations import CommandField, Declarations, Ray
from .game import Game, Setting, Start, serve_game
from .lines import serve
from .netcode import End, serve_netcode
from .node import Node, Press
from .state import POSITION, Controls, Field, Input, State
from .steps import NOBODY, Step, World

__all__ = [
    "NOBODY",
    "POSITION",
    "CommandField",
    "Controls",
    "Declarations",
    "End",
    "Field",
    "Game",
    "Input",
    "Node",
    "Press",
    "Ray",
    "Setting",
    "Start",
    "State",
    "Step",
    "World",
    "serve",
    "serve_game",
    "serve_netcode",
]
