"""Lets Lagbench play a game or netcode written in Python."""

from .lines import serve

__all__ = ["serve"]
