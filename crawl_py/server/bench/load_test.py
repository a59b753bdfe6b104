"""One run: a fresh server in a temporary home, players on it, then connections that come and go."""

import asyncio
import gc
import math
import os
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

import asyncssh

from crawl_py.core.errors import UserError
from crawl_py.core.records import frozen
from crawl_py.server.bench.player import LOOPBACK, Player
from crawl_py.server.folder import MAIN, ServerFolder
from crawl_py.server.serving import allow_connections
from crawl_py.storage.logfile import finished_games, replay_paths
from crawl_py.storage.replays import read_replay
from crawl_py.tools import processes
from crawl_py.tools.bench.figures import Figure

_Result = TypeVar("_Result")

_AT_ONCE = 4
_SPARE_CONNECTIONS = 50
_PROBE_SECONDS = 2
_READINGS = 5
_IDLE_PROCESSES = 2  # The gateway and the fork server.
_MOST_CPU_MS, _MOST_P99_MS, _MOST_MIB = 1.1, 25, 12


@frozen
class Plan:
    players: int
    workers: int
    seconds: int
    explore_percent: int
    churn: int
    time_limit: int


@frozen
class _Server:
    folder: ServerFolder
    pid: int
    port: int
    client: asyncssh.SSHClientConnectionOptions

    def join(self, name: str) -> Awaitable[Player]:
        return Player(name).connect(self.port, self.client)

    async def emptied(self) -> None:
        while len(processes.family(self.pid)) > _IDLE_PROCESSES:
            await asyncio.sleep(0.05)

    def cpu_seconds(self) -> tuple[float, float, float]:
        """Of all its processes, of the gateway alone, and of the benchmark's own clients."""
        gateway = processes.own_cpu_seconds(self.pid)
        return processes.cpu_seconds(self.pid), gateway, time.process_time()


def run_load_test(plan: Plan) -> list[Figure]:
    """Prints what it sees as it goes, and returns the figures that have targets."""
    if not Path("/proc/self/smaps_rollup").exists():
        raise UserError("the benchmark reads memory from /proc, and so needs Linux")
    allow_connections(plan.players + _SPARE_CONNECTIONS, plan.workers)
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} at the start")
    with tempfile.TemporaryDirectory(prefix="crawl-py-bench-") as home:
        try:
            return asyncio.run(_run(plan, home))
        except TimeoutError as error:
            raise UserError(f"the run was stopped after {plan.time_limit} seconds") from error
        except (OSError, asyncssh.Error) as error:
            raise UserError(f"the run failed: {error}") from error


async def _run(plan: Plan, home: str) -> list[Figure]:
    async with _serving(home, plan) as server, asyncio.timeout(plan.time_limit):
        figures = await _load(server, plan) if plan.players else []
        if plan.churn:
            await _churn(server, plan.churn)
    return figures


@asynccontextmanager
async def _serving(home: str, plan: Plan) -> AsyncIterator[_Server]:
    room = str(plan.players + _SPARE_CONNECTIONS)
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "crawl_py", "serve", "--host", LOOPBACK, "--port", "0"),
        *("--max-connections", room, "--max-per-address", room, "--max-registrations", "1000000"),
        *("--max-workers", str(plan.workers)),
        env=os.environ | {"CRAWL_PY_HOME": home},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        assert process.stdout
        found = re.search(rb"-p (\d+)", await process.stdout.readline())
        if not found:
            raise UserError("the server did not start. Run `crawl-py serve` to see why")
        folder = ServerFolder(Path(home) / "server")
        client = asyncssh.SSHClientConnectionOptions(
            config=None,
            client_keys=[asyncssh.generate_private_key("ssh-ed25519")],
            known_hosts=([asyncssh.read_private_key(folder.host_key).convert_to_public()], [], []),
            agent_path=None,
            gss_host=None,
            x509_trusted_certs=None,
        )
        yield _Server(folder, process.pid, int(found[1]), client)
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def _a_few_at_once(
    work: Callable[[int], Awaitable[_Result]], numbers: Iterable[int]
) -> list[_Result]:
    turns = asyncio.Semaphore(_AT_ONCE)

    async def in_turn(number: int) -> _Result:
        async with turns:
            return await work(number)

    return await asyncio.gather(*map(in_turn, numbers))


async def _load(server: _Server, plan: Plan) -> list[Figure]:
    async def arrive(number: int) -> Player:
        player = await server.join(f"Player{number}")
        await player.start_game(server.folder)
        return player

    empty = processes.mebibytes(server.pid)
    players = await _a_few_at_once(arrive, range(plan.players))
    gc.freeze()  # A long collection in the clients would be timed as the server's delay.
    # Newcomers share the players' workers, so the CPU is measured in a round without them.
    before = server.cpu_seconds()
    alone = await _play(players, plan)
    after = server.cpu_seconds()
    joined, (starts, resumes) = await asyncio.gather(
        _play(players, plan), _probe(server, plan.seconds)
    )
    full, load = processes.mebibytes(server.pid), os.getloadavg()[0]
    await _a_few_at_once(lambda number: players[number].hang_up(), range(plan.players))
    await server.emptied()
    homes = [server.folder.folder_of(player.name) / MAIN for player in players]
    ended = sum(len(finished_games(home)) for home in homes)
    keys = len(alone) + len(joined)
    print(f"{plan.players} players for twice {plan.seconds} s, load average {load:.1f} at the end")
    print(f"  {keys} keys gave {sum(map(_commands, homes))} commands; {ended} games ended")
    print(f"  key to frame:        {_spread(alone)}")
    print(f"  with newcomers:      {_spread(joined)}")
    print(f"  new game to map:     {_spread(starts)}")
    print(f"  saved game to map:   {_spread(resumes)}")
    print(f"  PSS: {empty:.0f} MiB empty, {full:.0f} MiB full")
    whole, gateway, clients = (
        1000 * (b - a) / len(alone) for a, b in zip(before, after, strict=True)
    )
    shares = f"The gateway has {gateway:.2f} ms of it. The clients took {clients:.2f} ms besides."
    p99 = max(_percentile_ms(waits, 99) for waits in (alone, joined))
    return [
        Figure("The server's CPU for a key", whole, "ms", _MOST_CPU_MS, note=shares),
        Figure("Key to frame, p99", p99, "ms", _MOST_P99_MS),
        Figure("Memory (PSS) for a player", (full - empty) / plan.players, "MiB", _MOST_MIB),
    ]


async def _play(players: Sequence[Player], plan: Plan) -> list[float]:
    """The seconds from each key to its frame."""
    played = await asyncio.gather(*(p.play(plan.seconds, plan.explore_percent) for p in players))
    return [wait for one in played for wait in one]


async def _probe(server: _Server, seconds: int) -> tuple[list[float], list[float]]:
    """Newcomers who start a game, save it and resume it, while the others play."""
    starts: list[float] = []
    resumes: list[float] = []
    began = time.monotonic()
    while not starts or time.monotonic() - began < seconds:
        player = await server.join(f"Newcomer{len(starts)}")
        starts.append(await player.start_game(server.folder))
        resumes.append(await player.save_and_resume())
        await player.hang_up()
        await asyncio.sleep(began + min(seconds, len(starts) * _PROBE_SECONDS) - time.monotonic())
    return starts, resumes


async def _churn(server: _Server, count: int) -> None:
    async def come_and_go(number: int) -> None:
        await (await server.join(f"Visitor{number % 20}")).hang_up()

    print(f"{count} logins that reach the lobby and drop the line")
    marks = sorted({count * step // _READINGS for step in range(_READINGS + 1)})
    for done, upto in zip([0, *marks], marks, strict=False):
        await _a_few_at_once(come_and_go, range(done, upto))
        await server.emptied()
        files = await _open_files(server.pid)
        print(f"  after {upto:>5}: {processes.mebibytes(server.pid):.1f} MiB, {files} open files")


async def _open_files(pid: int) -> int:
    """The least of several counts: a leak shows in all, and a line still closing does not."""
    counts = []
    for _ in range(10):
        await asyncio.sleep(0.05)
        counts.append(len(list(Path(f"/proc/{pid}/fd").iterdir())))
    return min(counts)


def _commands(home: Path) -> int:
    return sum(read_replay(path).commands for path in replay_paths(home))


def _percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return 1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1]


def _spread(seconds: Sequence[float]) -> str:
    p50, p99, worst = (_percentile_ms(seconds, percent) for percent in (50, 99, 100))
    return f"p50 {p50:.1f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms, of {len(seconds)}"
