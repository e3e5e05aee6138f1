"""Two network namespaces, joined by a good link and by one that delays and loses packets.

The bad link is a relay between two TUN devices, so it needs no netem. The namespaces have no names,
and the kernel removes them with the last process that uses them. Making them takes root.
"""

import contextlib
import ctypes
import fcntl
import multiprocessing
import os
import random
import select
import struct
import subprocess
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

CLONE_NEWNET = 0x40000000
TUNSETIFF = 0x400454CA
IFF_TUN_WITHOUT_HEADER = 0x1001
LARGEST_PACKET_BYTES = 65536
OWN_NAMESPACE = "/proc/thread-self/ns/net"

# The server's address on each link, and the clients'.
GOOD_LINK = ("10.0.1.1", "10.0.1.2")
BAD_LINK = ("10.0.2.1", "10.0.2.2")

LIBC = ctypes.CDLL(None, use_errno=True)


@dataclass(frozen=True)
class Faults:
    """Of each direction. A packet's delay is even within the jitter, but none overtakes another."""

    delay_seconds: float
    jitter_seconds: float
    loss: float


@dataclass(frozen=True)
class Network:
    """The namespaces, for `inside`."""

    server: int
    clients: int


def check(result: int) -> None:
    if result != 0:
        raise SystemExit(f"error: no network namespace: {os.strerror(ctypes.get_errno())}")


@contextlib.contextmanager
def inside(namespace: int | None) -> Iterator[None]:
    """Moves this thread, and the processes that it starts, to a namespace or else to a new one."""
    with open(OWN_NAMESPACE) as home:
        if namespace is None:
            check(LIBC.unshare(CLONE_NEWNET))
        else:
            check(LIBC.setns(namespace, CLONE_NEWNET))
        try:
            yield
        finally:
            check(LIBC.setns(home.fileno(), CLONE_NEWNET))


def ip(arguments: str) -> None:
    subprocess.run(["ip", *arguments.split()], check=True)


def relay(devices: list[int], faults: Faults) -> None:
    dice = random.Random()
    # By the device that they go to: when each packet is due, and the packet.
    queues: dict[int, deque[tuple[float, bytes]]] = {device: deque() for device in devices}
    while True:
        waits = [max(queue[0][0] - time.monotonic(), 0) for queue in queues.values() if queue]
        for source in select.select(devices, [], [], min(waits, default=None))[0]:
            packet = os.read(source, LARGEST_PACKET_BYTES)
            delay = faults.delay_seconds + dice.uniform(-1, 1) * faults.jitter_seconds
            if dice.random() >= faults.loss:
                target = devices[1 - devices.index(source)]
                queues[target].append((time.monotonic() + delay, packet))
        for device, queue in queues.items():
            while queue and queue[0][0] <= time.monotonic():
                os.write(device, queue.popleft()[1])


@contextlib.contextmanager
def bad_network(faults: Faults) -> Iterator[Network]:
    with contextlib.ExitStack() as stack:

        def keep_open(path: str, flags: int) -> int:
            descriptor = os.open(path, flags)
            stack.callback(os.close, descriptor)
            return descriptor

        namespaces, devices = [], []
        for _ in range(2):
            with inside(None):
                namespaces.append(keep_open(OWN_NAMESPACE, os.O_RDONLY))
                devices.append(keep_open("/dev/net/tun", os.O_RDWR))
                request = struct.pack("16sH22x", b"bad", IFF_TUN_WITHOUT_HEADER)
                fcntl.ioctl(devices[-1], TUNSETIFF, request)
        network = Network(*namespaces)
        with inside(network.server):
            peer = f"/proc/{os.getpid()}/fd/{network.clients}"
            ip(f"link add name good type veth peer name good netns {peer}")
        for namespace, good, bad in zip(namespaces, GOOD_LINK, BAD_LINK, strict=True):
            with inside(namespace):
                for device, address in (("good", good), ("bad", bad)):
                    ip(f"address add {address}/24 dev {device}")
                    ip(f"link set dev {device} up")
                ip("link set dev lo up")

        forking = multiprocessing.get_context("fork")
        process = forking.Process(target=relay, args=(devices, faults), daemon=True)
        process.start()
        stack.callback(process.join)
        stack.callback(process.terminate)
        yield network
