"""The game of echo.c: over UDP with a thread, and over TCP with asyncio."""

import asyncio
import os
import random
import socket
import sys
import threading
import time

ADDRESS = (os.environ["HOST"], int(os.environ["PORT"]))
TICK = 0.02


def tick() -> bytes:
    print(f"tick {random.randrange(1000)}")
    return b"%d\n" % time.monotonic_ns()


def pong(stamp: bytes) -> None:
    print(f"pong {(time.monotonic_ns() - int(stamp)) / 1e6:.3f}")


def udp_server() -> None:
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.bind(ADDRESS)
    while True:
        udp.sendto(*udp.recvfrom(100))


def udp_client() -> None:
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.connect(ADDRESS)

    def listen() -> None:
        while True:
            pong(udp.recv(100))

    threading.Thread(target=listen).start()
    while True:
        udp.send(tick())
        time.sleep(TICK)


async def tcp_server() -> None:
    async def echo(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async for line in reader:
            writer.write(line)

    await (await asyncio.start_server(echo, *ADDRESS)).serve_forever()


async def tcp_client() -> None:
    # A name is looked up on another thread.
    reader, writer = await asyncio.open_connection("localhost", ADDRESS[1])

    async def send() -> None:
        due = time.monotonic()
        while True:
            writer.write(tick())
            due += TICK
            await asyncio.sleep(due - time.monotonic())

    async def listen() -> None:
        async for line in reader:
            pong(line)

    await asyncio.gather(send(), listen())


if sys.argv[2] == "udp":
    udp_server() if sys.argv[1] == "server" else udp_client()
else:
    asyncio.run(tcp_server() if sys.argv[1] == "server" else tcp_client())
