"""The installed command on a real pty, seen through pyte."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

from tests.ui.reading import text_on

COMMAND = [str(Path(sys.executable).with_name("crawl-py"))]
PATIENCE = 60


def process_state(pid):
    """The kernel's letter for it, or None if it is gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    except OSError:
        return None


class PtySeat:
    def __init__(self, *arguments, command=COMMAND, environment=None, prepare=lambda: None):
        self.master, self.slave = os.openpty()
        self.modes = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(80, 24)

        def become_the_terminal_s_process():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            prepare()

        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd="/",
            env=os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | (environment or {}),
            start_new_session=True,
            preexec_fn=become_the_terminal_s_process,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    @property
    def text(self):
        return text_on(self.screen)

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def type(self, keys):
        os.write(self.master, keys.encode())
        return self

    def read(self, wait=0.05):
        """All that has come: a pty gives a frame in pieces, and those are not in rows' order."""
        before = len(self.output)
        while select.select([self.master], [], [], wait)[0]:
            data, wait = os.read(self.master, 1 << 16), 0
            self.output += data
            self.stream.feed(data)
            if not data:
                break
        return len(self.output) > before

    def expect(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, self.text)):
            assert time.monotonic() < deadline, f"never saw {pattern!r} in:\n{self.text}"
            self.read()
        return found

    def settle(self):
        """Read until the game is silent and asleep: on a busy machine, silence may be a queue."""
        while self.read(0.3) or process_state(self.process.pid) in ("R", "D"):
            pass
        return self.text

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def status(self):
        """Wait for the process to end."""
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"it never ended:\n{self.text}"
            time.sleep(0.02) if self.master is None else self.read()
        while self.master is not None and self.read(0):
            pass
        return self.process.returncode

    @property
    def is_restored(self):
        """Of each mode of the mouse too, the last word must be to turn it off."""
        last = self.output.rfind
        modes = (b"\x1b[?%d" % number for number in (1000, 1003, 1006, 1049))
        are_off = all(last(mode + b"l") > last(mode + b"h") for mode in modes)
        return are_off and termios.tcgetattr(self.slave) == self.modes
