"""The line loop: one reply for each request, on the standard streams."""

import json
import os
import signal
import sys
import threading
import traceback
from typing import Any, Callable, Mapping, NoReturn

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

_exit_at_once = os._exit
_pid = os.getpid()


def _exit_aloud(status: int) -> NoReturn:
    if os.getpid() == _pid:
        _say(f"os._exit was called\n{user_lines()}")
    _exit_at_once(status)


def _interrupted(*_: object) -> NoReturn:
    """The bench interrupts a child that hangs, to learn where."""
    _say(f"interrupted\n{user_lines()}")
    _exit_at_once(128 + signal.SIGINT)


def _say(text: str) -> None:
    # sys.stderr may be what was interrupted.
    os.write(2, f"{text}\n".encode(errors="replace"))


os._exit = _exit_aloud
if threading.current_thread() is threading.main_thread():
    signal.signal(signal.SIGINT, _interrupted)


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
        except SystemExit as exiting:
            _say(describe(exiting))
            raise


def call(reply: Message) -> Message:
    """From inside a handler: replies with a question, and gives the request that answers it.

    What the handler returns is then the reply to that.
    """
    _write(reply)
    return _read() or _exit_at_once(0)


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
    lines = _lines(traceback.extract_tb(thrown.__traceback__))
    return "\n".join([f"{type(thrown).__name__}: {thrown}", *lines])


def user_lines() -> str:
    """The user's own part of the present stack, innermost first."""
    return "\n".join(_lines(traceback.extract_stack()))


def _lines(stack: traceback.StackSummary) -> list[str]:
    return [
        f"    at {frame.name} ({frame.filename}:{frame.lineno})"
        for frame in stack[::-1]
        if os.path.dirname(frame.filename) != os.path.dirname(__file__)
    ][:10]
