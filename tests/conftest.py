import gc
import os
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)  # At the usual 700, the collector keeps walking all that tests have kept.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests themselves last the whole run.


@pytest.fixture(scope="session")
def unmade_folders(tmp_path_factory):
    """Most tests write nothing, and a `tmp_path` for each of thousands would cost seconds."""
    parent = tmp_path_factory.mktemp("homes")
    return (parent / str(number) for number in count())


@pytest.fixture(autouse=True)
def _own_home(request, unmade_folders, monkeypatch):
    """No test may touch a real player's files."""
    uses_home = not {"home", "tmp_path"}.isdisjoint(request.fixturenames)
    folder = request.getfixturevalue("home") if uses_home else next(unmade_folders)
    monkeypatch.setenv("CRAWL_PY_HOME", str(folder))


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"
