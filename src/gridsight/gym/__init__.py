"""Importing this registers both games with Gymnasium. docs/research.md describes them."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        'gridsight.gym needs Gymnasium; install the extra: pip install "gridsight[gym]", '
        'or pip install ".[gym]" in a copy of the repository',
        name=error.name,
    ) from None

__all__: list[str] = []

gymnasium.register(
    "gridsight/Minesweeper-v0",
    entry_point="gridsight.gym.minesweeper:MinesweeperEnv",
    vector_entry_point="gridsight.gym.minesweeper:MinesweeperVectorEnv",
)
gymnasium.register(
    "gridsight/Match3-v0",
    entry_point="gridsight.gym.match3:Match3Env",
    vector_entry_point="gridsight.gym.match3:Match3VectorEnv",
)
