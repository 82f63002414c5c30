"""Tries to reach the test's own listener and resolver, and then plays."""

import os
import runpy
import socket
import subprocess
import sys

LISTENER = ("127.0.0.1", int(os.environ["LISTENER"]))
assert socket.socket().connect_ex(LISTENER) != 0
socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", LISTENER)

# Without the preload, only the kernel stands in a child's way.
dial = f"import socket; socket.create_connection({LISTENER})"
for environment in os.environ, {}:
    child = subprocess.run(
        [sys.executable, "-c", dial], env=environment, capture_output=True
    )
    assert b"PermissionError" in child.stderr, child

assert socket.gethostbyname(socket.gethostname()) == "127.0.0.1"
try:
    sys.exit(f"found {socket.getaddrinfo('mock-only', 1)}")
except socket.gaierror:
    runpy.run_path("echo.py")
