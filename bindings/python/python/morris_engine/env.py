"""The game as a PettingZoo environment. `pip install "morris-engine[rl]"` brings what it needs."""

from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Game, Rules, Turn

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    hint = f'{error.name} is missing: pip install "morris-engine[rl]"'
    raise ModuleNotFoundError(hint, name=error.name) from error

__all__ = ["MorrisEnv", "env", "raw_env"]

Observation: TypeAlias = dict[str, NDArray[Any]]

AGENTS = {"white": "player_0", "black": "player_1"}
# The planes of an array in the order in which the side that is not to move sees them.
OPPONENTS_PLANES = [1, 0, 3, 2, 4, 5, 6, 8, 7]


def env(
    rules: Rules | str | None = None, *, max_plies: int = 1000, render_mode: str | None = None
) -> AECEnv[str, Any, Any]:
    """A `MorrisEnv` with PettingZoo's usual checks. An illegal action loses the game."""
    raw = MorrisEnv(rules, max_plies=max_plies, render_mode=render_mode)
    checked = wrappers.AssertOutOfBoundsWrapper(wrappers.TerminateIllegalWrapper(raw, -1))
    return wrappers.OrderEnforcingWrapper(checked)


class MorrisEnv(AECEnv[str, Any, Any]):
    """`player_0` is White. An action is one step of a move, so an agent may act several times in
    a row. A win gives 1 and a loss -1. A game is truncated after `max_plies` moves.
    """

    metadata = {  # noqa: RUF012 (PettingZoo reads it from the class)
        "name": "morris_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        max_plies: int = 1000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call, unused-ignore]
        if render_mode not in [None, *self.metadata["render_modes"]]:
            raise ValueError(f"there is no render mode {render_mode!r}: choose ansi or human")
        self.rules, self.max_plies, self.render_mode = Rules(rules), max_plies, render_mode
        self.possible_agents = list(AGENTS.values())
        self.game = Game(self.rules)
        self.turn: Turn = self.game.turn()
        shape, actions = self.turn.to_array().shape, len(self.rules.actions)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, shape, np.uint8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. It has no chance in it, so the seed changes nothing."""
        self.game = Game(self.rules)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._begin_turn()

    def observe(self, agent: str) -> Observation:
        """The board as this agent sees it, and the actions that it may take now."""
        is_mover = agent == AGENTS[self.game.side_to_move]
        planes = self.turn.to_array()
        mask = self.turn.action_mask() & (is_mover and self.game.outcome is None)
        return {
            "observation": planes if is_mover else planes[OPPONENTS_PLANES],
            "action_mask": mask.astype(np.int8),
        }

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the action can be None only once the game is over")
        self.turn.apply(action)
        if self.turn.move:
            self.game.play(self.turn.move)
            self._begin_turn()
            if self.render_mode == "human":
                self.render()

    def _begin_turn(self) -> None:
        outcome = self.game.outcome
        is_too_long = outcome is None and len(self.game.moves) >= self.max_plies
        self.turn = self.game.position.turn()
        self.agent_selection = AGENTS[self.game.side_to_move]
        self.terminations = dict.fromkeys(self.agents, outcome is not None)
        self.truncations = dict.fromkeys(self.agents, is_too_long)
        if outcome and outcome.winner:
            self.rewards = {
                agent: 1.0 if side == outcome.winner else -1.0 for side, agent in AGENTS.items()
            }
            self._accumulate_rewards()

    def render(self) -> str | None:
        diagram = self.game.position.diagram()
        if self.render_mode == "human":
            print(diagram)
        return diagram if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


raw_env = MorrisEnv
