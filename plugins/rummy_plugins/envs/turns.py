"""The PettingZoo environment, on a session."""

from typing import Any

import numpy as np
from gymnasium import error, logger, spaces
from pettingzoo import AECEnv

import rummy
from rummy import HIDDEN, Game, HandEnded, SetupError, Voice, Zone
from rummy_plugins.envs.choosing import Choosing
from rummy_plugins.envs.episodes import is_a_whole_game
from rummy_plugins.envs.policy import coding_for

_RENDER_MODES = ["ansi", "human"]
_NO_CHOICE = Choosing({})


class RummyEnv(AECEnv[str, Any, Any]):
    """Agents in every seat of a session. Forced moves are made for them."""

    def __init__(
        self, game: Game[Any, Any], episode: str, render_mode: str | None, version: int = 1
    ) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise SetupError.unknown("render mode", str(render_mode), _RENDER_MODES)
        self._game = game
        self._coding = coding_for(game, version)
        self._is_a_whole_game = is_a_whole_game(episode)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"rummy_{game.name}_v{self._coding.version}",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{index}" for index in range(game.rules.seats)]
        count = self._coding.action_count
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._coding.observation_space(),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A dict of an `observation` and an `action_mask`, alike for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The coding's actions, of which the mask says which are legal now."""
        return self.action_spaces[agent]

    @property
    def record(self) -> "rummy.Record":
        """The episode's log so far. It holds every card."""
        if not hasattr(self, "_session"):
            raise error.ResetNeeded("call reset first")
        return self._session.record

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new game and go to its first choice. A `seed` fixes it and those after it."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.agents = self.possible_agents[:]
        self._choosing = _NO_CHOICE
        # A hand that is over before anyone has a choice is no episode.
        while self._choosing is _NO_CHOICE:
            self._start()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)

    def _start(self) -> None:
        rules = self._game.rules
        self._session = rummy.start(
            self._game.reference,
            [f"human:{agent}" for agent in self.agents],
            variants=[variant.name for variant in rules.variants],
            rules=rules.in_force(),
            seed=int(self._random.integers(2**63)),
            paced=True,
        )
        self._go_to_a_choice()

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. If it settles a move, play on to the next choice."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if (move := self._choosing.say(action)) is None:
            self._update_infos()
            return
        self._session.play(self._seat(agent), move)
        self._go_to_a_choice()
        if self._choosing is _NO_CHOICE:
            self._end_episode()
        if self.render_mode == "human":
            self.render()

    def _go_to_a_choice(self) -> None:
        """Play on until an agent has several moves, or the episode is over."""
        session = self._session
        self._choosing = _NO_CHOICE
        while self._choosing is _NO_CHOICE and not session.finished:
            if session.advance():
                continue
            if session.turn is None:
                if not self._is_a_whole_game:
                    break
                session.ready(*session.awaited)
                continue
            moves = session.moves(session.turn)
            if len(moves) == 1:
                session.play(session.turn, moves[0])
            else:
                self._choosing = Choosing(self._coding.spellings(moves))
                self.agent_selection = self.possible_agents[session.turn - 1]
        self._update_infos()

    def _update_infos(self) -> None:
        self.infos = {agent: {"moves": self._choosing_of(agent).moves} for agent in self.agents}

    def _end_episode(self) -> None:
        session = self._session
        results = [event for event in session.events(1) if isinstance(event, HandEnded)]
        is_cut_short = self._is_a_whole_game and not session.winners
        for seat, agent in enumerate(self.agents, 1):
            if not self._is_a_whole_game:
                self.rewards[agent] = float(self._game.lead(results[-1], seat))
            elif session.winners:
                self.rewards[agent] = 1.0 if seat in session.winners else -1.0
            self.terminations[agent] = not is_cut_short
            self.truncations[agent] = is_cut_short
        self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent's seat knows, with a mask that is all 0 unless it is choosing."""
        session = self._session
        seat = self._seat(agent)
        choosing = self._choosing_of(agent)
        observation = self._coding.observe(seat, session.view(seat), session.events(seat), choosing)
        return {"observation": observation, "action_mask": self._coding.mask(choosing)}

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        if self.render_mode is None:
            logger.warn("There is nothing to render, as the environment has no render_mode.")
            return None
        seat = self._seat(self.agent_selection)
        voice = self._session.voice
        table = self._session.table(seat)
        zones = [f"{zone.label}: {_shown(zone, voice)}" for zone in table.zones]
        text = "\n".join(filter(None, [voice.name(seat), *table.facts, *zones, table.prompt]))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """An episode holds nothing that needs closing."""

    def _seat(self, agent: str) -> int:
        return self.possible_agents.index(agent) + 1

    def _choosing_of(self, agent: str) -> Choosing:
        is_choosing = self._choosing is not _NO_CHOICE and agent == self.agent_selection
        return self._choosing if is_choosing else _NO_CHOICE


def _shown(zone: Zone, voice: Voice) -> str:
    if set(zone.cards) == {HIDDEN}:
        return f"{len(zone.cards)} face down"
    if zone.kind == "pile":
        return voice.cards(zone.cards[-1:])
    return voice.melds(group.cards for group in zone.groups)
