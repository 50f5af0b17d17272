"""The episodes that a recipe keeps from round to round, on disk so that it resumes with them."""

import json
from dataclasses import asdict
from typing import Any

from gui_gym import ActionType, AgentContext
from gui_gym.agents.policies.interface import PolicyStep, Prompt, Response, Role, Screenshot
from gui_gym.agents.training.demonstrations import Balanced
from gui_gym.agents.training.episodes import TrainingEpisode
from gui_gym.agents.training.trainer import Trainer
from gui_gym.trajectories import Run, encode_action
from gui_gym.trajectories import Step as SavedStep


class Kept(Balanced):
    """The episodes that a training has kept, with the very tokens that were sampled.

    Every process reads all that was kept before it resumed.
    """

    def __init__(self, trainer: Trainer) -> None:
        super().__init__(gigabytes=trainer.config.memory)
        self._trainer, self._folder = trainer, trainer.config.out / "kept"
        self._frames = Run.create(self._folder)
        for path in sorted(self._folder.glob("update-*.json")):
            if int(path.stem.split("-")[1]) < trainer.totals["update"]:
                for fields in json.loads(path.read_bytes()):
                    self.add(self._read(fields))

    def extend(self, episodes: list[TrainingEpisode]) -> None:
        trainer = self._trainer
        path = self._folder / f"update-{int(trainer.totals['update']):06}-{trainer.rank}.json"
        path.write_text(json.dumps(list(map(self._written, episodes))))
        for episode in episodes:
            self.add(episode)
        trainer.note(kept=self.episodes)

    def _written(self, episode: TrainingEpisode) -> dict[str, Any]:
        first = episode.steps[0].prompt
        steps = [
            {
                **vars(step.response),
                "actions": list(map(encode_action, step.response.actions)),
                "frame": self._frames.add_frame(step.prompt.screenshot.pixels()),
                "output": step.prompt.output,
                "action_error": notes["action_error"],
            }
            for step, notes in zip(episode.steps, episode.notes, strict=True)
        ]
        known = {"instruction": first.instruction, "context": asdict(first.context)}
        return {"task": episode.task, "seed": episode.seed, **known, "steps": steps}

    def _read(self, fields: dict[str, Any]) -> TrainingEpisode:
        episode, told = TrainingEpisode(fields["task"], fields["seed"]), fields["context"]
        allowed = tuple(map(ActionType, told["allowed_types"]))
        context = AgentContext(**{**told, "size": tuple(told["size"]), "allowed_types": allowed})
        for said in fields["steps"]:
            screenshot, previous = Screenshot(self._frames.frame(said["frame"])), [None, *episode.steps][-1]
            actions = tuple(SavedStep(action=a, frame=said["frame"]).to_action() for a in said["actions"])
            response = Response(tuple(said["tokens"]), tuple(map(Role, said["roles"])), actions, said["text"])
            episode.steps.append(
                PolicyStep(
                    Prompt(context, fields["instruction"], screenshot, said["output"], previous), response
                )
            )
            episode.notes.append({"action_error": said["action_error"]})
        return episode
