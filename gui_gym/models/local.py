"""A vision-language model of transformers, in this process."""

import re
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from gui_gym.core.agent import Usage
from gui_gym.core.errors import describe
from gui_gym.core.extras import import_extra
from gui_gym.models.chat import MAX_TOKENS, ModelReply, Sampling, cut_off
from gui_gym.models.connection import PROBE_TOKENS, limit_of
from gui_gym.models.failures import Overflow, RequestRejected, TooLarge
from gui_gym.models.generation import forget_sampling, generation_of
from gui_gym.models.identity import model_identity
from gui_gym.models.loading import limit_pixels, load_vlm
from gui_gym.models.schema import SchemaGuide

# All workers share the weights, and take turns.
_turn = threading.Lock()
_NO_MEMORY = re.compile("out of memory|can't allocate memory|not enough memory")


@lru_cache(maxsize=1)
def _loaded(name: str, identity: str, max_pixels: int | None) -> tuple[Any, Any]:
    """A model that all workers share. With `identity`, a folder that was trained further is loaded again."""
    torch = import_extra("torch", "hf")
    device = torch.accelerator.current_accelerator(check_available=True)
    processor, model = load_vlm(name, "auto" if device else torch.float32)
    forget_sampling(model)
    if max_pixels:
        limit_pixels(processor, max_pixels)
    return processor, model.to(device or "cpu").eval()


class LocalModel:
    images = "pil"

    def __init__(self, name: str, sampling: Sampling, max_pixels: int | None = None) -> None:
        with _turn:
            self._processor, self._model = _loaded(name, model_identity(name), max_pixels)
        self.usage, self.sampling = Usage(), sampling

    def reply(self, messages: Sequence[dict[str, Any]], schema: dict[str, Any] | None = None) -> ModelReply:
        return self._guarded(messages, schema, limit_of(self.sampling))

    def probe(self, messages: Sequence[dict[str, Any]]) -> None:
        self._guarded(messages, None, PROBE_TOKENS)

    def close(self) -> None:
        """Other workers may still use the weights."""

    def _guarded(
        self, messages: Sequence[dict[str, Any]], schema: dict[str, Any] | None, limit: int | None
    ) -> ModelReply:
        """Its errors are raised outside their handlers, so that no traceback holds on to the tensors."""
        with _turn:
            try:
                return self._generate(messages, schema, limit)
            except (RuntimeError, MemoryError) as error:
                if isinstance(error, RuntimeError) and not _NO_MEMORY.search(str(error)):
                    raise
                failure: RequestRejected = TooLarge("The model ran out of memory.")
            except (ValueError, TypeError, IndexError, StopIteration) as error:
                # As when a text spells the token of an image.
                failure = RequestRejected(f"The model cannot take this chat. {describe(error)}")
        raise failure

    def _generate(
        self, messages: Sequence[dict[str, Any]], schema: dict[str, Any] | None, limit: int | None
    ) -> ModelReply:
        processor, model, sampling = self._processor, self._model, self.sampling
        inputs = processor.apply_chat_template(
            list(messages),
            add_generation_prompt=True,
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
            **sampling.get("chat_template_kwargs", {}),
        )
        length = inputs["input_ids"].shape[1]
        positions = getattr(model.config.get_text_config(), "max_position_embeddings", None)
        if positions and length >= positions:
            raise Overflow(f"The prompt has {length:,} tokens, and the model has {positions:,} positions.")
        room = min(filter(None, (limit, positions and positions - length)), default=MAX_TOKENS)
        settings = generation_of(sampling, length, processor.tokenizer)
        settings["logits_processor"] += [SchemaGuide(processor.tokenizer, model, schema)] if schema else []
        output = model.generate(**inputs.to(model.device, model.dtype), **settings, max_new_tokens=room)
        self.usage.add(length, len(written := output[0, length:]))
        text = processor.decode(written, skip_special_tokens=sampling.get("skip_special_tokens", True))
        text = text.removesuffix(processor.tokenizer.eos_token or "").strip()
        return ModelReply(text, False) if len(written) < room else cut_off(text, length, room, limit)
