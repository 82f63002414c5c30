"""Stands between the bench and a command, and writes what they say to a file."""

import subprocess
import sys

child = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
for request in sys.stdin.buffer:
    child.stdin.write(request)
    child.stdin.flush()
    reply = child.stdout.readline()
    with open(sys.argv[1], "ab") as log:
        log.write(b"> " + request + b"< " + reply)
    sys.stdout.buffer.write(reply)
    sys.stdout.buffer.flush()
