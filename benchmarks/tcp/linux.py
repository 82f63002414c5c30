"""Plays a game's traffic over this kernel's TCP, through a tunnel that delays and loses packets.

Arguments: the round trip and the jitter in ms, and the loss in percent. It reads Lagbench's report on the same link,
and prints the figures of both. The script `linux` runs it in a network namespace.
"""

import asyncio
import contextlib
import fcntl
import json
import os
import random
import socket
import statistics
import struct
import subprocess
import sys
import time

CONNECTIONS = 50
WARM_UP, PLAY, SETTLE = 5, 60, 10
UP_BYTES, DOWN_BYTES = 19, 25
PORT = 7000
# From linux/if_tun.h and linux/tcp.h. The last is the place of tcpi_total_retrans.
TUNSETIFF, TUN_WITHOUT_HEADER = 0x400454CA, 0x1001
TCP_CONGESTION = 13
TOTAL_RETRANS = 100

round_trip, jitter, loss = map(float, sys.argv[1:])
report = json.load(sys.stdin)
start = time.monotonic() + WARM_UP
packets_down = 0
delays: list[float] = []


def playing(moment: float) -> bool:
    return start <= moment < start + PLAY


def open_tunnel() -> int:
    tunnel = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tunnel, TUNSETIFF, struct.pack("16sH22x", b"lag", TUN_WITHOUT_HEADER))
    subprocess.run("ip address add 192.0.2.1/24 dev lag".split(), check=True)
    subprocess.run("ip link set lag up".split(), check=True)
    return tunnel


def carry(tunnel: int) -> None:
    """Swapping the addresses sends a packet back to this machine, and leaves its checksums right."""
    global packets_down
    packet = os.read(tunnel, 2000)
    if packet[0] != 0x45:
        return
    now = time.monotonic()
    packets_down += playing(now) and int.from_bytes(packet[20:22], "big") == PORT
    if now < start or random.random() >= loss / 100:
        trip = (round_trip / 2 + random.uniform(-jitter, jitter)) / 1000
        swapped = packet[:12] + packet[16:20] + packet[12:16] + packet[20:]
        asyncio.get_running_loop().call_later(trip, os.write, tunnel, swapped)


def use_cubic(out: asyncio.StreamWriter) -> None:
    """Lagbench models Linux's usual choice, which need not be this kernel's."""
    out.get_extra_info("socket").setsockopt(
        socket.IPPROTO_TCP, TCP_CONGESTION, b"cubic"
    )


async def send(out: asyncio.StreamWriter, rate: int, size: int, until: float) -> None:
    """Each message holds its time. asyncio turns Nagle off."""
    use_cubic(out)
    due = time.monotonic() + random.random() / rate
    while due < until:
        await asyncio.sleep(due - time.monotonic())
        out.write(struct.pack("d", time.monotonic()).ljust(size))
        due += 1 / rate


async def receive(source: asyncio.StreamReader, size: int, trips: list[float]) -> None:
    with contextlib.suppress(asyncio.IncompleteReadError, ConnectionError):
        while True:
            (sent,) = struct.unpack_from("d", await source.readexactly(size))
            if playing(sent):
                trips.append(1000 * (time.monotonic() - sent))


async def serve(source: asyncio.StreamReader, out: asyncio.StreamWriter) -> None:
    await asyncio.gather(
        receive(source, UP_BYTES, delays),
        send(out, 20, DOWN_BYTES, start + PLAY + SETTLE),
    )


def retransmissions(out: asyncio.StreamWriter) -> int:
    info = out.get_extra_info("socket").getsockopt(
        socket.IPPROTO_TCP, socket.TCP_INFO, TOTAL_RETRANS + 4
    )
    return int.from_bytes(info[TOTAL_RETRANS:], sys.byteorder)


async def client() -> int:
    source, out = await asyncio.open_connection("192.0.2.2", PORT)
    play = asyncio.gather(
        receive(source, DOWN_BYTES, []),
        send(out, 60, UP_BYTES, start + PLAY + SETTLE),
    )
    await asyncio.sleep(start - time.monotonic())
    before = retransmissions(out)
    await asyncio.sleep(PLAY)
    during = retransmissions(out) - before
    await asyncio.wait([play], timeout=SETTLE)
    return during


async def main() -> None:
    tunnel = open_tunnel()
    asyncio.get_running_loop().add_reader(tunnel, carry, tunnel)
    await asyncio.start_server(serve, "192.0.2.1", PORT)
    resent = await asyncio.gather(*(client() for _ in range(CONNECTIONS)))
    counters, delay = report["counters"], report["histograms"]["delay.up"]
    cells = [
        f"{round_trip:.0f}ms | {jitter:.0f}ms | {loss:.0f}%",
        f"{counters['packets.down']['per_minute']:.0f} ({packets_down / CONNECTIONS:.0f})",
        f"{counters['packets.up.retransmitted']['per_minute']:.1f} ({statistics.mean(resent):.1f})",
        f"{delay['mean']:.0f}ms ({statistics.mean(delays):.0f}ms)",
        f"{delay['p99']:.0f}ms ({statistics.quantiles(delays, n=100)[-1]:.0f}ms)",
    ]
    print("|", " | ".join(cells), "|", flush=True)
    # The connections are still open, and each would complain as it was cancelled.
    os._exit(0)


asyncio.run(main())
