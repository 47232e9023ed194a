"""Lets connections in, up to a limit. Those that have shown no key give way, so strangers cannot fill the room."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any

MOST_CONNECTIONS = 96
"""Two such servers stay under macOS's 256 open files. Raising it may leave none for the record."""
HANDSHAKE_S = 5.0
AFTER_ERROR_S = 0.1


class Doorman:
    """The server library counts no connections, and hears of an encrypted one only after its handshake."""

    def __init__(self, protocol: Callable[[], asyncio.Protocol], tls: ssl.SSLContext | None) -> None:
        self._protocol, self._tls = protocol, tls
        self._strangers: dict[Any, socket.socket] = {}
        """By the other end's address, the oldest first."""
        self._guests: dict[Any, socket.socket] = {}

    async def admit(self, listener: socket.socket) -> None:
        """Until it is cancelled."""
        loop = asyncio.get_running_loop()
        async with asyncio.TaskGroup() as handshakes:
            while True:
                try:
                    connection, peer = await loop.sock_accept(listener)
                except OSError:
                    await asyncio.sleep(AFTER_ERROR_S)
                    continue
                if self._make_room():
                    self._strangers[peer] = connection
                    handshakes.create_task(self._hand_over(connection))
                else:
                    connection.close()
                # Accepting does not wait while others queue, and those who are in must have their turn.
                await asyncio.sleep(0)

    def vouch_for(self, peer: Any) -> None:
        if connection := self._strangers.pop(peer, None):
            self._guests[peer] = connection

    def turn_out(self) -> None:
        for room in (self._strangers, self._guests):
            while room:
                _hang_up(room.popitem()[1])

    def _make_room(self) -> bool:
        for room in (self._strangers, self._guests):
            for peer in [peer for peer, connection in room.items() if connection.fileno() < 0]:
                del room[peer]
        if len(self._strangers) + len(self._guests) < MOST_CONNECTIONS:
            return True
        if not self._strangers:
            return False
        _hang_up(self._strangers.pop(next(iter(self._strangers))))
        return True

    async def _hand_over(self, connection: socket.socket) -> None:
        try:
            # Or a short answer may wait for the acknowledgement of the one before.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await asyncio.get_running_loop().connect_accepted_socket(
                self._protocol, connection, ssl=self._tls, ssl_handshake_timeout=HANDSHAKE_S if self._tls else None
            )
        except OSError:
            connection.close()


def _hang_up(connection: socket.socket) -> None:
    """The loop sees the end of it, and closes it."""
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
