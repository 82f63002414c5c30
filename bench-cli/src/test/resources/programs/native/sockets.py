"""Asserts how sockets behave. The real clock shows that Linux agrees."""

import errno
import fcntl
import os
import random
import select
import socket
import struct
import subprocess
import sys
import termios
import threading
import time
from typing import Callable

ADDRESS = (os.environ["HOST"], int(os.environ["PORT"]))


def answer(stream: socket.socket) -> None:
    with stream:
        if stream.recv(1) == b"r":
            stream.setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
            )
        else:
            stream.sendall(stream.makefile("rb").read())


def serve() -> None:
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.bind(ADDRESS)
    listener = socket.create_server(ADDRESS)
    print("listening")
    while True:
        for ready in select.select([udp, listener], [], [])[0]:
            if ready is udp:
                udp.sendto(*udp.recvfrom(100))
            else:
                threading.Thread(target=answer, args=listener.accept()[:1]).start()


def error_of(call: Callable[[], object]) -> object:
    try:
        return call()
    except OSError as error:
        return error.errno


def check_udp(udp: socket.socket) -> None:
    assert error_of(lambda: udp.send(b"x")) == errno.EDESTADDRREQ
    assert error_of(lambda: udp.sendto(bytes(65508), ADDRESS)) == errno.EMSGSIZE
    for data in b"abcdef", b"", b"gh":
        udp.sendto(data, ADDRESS)
    assert udp.recvfrom(9, socket.MSG_PEEK) == (b"abcdef", ADDRESS)
    assert fcntl.ioctl(udp, termios.FIONREAD, bytes(4)) == struct.pack("i", 6)
    assert udp.recvmsg(2) == (b"ab", [], socket.MSG_TRUNC, ADDRESS)
    with udp.dup() as copy:
        assert [copy.recv(9), copy.recv(9)] == [b"", b"gh"]
    udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", 0, 9000))
    assert error_of(lambda: udp.recv(9)) == errno.EAGAIN
    with socket.socket(type=socket.SOCK_DGRAM) as first:
        first.bind((ADDRESS[0], 0))
        second, taken = socket.socket(type=socket.SOCK_DGRAM), first.getsockname()
        assert error_of(lambda: second.bind(taken)) == errno.EADDRINUSE
    second.bind(taken)


def check_tcp() -> None:
    data = random.randbytes(600_000)
    with socket.create_connection(ADDRESS, timeout=60) as stream:
        assert stream.getpeername() == ADDRESS
        stream.settimeout(None)
        stream.sendall(b"e" + data)
        stream.shutdown(socket.SHUT_WR)
        assert error_of(lambda: stream.send(b"x")) == errno.EPIPE
        assert stream.recv(len(data) + 1, socket.MSG_WAITALL) == data
        assert stream.recv(1) == b""
    with socket.create_connection(ADDRESS) as stream:
        stream.send(b"r")
        assert error_of(lambda: stream.recv(1)) == errno.ECONNRESET
    with socket.socket() as deaf, socket.socket() as stream:
        deaf.bind((ADDRESS[0], 0))
        stream.settimeout(60)
        assert stream.connect_ex(deaf.getsockname()) == errno.ECONNREFUSED


def play() -> None:
    udp = socket.socket(type=socket.SOCK_DGRAM)
    check_udp(udp)
    check_tcp()
    assert subprocess.check_output(["echo", "child"]) == b"child\n"
    print("checked")
    while True:
        udp.sendto(b"x", ADDRESS)
        time.sleep(0.02)


serve() if sys.argv[1] == "server" else play()
