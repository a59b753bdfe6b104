"""A worker process: it takes logins from the gateway, and runs them until the last has left."""

import os
import socket
from contextlib import ExitStack, suppress
from functools import partial

from crawl_py.core.errors import UserError
from crawl_py.core.memory import collect_garbage_less_often
from crawl_py.server import messages as m
from crawl_py.server.accounts import Accounts
from crawl_py.server.folder import OPTIONS, ServerFolder
from crawl_py.server.passing_sockets import receive_socket
from crawl_py.server.rename_delete import hold_folder
from crawl_py.server.worker.gateway_link import GatewayLink, StopLogin
from crawl_py.server.worker.login_loop import LoginLoop
from crawl_py.server.worker.time_sharing import Task, TimeSharing
from crawl_py.storage.files import writing

_NO_ACCOUNT = b"The operator has renamed or deleted your account.\r\n"
_NO_FILES = b"The server cannot write its files. Try again later.\r\n"


def run_worker(control: socket.socket, server: ServerFolder, content: tuple[str, ...]) -> None:
    collect_garbage_less_often()
    sharing = TimeSharing()

    def take_logins(task: Task) -> None:
        while task.wait(None) and (line := receive_socket(control)):
            sharing.start(partial(_run_login, server, content), line)

    sharing.start(take_logins, control)
    sharing.run()


def _run_login(server: ServerFolder, content: tuple[str, ...], task: Task) -> None:
    gateway = GatewayLink(task)
    with suppress(StopLogin), ExitStack() as held:
        try:
            welcome = gateway.expect(m.Welcome)
            gateway.send(m.Note(f"is in process {os.getpid()}"))
            held.enter_context(hold_folder(server, welcome.name))
            if not Accounts(server).find(welcome.name):
                gateway.send(m.Control(_NO_ACCOUNT, is_last=True))
                return
            folder = server.folder_of(welcome.name)
            with writing(folder / OPTIONS):
                task.change_folder(folder)
        except UserError as error:
            gateway.send(m.Note(f"cannot start: {error}"))
            gateway.send(m.Control(_NO_FILES, is_last=True))
            return
        LoginLoop(server, gateway, welcome, content).run()
