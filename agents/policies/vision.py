"""A frozen vision tower's view of screenshots, worked out once for each."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from PIL import Image
from torch import Tensor

from gui_gym.agents.policies.interface import Screenshot

MAX_BYTES = 2 * 2**30

_TEXT_INPUTS = ("input_ids", "attention_mask", "mm_token_type_ids")


@dataclass(frozen=True)
class Picture:
    """An encoded screenshot.

    `tokens` stand for it in a prompt. `features` has what is embedded, then what deeper layers add.
    """

    tokens: list[int]
    features: Tensor
    grid: Tensor | None


class Vision:
    """Encodes screenshots, and keeps those that were used last in the CPU's memory."""

    def __init__(self, processor: Any, model: Any) -> None:
        self._processor, self._model = processor, model
        self._pictures: OrderedDict[object, Picture] = OrderedDict()
        self._bytes = 0
        self._output_class: Any = None

    def picture(self, screenshot: Screenshot, size: tuple[int, int]) -> Picture:
        if (key := (screenshot.key, size)) not in self._pictures:
            image = Image.fromarray(screenshot.pixels()).resize(size, Image.Resampling.BICUBIC)
            self._pictures[key] = self._encode(image)
            self._bytes += self._pictures[key].features.nbytes
        self._pictures.move_to_end(key)
        while self._bytes > MAX_BYTES and len(self._pictures) > 1:
            self._bytes -= self._pictures.popitem(last=False)[1].features.nbytes
        return self._pictures[key]

    def inputs(self, pictures: Sequence[Picture], ids: Tensor) -> dict[str, Any]:
        """What the model takes in place of pixels."""
        on_device = [picture.features.to(ids.device) for picture in pictures]
        embedded, *deeper = zip(*on_device, strict=True)
        encoded = self._output_class(
            pooler_output=embedded, **({"deepstack_features": deeper} if deeper else {})
        )
        inputs: dict[str, Any] = {"mm_encoder_outputs": {"image": encoded}}
        if grids := [picture.grid for picture in pictures if picture.grid is not None]:
            inputs["image_grid_thw"] = torch.cat(grids).to(ids.device)
            inputs["mm_token_type_ids"] = (ids == self._processor.image_token_id).int()
        return inputs

    @torch.no_grad()
    def _encode(self, image: Image.Image) -> Picture:
        processor = self._processor
        made = processor(
            text=processor.image_token, images=[image], add_special_tokens=False, return_tensors="pt"
        )
        pixels = {
            name: value.to(self._model.device) for name, value in made.items() if name not in _TEXT_INPUTS
        }
        output = self._model.get_image_features(**pixels, return_dict=True)
        self._output_class = type(output)
        layers = [output.pooler_output, *(output.get("deepstack_features") or ())]
        features = torch.stack([layer[0] for layer in layers]).cpu()
        return Picture(made["input_ids"][0].tolist(), features, made.get("image_grid_thw"))
