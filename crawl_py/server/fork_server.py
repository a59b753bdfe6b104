"""The fork server: a process with the whole game loaded, whose copies are the workers.

It starts before asyncio, any thread and the host key, so that a worker inherits none of them.
"""

import os
import signal
import socket
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NoReturn

from crawl_py.core.errors import UserError
from crawl_py.server.folder import ServerFolder
from crawl_py.server.passing_sockets import receive_socket, send_socket

_READY, _REFUSED = b"r", b"e"  # After the second comes the reason.


class ForkServer:
    def __init__(self, server: ServerFolder, lock: BinaryIO, content: Sequence[Path] = ()) -> None:
        self.control, theirs = socket.socketpair()
        self._pid = os.fork()
        if not self._pid:
            self.control.close()
            lock.close()  # A new server may start while these workers are still saving.
            _run_as_child(partial(_serve_forks, theirs, server, content))
        theirs.close()

    def await_ready(self) -> None:
        if self.control.recv(1) != _READY:
            with self.control.makefile(encoding="utf-8") as rest:
                raise UserError(rest.read() or "the game could not be loaded")
        self.control.setblocking(False)

    def spawn(self) -> socket.socket:
        """Fork a worker, and return the socket by which it takes logins. It may raise OSError."""
        return send_socket(self.control)

    def close(self) -> None:
        """Returns when every worker has ended."""
        self.control.close()
        os.waitpid(self._pid, 0)


def _run_as_child(life: Callable[[], None]) -> NoReturn:
    """Never returns into the parent's code, whose clean-up is not the child's to do."""
    try:
        life()
        os._exit(0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def _serve_forks(control: socket.socket, server: ServerFolder, folders: Sequence[Path]) -> None:
    # Ctrl-C reaches the whole group, and the gateway must be the one to answer it.
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM, signal.SIGCHLD):
        signal.signal(number, signal.SIG_IGN)
    from crawl_py.server.hosted_content import host_content
    from crawl_py.server.worker.heap import prepare_to_share
    from crawl_py.server.worker.preloading import preload
    from crawl_py.server.worker.running import run_worker

    os.chdir(server.root)  # Unlike the operator's folder, it can always be come back to.
    try:
        content = host_content(server, folders)
    except UserError as error:
        control.sendall(_REFUSED + str(error).encode())
        return
    preload()
    _plugs = prepare_to_share()
    with suppress(ConnectionError):
        control.sendall(_READY)
    while line := receive_socket(control):
        # If no process can be had, the gateway sees the socket close.
        with line, suppress(OSError):
            if not os.fork():
                control.close()
                _run_as_child(partial(run_worker, line, server, content))
    with suppress(ChildProcessError):
        os.wait()  # With SIGCHLD ignored, this waits for all of them.
