import pytest

from morris_engine import Tables, solve


@pytest.fixture(scope="session")
def tables(tmp_path_factory: pytest.TempPathFactory) -> Tables:
    """Three men against three."""
    return solve(tmp_path_factory.mktemp("tables"), max_men=3)
