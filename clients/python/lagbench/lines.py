"""The line loop: one reply for each request, on the standard streams."""

import json
import os
import sys
import traceback
from typing import Any, Callable, Mapping

VERSION = 1

Message = dict[str, Any]
Handler = Callable[[Message], Message]

# Standard output is for replies, so all else that is printed goes to standard error.
_replies = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
sys.stdout.flush()
sys.stdout = sys.stderr

_envelope: Message = {}
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def serve(role: str, handlers: Mapping[str, Handler]) -> None:
    """Answers the bench's requests until it closes standard input.

    There is a handler for each type of request; that for "hello" is optional.
    A handler's exception goes back as an error.
    """
    while request := _read():
        try:
            _write(_handle(role, handlers, request))
        except Exception as thrown:
            _write({"error": describe(thrown)})


def call(reply: Message) -> Message:
    """From inside a handler: replies with a question, and gives the request that answers it.

    What the handler returns is then the reply to that.
    """
    _write(reply)
    return _read() or sys.exit(0)


def _read() -> Message | None:
    line = sys.stdin.buffer.readline()
    if not line:
        return None
    request: Message = json.loads(line.decode())
    _envelope["id"] = request["id"]
    return request


def _write(reply: Message) -> None:
    _replies.write(_encode({**_envelope, **reply}).encode() + b"\n")
    _replies.flush()


def _handle(role: str, handlers: Mapping[str, Handler], request: Message) -> Message:
    if request["type"] != "hello":
        return handlers[request["type"]](request)
    greeting = {"version": VERSION, "role": role}
    if request["version"] == VERSION and request["role"] == role:
        if "hello" in handlers:
            greeting.update(handlers["hello"](request))
    return greeting


def describe(thrown: BaseException) -> str:
    """An exception with the user's own part of its stack, innermost first."""
    lines = [f"{type(thrown).__name__}: {thrown}"]
    for frame in traceback.extract_tb(thrown.__traceback__)[::-1]:
        if os.path.dirname(frame.filename) != os.path.dirname(__file__):
            lines.append(f"    at {frame.name} ({frame.filename}:{frame.lineno})")
    return "\n".join(lines[:11])
