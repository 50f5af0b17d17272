"""The network of the tiny policy: a few convolutions, and a head for each part of an action."""

import itertools
import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional

from gui_gym import ActionType
from gui_gym.agents.policies.interface import Prompt, Screenshot

CELL = 4  # pixels of the thumbnail, for each side of a cell that the pointer can pick
CHOICES = 11  # of a scroll's axis or a duration
END_OF_TEXT = 256

_AREA, _WIDTH, _STATE = 128 * 128, 64, 128
_WORDS, _REMEMBERED, _COUNTED = 4096, 3, 16
_TYPES = len(ActionType)
_HINT, _BARRED = 8.0, -1e4  # added to a type's logit
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")


class Seen(NamedTuple):
    """For each prompt: the features of its screen's places, its state, and its types' logits."""

    places: Tensor
    state: Tensor
    types: Tensor


def thumbnail_size(size: tuple[int, int]) -> tuple[int, int]:
    scale = (_AREA / (size[0] * size[1])) ** 0.5
    return max(round(size[0] * scale / 8), 1) * 8, max(round(size[1] * scale / 8), 1) * 8


def _thumbnail(screenshot: Screenshot) -> Tensor:
    if screenshot.thumbnail is None:
        small = Image.fromarray(screenshot.pixels()).resize(
            thumbnail_size(screenshot.size), Image.Resampling.BOX
        )
        screenshot.thumbnail = torch.from_numpy(np.array(small))
    return screenshot.thumbnail


def _terms(text: str) -> list[int]:
    words = _WORD.findall(text.casefold())
    return [
        zlib.crc32(term.encode()) % _WORDS for term in ("", *words, *map(" ".join, itertools.pairwise(words)))
    ]


def _memory(prompt: Prompt) -> list[int]:
    """The last few types of action, and the step's number."""
    past = [int(step.response.actions[0]["type"]) if step.response.actions else 0 for step in prompt.past()]
    recent = [*past[::-1], *[_TYPES] * _REMEMBERED][:_REMEMBERED]
    slots = [age * (_TYPES + 1) + kind for age, kind in enumerate(recent)]
    return [*slots, _REMEMBERED * (_TYPES + 1) + min(len(past), _COUNTED - 1)]


class TinyNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            *(nn.Conv2d(3, 16, 5, 2, 2), nn.ReLU()),
            *(nn.Conv2d(16, 32, 3, 2, 1), nn.ReLU()),
            *(nn.Conv2d(32, _WIDTH, 3, 2, 1), nn.GroupNorm(1, _WIDTH), nn.ReLU()),
            *(nn.Conv2d(_WIDTH, _WIDTH, 3, 1, 1), nn.GroupNorm(1, _WIDTH), nn.ReLU()),
        )
        self.words = nn.EmbeddingBag(_WORDS, _WIDTH, mode="sum")
        self.memory = nn.EmbeddingBag(_REMEMBERED * (_TYPES + 1) + _COUNTED, _WIDTH, mode="sum")
        self.where = nn.Linear(24, _WIDTH)
        self.steer = nn.Linear(2 * _WIDTH, 2 * _WIDTH)
        self.mix = nn.Conv2d(_WIDTH, _WIDTH, 1)
        self.think = nn.Sequential(nn.Linear(4 * _WIDTH, _STATE), nn.LayerNorm(_STATE), nn.ReLU())
        self.type_head, self.chosen_type = nn.Linear(_STATE, _TYPES), nn.Embedding(_TYPES, _STATE)
        # A query for the point and one for the end, each for the four cells of a place.
        self.queries = nn.Linear(_STATE, 2 * 4 * 2 * _WIDTH)
        self.named = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.choice_head = nn.Linear(_STATE, 3 * CHOICES)
        self.letters, self.speller = nn.Embedding(END_OF_TEXT + 1, 32), nn.GRU(32, _STATE, batch_first=True)
        self.letter_head = nn.Linear(_STATE, END_OF_TEXT + 1)
        for table in (self.words, self.memory, self.chosen_type):
            nn.init.normal_(table.weight, std=0.3)

    def see(self, prompts: Sequence[Prompt]) -> Seen:
        """Their screens have one size."""
        device = self.mix.weight.device
        pixels = torch.stack([_thumbnail(prompt.screenshot) for prompt in prompts]).to(device)
        images = pixels.permute(0, 3, 1, 2) / 64
        plain = self.look(images - images.mean((2, 3), keepdim=True))
        terms = [_terms(prompt.instruction) for prompt in prompts]
        starts = torch.tensor([0, *itertools.accumulate(map(len, terms[:-1]))], device=device)
        lengths = torch.tensor(list(map(len, terms)), device=device)
        asked = self.words(torch.tensor([*itertools.chain(*terms)], device=device), starts)
        asked = 2 * asked / lengths[:, None].sqrt()
        known = torch.cat([asked, self.memory(torch.tensor(list(map(_memory, prompts)), device=device))], 1)
        gain, shift = self.steer(known)[..., None, None].chunk(2, 1)
        steered = functional.relu(self.mix(plain * (1 + gain) + self._positions(plain)) + shift)
        state = self.think(torch.cat([steered.amax((2, 3)), steered.mean((2, 3)), known], 1))
        bias = torch.full((len(prompts), _TYPES), _BARRED)
        for row, prompt in zip(bias, prompts, strict=True):
            row[list(prompt.context.allowed_types)] = 0
            if prompt.hint is not None:  # it cannot read a hint, so it takes one as a prior
                row[prompt.hint] += _HINT
        matched = plain * self.named(asked)[..., None, None]
        return Seen(torch.cat([matched, steered], 1), state, self.type_head(state) + bias.to(device))

    def cells(self, places: Tensor, state: Tensor) -> Tensor:
        """Logits of the point's and the end's cells, row by row."""
        queries = self.queries(state).view(len(state), 8, -1) / 4
        heat = torch.einsum("bqc,bchw->bqhw", queries, places) + places[:, :_WIDTH].sum(1, keepdim=True) / 2
        return functional.pixel_shuffle(heat, 2).flatten(2)

    def _positions(self, features: Tensor) -> Tensor:
        axes = [torch.linspace(0, torch.pi, side, device=features.device) for side in features.shape[2:]]
        angles = torch.stack(torch.meshgrid(*axes, indexing="ij"), -1)[..., None]
        angles = (angles * 2 ** torch.arange(6, device=features.device)).flatten(2)
        waves: Tensor = self.where(torch.cat([angles.sin(), angles.cos()], -1))
        return waves.permute(2, 0, 1)
