"""A vision-language model of transformers, in this process."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from gui_gym.client.chat import Reply
from gui_gym.client.identity import model_identity
from gui_gym.client.loading import limit_pixels, load_vlm
from gui_gym.client.schema import SchemaGuide
from gui_gym.core.agent import Usage
from gui_gym.core.errors import EndpointError
from gui_gym.core.extras import import_extra

# All workers share the weights, and take turns.
_turn = threading.Lock()


@lru_cache(maxsize=1)
def _loaded(name: str, identity: str, max_pixels: int | None) -> tuple[Any, Any]:
    """With `identity`, a folder that was trained further is loaded again."""
    torch = import_extra("torch", "hf")
    device = torch.accelerator.current_accelerator(check_available=True)
    processor, model = load_vlm(name, "auto" if device else torch.float32)
    if max_pixels:
        limit_pixels(processor, max_pixels)
    return processor, model.to(device or "cpu").eval()


class LocalModel:
    images = "pil"

    def __init__(self, name: str, max_tokens: int, temperature: float, max_pixels: int | None = None) -> None:
        with _turn:
            self._processor, self._model = _loaded(name, model_identity(name), max_pixels)
        sampling = {"do_sample": True, "temperature": temperature} if temperature else {"do_sample": False}
        self._settings = {"max_new_tokens": max_tokens, **sampling}
        self.usage = Usage()

    def reply(self, messages: Sequence[dict[str, Any]], schema: dict[str, Any] | None = None) -> Reply:
        processor, model = self._processor, self._model
        with _turn:
            inputs = processor.apply_chat_template(
                list(messages),
                add_generation_prompt=True,
                tokenize=True,
                return_dict=True,
                return_tensors="pt",
            )
            guides = [SchemaGuide(processor.tokenizer, model, schema)] if schema else None
            try:
                output = model.generate(
                    **inputs.to(model.device, model.dtype), **self._settings, logits_processor=guides
                )
            except import_extra("torch", "hf").OutOfMemoryError:
                raise EndpointError("The model ran out of memory.") from None
            written = output[0, (length := inputs["input_ids"].shape[1]) :]
            self.usage.add(length, len(written))
            text = processor.decode(written, skip_special_tokens=True)
            return Reply(text.strip(), len(written) >= self._settings["max_new_tokens"])

    def close(self) -> None:
        """Other workers may still use the weights."""
