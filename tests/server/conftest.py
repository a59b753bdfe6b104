import pytest

from crawl_py.cli import main
from crawl_py.server import dailies, database
from crawl_py.server.folder import ServerFolder
from tests.server.guest import DAY
from tests.server.host import ROOMY, Host


@pytest.fixture(scope="package")
def shared_host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("host"), *ROOMY, "--output-kib", 16) as host:
        yield host


@pytest.fixture
def host(shared_host, home, monkeypatch):
    """The tests share one server, so each has names of its own."""
    monkeypatch.setenv("CRAWL_PY_HOME", shared_host.environment["CRAWL_PY_HOME"])
    yield shared_host
    shared_host.drop_clients()


@pytest.fixture
def server():
    server = ServerFolder.at_home()
    database.prepare(server)
    return server


@pytest.fixture
def operate(capsys):
    """Runs an operator's command in this process, and gives what it printed."""

    def run(*arguments, status=0):
        assert main(["serve", *map(str, arguments)]) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


@pytest.fixture
def set_day(monkeypatch):
    def to(day):
        class Clock(dailies.datetime):
            @classmethod
            def now(cls, tz=None):
                return cls.fromisoformat(f"{day}T12:00Z")

        monkeypatch.setattr("crawl_py.server.dailies.datetime", Clock)
        monkeypatch.setattr("crawl_py.storage.logfile.datetime", Clock)

    to(DAY)
    return to
