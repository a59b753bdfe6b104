"""The host key and the listening socket, until a signal or a drain says to stop."""

import asyncio
import gc
import logging
import os
import signal
import socket
from pathlib import Path

import asyncssh

from crawl_py.core.errors import FileError, UserError
from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.server import algorithms
from crawl_py.server.accounts import Accounts
from crawl_py.server.deeds import latest_endings
from crawl_py.server.folder import ServerFolder
from crawl_py.server.fork_server import ForkServer
from crawl_py.server.gateway.admission import Admission
from crawl_py.server.gateway.control_socket import open_control
from crawl_py.server.gateway.draining import Drain
from crawl_py.server.gateway.lobby_feed import MOST_DEEDS
from crawl_py.server.gateway.login import Login
from crawl_py.server.gateway.registry import SessionRegistry
from crawl_py.server.gateway.worker_pool import WorkerPool
from crawl_py.server.limits import Limits
from crawl_py.storage.files import write_whole

log = logging.getLogger(__name__)

_EVERY_ADDRESS = ("", "0.0.0.0", "::")


def host_key(path: Path) -> asyncssh.SSHKey:
    """The server's umask gives a new one mode 600."""
    if not path.exists():
        key = asyncssh.generate_private_key("ssh-ed25519")
        write_whole(path, key.export_private_key().decode())
    try:
        return asyncssh.import_private_key(read_bytes(path, MEGABYTE))
    except ValueError as error:
        advice = "Restore it, or delete it to have a new one made"
        raise FileError(path, None, f"is not a private key. {advice}") from error


async def listen(
    server: ServerFolder, host: str, port: int, limits: Limits, fork_server: ForkServer
) -> int:
    """Returns the exit status, once every game is saved."""
    loop = asyncio.get_running_loop()
    workers = WorkerPool(fork_server.spawn, limits.max_workers)
    registry = SessionRegistry(Admission(Accounts(server), limits), workers)
    registry.feed.deeds += latest_endings(server, MOST_DEEDS)
    key = host_key(server.host_key)
    acceptor = await _open(registry, key, host, port)
    status: asyncio.Queue[int] = asyncio.Queue()
    try:
        control = await open_control(
            server, registry, Drain(registry, lambda: status.put_nowait(0))
        )
    except FileError as error:  # On a full disk the server must still start, if only to say so.
        log.error("`announce` and `drain` will not work: %s", error)
        control = None

    def lose_fork_server() -> None:
        loop.remove_reader(fork_server.control)
        log.error("the fork server has gone, so no more games can start")
        status.put_nowait(1)

    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN or number == signal.SIGTERM:  # As by nohup.
            loop.add_signal_handler(number, status.put_nowait, 0)
    loop.add_reader(fork_server.control, lose_fork_server)
    gc.freeze()  # So that full collections are short, and come often enough to keep memory flat.
    _announce(server, host, acceptor.sockets[0].getsockname()[1], key)
    rounds = [
        asyncio.create_task(work()) for work in (registry.enforce_limits, registry.spread_news)
    ]
    result = await status.get()
    acceptor.close()
    if control:
        control.close()
        server.control.unlink(missing_ok=True)
    await registry.close()
    for task in rounds:
        task.cancel()
    log.info("stopped")
    return result


async def _open(
    registry: SessionRegistry, key: asyncssh.SSHKey, host: str, port: int
) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Login(registry),
            server_host_keys=[key],
            server_version="crawl-py",
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            kex_algs=algorithms.KEY_EXCHANGES,
            encryption_algs=algorithms.CIPHERS,
            mac_algs=algorithms.MACS,
            signature_algs=algorithms.SIGNATURES,
            compression_algs=["none"],
            # Login has its own limits in place of these three, and they say why they refuse.
            login_timeout=0,
            max_auth_tries=None,
            max_startups=None,
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number).lower() if number > 0 else "no such address"
        raise UserError(f"cannot listen on {host} port {port}: {reason}") from error


def _announce(server: ServerFolder, host: str, port: int, key: asyncssh.SSHKey) -> None:
    shown = socket.gethostname() if host in _EVERY_ADDRESS else host
    print(f"Connect with:  ssh -p {port} NAME@{shown}")
    print(f"Host key:      {key.get_fingerprint()}")
    print(f"Files and log: {server.root}", flush=True)
    log.info("listening on %s port %d", host, port)
