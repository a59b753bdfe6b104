"""The gateway's end of the control socket. server/control.py has the operator's."""

import asyncio
import json
import logging
import socket
from contextlib import chdir, closing, suppress
from functools import partial

from crawl_py.core.errors import UserError
from crawl_py.core.words import counted
from crawl_py.server.folder import ServerFolder
from crawl_py.server.gateway.draining import Drain
from crawl_py.server.gateway.registry import SessionRegistry
from crawl_py.server.limits import checked_line
from crawl_py.storage.files import writing

log = logging.getLogger(__name__)


async def open_control(
    server: ServerFolder, registry: SessionRegistry, drain: Drain
) -> asyncio.Server:
    line = socket.socket(socket.AF_UNIX)
    with (
        writing(server.control),
        chdir(server.root),
    ):  # Its whole path may be too long for a socket.
        server.control.unlink(missing_ok=True)  # That of a server that was killed.
        line.bind(server.control.name)
        server.control.chmod(0o600)
    return await asyncio.start_unix_server(partial(_obey, registry, drain), sock=line)


async def _obey(
    registry: SessionRegistry,
    drain: Drain,
    reader: asyncio.StreamReader,
    writer: asyncio.StreamWriter,
) -> None:
    def reply(text: str, kind: str = "text") -> None:
        if not writer.is_closing():
            writer.write(json.dumps({kind: text}).encode() + b"\n")

    # It is cancelled if the server stops first, which asyncio would report as a fault.
    with closing(writer), suppress(ConnectionError, asyncio.CancelledError):
        try:
            match json.loads(await reader.readline()):
                case {"announce": str(text)}:
                    log.info("the operator announces: %s", text := checked_line(text))
                    reply(f"Announced to {counted(registry.chat.announce(text), 'login')}.")
                case {"drain": int(deadline), "notice": int(notice)}:
                    await drain.run(notice, deadline, reply)
                case _:
                    raise UserError("the running server does not know that command")
        except (UserError, ValueError) as error:
            reply(str(error), "error")
