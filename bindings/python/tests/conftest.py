import signal

import pytest
from morris_engine import Tables, solve

# A shell starts a background job with Ctrl-C ignored, and the tests that send it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def tables(tmp_path_factory: pytest.TempPathFactory) -> Tables:
    """Three men against three."""
    return solve(tmp_path_factory.mktemp("tables"), max_men=3)
