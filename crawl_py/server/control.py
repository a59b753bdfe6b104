"""The operator's end of the control socket, by which `announce` and `drain` reach a server.

The socket is a file in the server's folder, which only its user can open. A request and each reply
are lines of JSON, since the command may be of a newer release than the server.
"""

import json
import socket
import time
from collections.abc import Iterator
from contextlib import chdir, suppress

from crawl_py.core.errors import FileError, UserError, os_reason
from crawl_py.server.folder import ServerFolder
from crawl_py.storage.files import take_lock

_TRIES, _PAUSE = 1400, 0.05  # A little longer than a game is given to save.
_NO_ANSWER = (
    "the server takes no commands: it is starting or stopping, or it is release 0.2.0 or older."
    " To stop an old one, send it SIGTERM, which saves every game at once"
)


def is_running(server: ServerFolder) -> bool:
    if lock := take_lock(server.lock):
        lock.close()
    return lock is None


def ask_server(server: ServerFolder, **request: object) -> Iterator[str]:
    """The server's replies, as they come, until it hangs up."""
    with socket.socket(socket.AF_UNIX) as line:
        try:
            with chdir(server.root):  # A socket's whole path may have only about 100 bytes.
                line.connect(server.control.name)
        except (FileNotFoundError, ConnectionError) as error:
            idle = f"no server is running in {server.root}"
            raise UserError(_NO_ANSWER if is_running(server) else idle) from error
        except OSError as error:
            raise FileError(
                server.control, None, f"cannot be opened: {os_reason(error)}"
            ) from error
        with suppress(ConnectionError), line.makefile() as replies:
            line.sendall(json.dumps(request).encode() + b"\n")
            for reply in map(json.loads, replies):
                if "error" in reply:
                    raise UserError(reply["error"])
                yield reply["text"]


def await_stop(server: ServerFolder) -> None:
    """Wait for the server to let go of its lock, and for each login, which can outlive it."""
    held = [server.lock, *server.login_locks.glob("*.lock")]
    for _ in range(_TRIES):
        while held and (lock := take_lock(held[-1])):
            lock.close()
            held.pop()
        if not held:
            return
        time.sleep(_PAUSE)
    raise FileError(held[-1], None, "is still held by a process, so it is not safe to upgrade")
