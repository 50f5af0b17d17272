"""A vision-language model of transformers, with its vision frozen. LoRA or all the rest is trained."""

import itertools
import re
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from torch import Tensor

from gui_gym import SetupError, UsageError
from gui_gym.agents.policies.chat import Chat, Encoded
from gui_gym.agents.policies.interface import (
    Action,
    Defaults,
    Policy,
    PolicyStep,
    Prompt,
    Response,
    Scores,
    Windows,
    padded,
    token_scores,
)
from gui_gym.agents.policies.vision import Vision
from gui_gym.models.loading import limit_pixels, load_vlm

FAMILIES = ("qwen2_vl", "qwen2_5_vl", "qwen3_vl", "qwen3_vl_moe", "idefics3", "smolvlm")

_VISION = re.compile(r"\b(?:visual|vision_model|connector)\b")
_SAMPLED_AT_ONCE, _BARRED = 32, -1e4
_VIDEO_SETTINGS = "video_preprocessor_config.json"


@dataclass(frozen=True)
class VlmSettings:
    """How a model is prompted. A checkpoint keeps these, so that it is evaluated as it was trained."""

    dialect: str | None = None
    template: str | None = None
    window: int = 5
    overlap: int = 1
    max_pixels: int | None = None
    max_tokens: int = 256


class VlmPolicy(Policy):
    """A vision-language model as a policy.

    A `lora_rank` of 0 trains all of the language model, and None nothing.
    """

    def __init__(self, name: str, settings: VlmSettings, lora_rank: int | None, device: torch.device) -> None:
        super().__init__()
        if not 0 <= settings.overlap < max(settings.window, 2):
            raise UsageError(f"Windows of {settings.window} steps cannot overlap by {settings.overlap}.")
        self._is_half = computes_in_half(device)
        # Weights that are trained stay in 32 bits, in which a small step is not rounded away. So do those
        # that were stored so, as a checkpoint's are.
        self.processor, model = load_vlm(name, "auto" if self._is_half and lora_rank != 0 else torch.float32)
        for layer in _language_layers(model).values():
            if self._is_half and layer.weight.dtype != torch.bfloat16:
                layer.register_forward_hook(_with_lost_bits)
        if (family := model.config.model_type) not in FAMILIES:
            raise SetupError(f"{name!r} is a {family} model. These can be trained: {', '.join(FAMILIES)}.")
        self.dialect = settings.dialect or ("qwen3-vl" if family.startswith("qwen3") else "native")
        self.settings = {"kind": "vlm", **asdict(settings), "dialect": self.dialect}
        self.windows = Windows(settings.window, min(settings.overlap, settings.window - 1))
        rate = 1e-6 if lora_rank == 0 else 1e-4
        self.defaults = Defaults(rate, rate, 32 if device.type == "cuda" else 8, steps_per_pass=8, groups=4)
        self.model, self._source, self._max_tokens = _tunable(model, lora_rank), name, settings.max_tokens
        if device.type == "cuda":
            model.activation_checkpointing_enable({"use_reentrant": False})
        limit_pixels(self.processor, settings.max_pixels)
        self._vision = Vision(self.processor, model)
        self._chat = Chat(self.processor, self._vision, self.dialect, settings.template, self.windows)
        # One in a reply would be taken for a picture that is not there.
        marks = ("image", "video", "vision_start", "vision_end")
        self._barred = [token for mark in marks if (token := getattr(model.config, f"{mark}_token_id", None))]

    @torch.no_grad()
    def sample(self, prompts: Sequence[Prompt], temperature: float = 1.0) -> list[Response]:
        # Whatever the model's own settings say, nothing is cut from the distribution that `score` gives.
        drawing = {"do_sample": True, "temperature": temperature, "top_k": 0, "top_p": 1.0}
        options = {**(drawing if temperature else {"do_sample": False}), "repetition_penalty": 1.0}
        (ending,), responses = self._chat.ending, []
        self.model.eval()
        for first in range(0, len(prompts), _SAMPLED_AT_ONCE):
            chunk = prompts[first : first + _SAMPLED_AT_ONCE]
            with self._precision():
                inputs = self._inputs(list(map(self._chat.encode, chunk)), "left")
                rows = self.model.generate(
                    **inputs,
                    **options,
                    max_new_tokens=self._max_tokens,
                    suppress_tokens=self._barred,
                    eos_token_id=ending,
                    pad_token_id=ending,
                )
            for prompt, row in zip(chunk, rows[:, inputs["input_ids"].shape[1] :].tolist(), strict=True):
                responses.append(
                    self._chat.read(prompt, row[: row.index(ending) + 1] if ending in row else row)
                )
        return responses

    def score(self, steps: Sequence[PolicyStep]) -> Scores:
        """A step that a later one's prompt repeats is scored within it, so a window takes one pass."""
        self.model.train(torch.is_grad_enabled() and self.model.is_activation_checkpointing)
        with self._precision():
            prompts = [self._chat.encode(step.prompt) for step in steps]
            whole = [
                p._replace(tokens=[*p.tokens, *s.response.tokens])
                for p, s in zip(prompts, steps, strict=True)
            ]
            passes: list[Encoded] = []
            for sequence in sorted(whole, key=lambda sequence: -len(sequence.tokens)):
                passes += [sequence] * all(not _begins_with(longer, sequence) for longer in passes)
            places = []
            for prompt, sequence in zip(prompts, whole, strict=True):
                row = next(number for number, longer in enumerate(passes) if _begins_with(longer, sequence))
                # The logits at one position are for the token at the next.
                places += [(row, after - 1) for after in range(len(prompt.tokens), len(sequence.tokens))]
            logits = self._logits_at(passes, places).index_fill(-1, self._tensor(self._barred), _BARRED)
        replies = [step.response.tokens for step in steps]
        flat = token_scores(logits, self._tensor([*itertools.chain(*replies)]))
        rows = torch.split(flat, list(map(len, replies)))
        scores = padded(rows)
        return Scores(scores[..., 0], scores[..., 1], padded([torch.ones_like(row[:, 0]) for row in rows]))

    def write(self, prompt: Prompt, action: Action, thought: str = "") -> Response:
        return self._chat.write(prompt, action, thought)

    def vocabulary(self) -> object:
        return self.processor.tokenizer.get_vocab(), self.dialect

    def save_weights(self, folder: Path) -> None:
        """With LoRA merged in, so that transformers alone loads it. 16 bits would lose most of that."""
        self.model.to("cpu", torch.float32)
        if isinstance(self.model, peft.PeftModel):
            self.model = self.model.merge_and_unload()
        self.model.save_pretrained(folder)
        self.processor.save_pretrained(folder)
        quietly = {
            "_raise_exceptions_for_missing_entries": False,
            "_raise_exceptions_for_connection_errors": False,
        }
        if video := transformers.utils.cached_file(self._source, _VIDEO_SETTINGS, **quietly):
            shutil.copyfile(video, folder / _VIDEO_SETTINGS)  # which our processor has left out

    def _logits_at(self, passes: list[Encoded], places: list[tuple[int, int]]) -> Tensor:
        """`logits_to_keep` would take the same positions of every row, and logits are most of the memory."""
        rows, positions = map(self._tensor, zip(*places, strict=True))
        head = self.model.get_output_embeddings()
        with head.register_forward_pre_hook(lambda _, hidden: hidden[0][rows, positions]):
            logits: Tensor = self.model(**self._inputs(passes, "right"), use_cache=False).logits
        return logits

    def _inputs(self, sequences: list[Encoded], side: str) -> dict[str, Any]:
        rows = [self._tensor(sequence.tokens) for sequence in sequences]
        ids = torch.nn.utils.rnn.pad_sequence(rows, True, self._chat.ending[0], side)
        mask = torch.nn.utils.rnn.pad_sequence(list(map(torch.ones_like, rows)), True, 0, side)
        pictures = [picture for sequence in sequences for picture in sequence.pictures]
        return {"input_ids": ids, "attention_mask": mask, **self._vision.inputs(pictures, ids)}

    def _precision(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self._is_half)

    def _tensor(self, tokens: Sequence[int]) -> Tensor:
        return torch.tensor(tokens, device=self.device)


def _begins_with(longer: Encoded, shorter: Encoded) -> bool:
    pairs = zip(longer.pictures, shorter.pictures, strict=False)
    return longer.tokens[: len(shorter.tokens)] == shorter.tokens and all(a is b for a, b in pairs)


def computes_in_half(device: torch.device) -> bool:
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def _language_layers(model: Any) -> dict[str, torch.nn.Linear]:
    linear = {name: layer for name, layer in model.named_modules() if isinstance(layer, torch.nn.Linear)}
    return {name: layer for name, layer in linear.items() if not (_VISION.search(name) or name == "lm_head")}


def _with_lost_bits(layer: torch.nn.Linear, inputs: tuple[Tensor, ...], output: Tensor) -> Tensor:
    """Autocast rounds the weight to bf16, and a tuning is mostly in the rest. That is added as LoRA is."""
    weight = layer.weight.detach()
    return output + torch.nn.functional.linear(inputs[0], weight - weight.bfloat16())


def _tunable(model: Any, lora_rank: int | None) -> Any:
    for name, weight in model.named_parameters():
        weight.requires_grad_(lora_rank == 0 and not _VISION.search(name))
    if not lora_rank:
        return model
    targets = list(_language_layers(model))
    return peft.get_peft_model(
        model, peft.LoraConfig(r=lora_rank, lora_alpha=2 * lora_rank, target_modules=targets)
    )
