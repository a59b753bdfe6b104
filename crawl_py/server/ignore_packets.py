"""asyncssh sends an empty "ignore" packet before each real one, and has no option not to.

That guards CBC ciphers, which the server does not offer. Here it would only double the packets
that are encrypted and sent for each key.
"""

from typing import Any

from asyncssh.connection import SSHConnection
from asyncssh.constants import MSG_IGNORE


def drop_ignore_packets(connection: SSHConnection) -> None:
    send = connection.send_packet

    def send_unless_ignored(kind: int, *parts: bytes, **options: Any) -> None:
        if kind != MSG_IGNORE:
            send(kind, *parts, **options)

    connection.send_packet = send_unless_ignored  # type: ignore[method-assign,assignment]
