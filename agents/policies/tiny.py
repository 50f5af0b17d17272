"""A small convolutional policy with a pointer head. It learns in seconds on a CPU, and cannot read much.

Its tokens are the type, then a cell for each point, a choice for each number, and the bytes of any text.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from gui_gym import ActionType, FormatError, UsageError, actions
from gui_gym.agents.policies.interface import (
    Action,
    Defaults,
    Policy,
    PolicyStep,
    Prompt,
    Response,
    Role,
    Scores,
    token_scores,
)
from gui_gym.agents.policies.tiny_network import CELL, CHOICES, END_OF_TEXT, TinyNetwork, thumbnail_size
from gui_gym.trajectories import encode_action

WEIGHTS = "model.safetensors"
MAX_BYTES = 64

_NOTCHES = (-20, -10, -5, -3, -1, 0, 1, 3, 5, 10, 20)
_SECONDS = tuple(half / 2 for half in range(CHOICES))
_NUMBERS = {"dx": _NOTCHES, "dy": _NOTCHES, "duration": _SECONDS}


def _parts_of(kind: ActionType) -> tuple[str, ...]:
    """Any text comes last. A drag's pace, and the reason for giving up, are left out."""
    read = set(encode_action({**actions.wait(), "type": kind}))
    read -= {"duration"} if "end" in read else {"text"} if kind is ActionType.FAIL else set()
    read |= {"dx", "dy"} if "scroll" in read else set()
    return tuple(name for name in ("point", "end", *_NUMBERS, "text") if name in read)


_PARTS = {kind: _parts_of(kind) for kind in ActionType}


class TinyPolicy(Policy):
    defaults = Defaults(
        supervised_rate=3e-3, reinforced_rate=5e-4, steps_per_batch=32, steps_per_pass=512, groups=16
    )

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self.network, self.settings = TinyNetwork(), {"kind": "tiny"}
        if folder:
            try:
                self.network.load_state_dict(load_file(folder / WEIGHTS))
            except (RuntimeError, FileNotFoundError) as error:
                raise UsageError(f"{folder} does not hold the weights of tiny: {error!s:.300}") from None

    @torch.no_grad()
    def sample(self, prompts: Sequence[Prompt], temperature: float = 1.0) -> list[Response]:
        def draw(logits: Tensor) -> Tensor:
            noise = -torch.empty_like(logits).exponential_().clamp(min=1e-20).log()
            return (logits + temperature * noise).argmax(-1)

        responses: dict[int, Response] = {}
        for rows, places, state, type_logits in self._by_size(prompts):
            kinds = draw(type_logits)
            state, heads = self._heads(places, state, kinds)
            drawn = {name: draw(logits).tolist() for name, logits in heads.items()}
            parts = [_PARTS[kind] for kind in kinds.tolist()]
            texts: list[list[int]] = [[] for _ in rows]
            letters, hidden = torch.full_like(kinds, END_OF_TEXT), state[None]
            writing = {index for index, own in enumerate(parts) if "text" in own}
            while writing:
                spelled, hidden = self.network.speller(self.network.letters(letters)[:, None], hidden)
                letters = draw(self.network.letter_head(spelled[:, 0]))
                for index, letter in enumerate(letters.tolist()):
                    texts[index] += [letter] * (index in writing)
                writing = {n for n in writing if texts[n][-1] != END_OF_TEXT and len(texts[n]) <= MAX_BYTES}
            for index, row in enumerate(rows):
                numbers = [drawn[name][index] for name in parts[index] if name != "text"]
                responses[row] = _response(prompts[row], [int(kinds[index]), *numbers, *texts[index]])
        return [responses[row] for row in range(len(prompts))]

    def score(self, steps: Sequence[PolicyStep]) -> Scores:
        lengths = torch.tensor([len(step.response.tokens) for step in steps], device=self.device)
        scores = torch.zeros(len(steps), int(lengths.max()), 2, device=self.device)
        for rows, places, state, type_logits in self._by_size([step.prompt for step in steps]):
            tokens = [steps[row].response.tokens for row in rows]
            kinds = self._tensor([own[0] for own in tokens])
            scores[rows, 0] = token_scores(type_logits, kinds)
            state, heads = self._heads(places, state, kinds)
            uses: dict[str, list[tuple[int, int]]] = defaultdict(list)
            for index, own in enumerate(tokens):
                for column, name in enumerate(_PARTS[ActionType(own[0])], 1):
                    uses[name].append((index, column))
            if spelled := uses.pop("text", None):
                texts = [tokens[index][column:] for index, column in spelled]
                letters = self._score_texts(texts, state[[index for index, _ in spelled]])
                for (index, column), text, own_scores in zip(spelled, texts, letters, strict=True):
                    scores[rows[index], column : column + len(text)] = own_scores[: len(text)]
            for name, used in uses.items():
                indices, columns = map(list, zip(*used, strict=True))
                chosen = self._tensor([tokens[index][column] for index, column in used])
                scores[[rows[n] for n in indices], columns] = token_scores(heads[name][indices], chosen)
        mask = torch.arange(scores.shape[1], device=self.device) < lengths[:, None]
        return Scores(scores[..., 0], scores[..., 1], mask.float())

    def write(self, prompt: Prompt, action: Action, thought: str = "") -> Response:
        kind, given = ActionType(int(action["type"])), encode_action(action)
        given["dx"], given["dy"] = given.get("scroll", (0, 0))
        (columns, rows), tokens = _grid(prompt), [int(kind)]
        for name in _PARTS[kind]:
            if name in _NUMBERS:
                tokens.append(int(np.abs(np.subtract(_NUMBERS[name], given[name])).argmin()))
            elif name != "text":
                x, y = given[name]
                tokens.append(min(int(y * rows), rows - 1) * columns + min(int(x * columns), columns - 1))
            elif len(text := given[name].encode()) > MAX_BYTES:
                raise FormatError(f"tiny writes at most {MAX_BYTES} bytes of text.")
            else:
                tokens += [*text, END_OF_TEXT]
        return _response(prompt, tokens)

    def vocabulary(self) -> object:
        return "tiny"

    def save_weights(self, folder: Path) -> None:
        save_file({name: w.contiguous() for name, w in self.network.state_dict().items()}, folder / WEIGHTS)

    def _by_size(self, prompts: Sequence[Prompt]) -> Iterator[tuple[list[int], Tensor, Tensor, Tensor]]:
        """The rows of each size of screen, and what is seen in them. A prompt that repeats is seen once."""
        sizes: dict[tuple[int, int], list[int]] = defaultdict(list)
        for row, prompt in enumerate(prompts):
            sizes[_grid(prompt)].append(row)
        for rows in sizes.values():
            distinct: dict[object, tuple[int, Prompt]] = {}
            order = []
            for prompt in (prompts[row] for row in rows):
                told = prompt.instruction, prompt.previous, prompt.hint, prompt.context.allowed_types
                order.append(distinct.setdefault((prompt.screenshot.key, told), (len(distinct), prompt))[0])
            places, state, types = self.network.see([prompt for _, prompt in distinct.values()])
            if len(distinct) < len(rows):
                places, state, types = places[order], state[order], types[order]
            yield rows, places, state, types

    def _heads(self, places: Tensor, state: Tensor, kinds: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
        state = state + self.network.chosen_type(kinds)
        numbers = self.network.choice_head(state).view(len(state), len(_NUMBERS), CHOICES)
        logits = (*self.network.cells(places, state).unbind(1), *numbers.unbind(1))
        return state, dict(zip(("point", "end", *_NUMBERS), logits, strict=True))

    def _score_texts(self, texts: list[tuple[int, ...]], state: Tensor) -> Tensor:
        longest = max(map(len, texts))
        letters = self._tensor([[END_OF_TEXT, *text, *[0] * (longest - len(text))] for text in texts])
        spelled, _ = self.network.speller(self.network.letters(letters[:, :-1]), state[None])
        return token_scores(self.network.letter_head(spelled), letters[:, 1:])

    def _tensor(self, values: list[Any]) -> Tensor:
        return torch.tensor(values, device=self.device)


def _grid(prompt: Prompt) -> tuple[int, int]:
    width, height = thumbnail_size(prompt.screenshot.size)
    return width // CELL, height // CELL


def _response(prompt: Prompt, tokens: list[int]) -> Response:
    kind, (columns, rows) = ActionType(tokens[0]), _grid(prompt)
    action: Action = {**actions.wait(), "type": np.int64(kind)}
    for column, name in enumerate(_PARTS[kind], 1):
        token = tokens[column]
        if name == "text":
            action[name] = bytes(t for t in tokens[column:] if t != END_OF_TEXT).decode(errors="replace")
        elif name in _NUMBERS:
            action["duration" if name == "duration" else "scroll"][int(name == "dy")] = _NUMBERS[name][token]
        else:
            action[name][:] = (token % columns + 0.5) / columns, (token // columns + 0.5) / rows
    return Response(tuple(tokens), (Role.TYPE, *[Role.ARGUMENT] * (len(tokens) - 1)), (action,))
