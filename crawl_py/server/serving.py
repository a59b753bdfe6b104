"""Starting the server's processes, in the order that forking needs."""

import logging
import math
import os
import resource
from collections.abc import Sequence
from contextlib import closing
from logging.handlers import RotatingFileHandler
from pathlib import Path

from crawl_py.core.errors import UserError
from crawl_py.core.textfile import MEGABYTE
from crawl_py.server import database
from crawl_py.server.folder import ServerFolder
from crawl_py.server.fork_server import ForkServer
from crawl_py.server.limits import Limits
from crawl_py.server.public_logs import update_logs
from crawl_py.storage.files import take_lock, writing

_SPARE_FILES = 128
_FILES_OF_A_LOGIN = 5  # Its socket, its folder, two locks and a journal.


def serve(
    server: ServerFolder, host: str, port: int, limits: Limits, content: Sequence[Path] = ()
) -> int:
    os.umask(0o077)
    allow_connections(limits.max_connections, limits.max_workers)
    database.prepare(server)
    lock = take_lock(server.lock)
    if lock is None:
        raise UserError(f"another server is using {server.root}")
    with lock, closing(ForkServer(server, lock, content)) as fork_server:
        import asyncio

        from crawl_py.server.gateway.listening import listen

        _start_log(server)
        _catch_up_logs(server)
        fork_server.await_ready()
        return asyncio.run(listen(server, host, port, limits, fork_server))


def allow_connections(count: int, workers: int) -> None:
    """Raise the limit on open files, which each of the server's processes inherits."""
    in_gateway = 2 * count + min(count, workers)  # Sockets: to the client, the login and a worker.
    in_a_worker = _FILES_OF_A_LOGIN * math.ceil(count / workers)
    needed = max(in_gateway, in_a_worker) + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < needed:
        problem = f"{count} connections need {needed} open files, and the system allows {hard}"
        raise UserError(f"{problem}. Raise `ulimit -Hn`, or lower --max-connections")
    if 0 <= soft < needed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))


def _catch_up_logs(server: ServerFolder) -> None:
    """With what a kill left out, or an earlier release. On a full disk the server still starts."""
    try:
        update_logs(server)
    except UserError as error:
        logging.getLogger(__name__).warning("could not add to the server's logs: %s", error)


def _start_log(server: ServerFolder) -> None:
    with writing(server.log):
        file = RotatingFileHandler(
            server.log, maxBytes=8 * MEGABYTE, backupCount=4, encoding="utf-8"
        )
    logging.basicConfig(
        format="%(asctime)s %(message)s",
        datefmt="%Y-%m-%d %H:%M:%S",
        handlers=[file, logging.StreamHandler()],
    )
    logging.getLogger("crawl_py").setLevel(logging.INFO)
    logging.raiseExceptions = False  # A full disk must not fill the screen as well.
