import pytest

from gridsight.minesweeper.solver.analysis import load_solver


@pytest.fixture(scope="session", autouse=True)
def compiled_solver(one_kernel_cache):
    """Fills the cache, so that no command that is timed has to."""
    load_solver()
