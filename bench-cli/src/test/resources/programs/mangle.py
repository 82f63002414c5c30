"""Plays a game or a netcode, and spoils one reply to the given type of request."""

import json
import random
import runpy
import sys

from lagbench import lines

SCRIPT, TYPE, SEED = sys.argv[1:]
OFTEN = ("step", "world", "tick", "message")
chance = random.Random(SEED)
JUNK = [
    None,
    True,
    "",
    "x",
    "\x1b[2J",
    "drift",
    -1,
    0.5,
    99,
    1e15,
    -1e308,
    [],
    {},
    [[]],
]
handle, encode = lines._handle, lines._encode
due = []


def places(value):
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def watch(role, handlers, request):
    due.append(request["type"] == TYPE)
    return handle(role, handlers, request)


def mangle(reply):
    text = encode(reply)
    # A type that is asked once is spoiled at once; others at some later time.
    if not due[-1] or (TYPE in OFTEN and chance.random() < 0.9):
        return text
    lines._encode = encode
    if chance.random() < 0.15:
        cut = chance.randrange(len(text))
        return text[:cut] + chance.choice(["", "\n", "[" * 9999, "\0", "1e999"])
    reply = json.loads(text)
    holder, key = chance.choice(list(places(reply)))
    junk = chance.choice(JUNK)
    if isinstance(holder, dict) and isinstance(junk, str) and chance.random() < 0.5:
        holder[junk] = holder.pop(key)
    else:
        holder[key] = junk
    return encode(reply)


lines._handle, lines._encode = watch, mangle
runpy.run_path(SCRIPT)
