import gc
import os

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


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch a real player's files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CRAWL_PY_HOME", str(folder))
    return folder
