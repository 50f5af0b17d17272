"""Make a model of transformers sample as a server does, by the keys of a request to vLLM."""

from typing import Any

from gui_gym.core.errors import SetupError
from gui_gym.models.chat import Sampling
from gui_gym.models.connection import LIMITS

_KNOWN = (
    *(
        "temperature",
        "top_p",
        "top_k",
        "min_p",
        "presence_penalty",
        "frequency_penalty",
        "repetition_penalty",
    ),
    *("stop", "skip_special_tokens", "chat_template_kwargs"),
)
_TOKENS = ("bos_token_id", "eos_token_id", "pad_token_id", "decoder_start_token_id")


def forget_sampling(model: Any) -> None:
    """Clear a model's own sampling settings, with which `generate` would fill those that it is not given."""
    own = model.generation_config
    model.generation_config = type(own)(**{name: getattr(own, name) for name in _TOKENS})


def generation_of(sampling: Sampling, prompt_length: int, tokenizer: Any) -> dict[str, Any]:
    """The arguments of `generate`, but for the reply's limit."""
    if unknown := [name for name in sampling if name not in (*_KNOWN, *LIMITS)]:
        raise SetupError(
            f"A model in this process has no setting {unknown[0]!r}. It has {', '.join(_KNOWN)}. "
            f"""Leave it out with --extra-body '{{"{unknown[0]}": null}}'."""
        )

    def penalise(tokens: Any, scores: Any) -> Any:
        """transformers lacks these two, which count only the reply's own tokens."""
        counts = tokens[0, prompt_length:].bincount(minlength=scores.shape[-1])
        return scores - presence * (counts > 0) - frequency * counts

    presence, frequency = sampling.get("presence_penalty", 0), sampling.get("frequency_penalty", 0)
    settings = {
        "do_sample": bool(temperature := float(sampling.get("temperature", 1))),
        "repetition_penalty": float(sampling.get("repetition_penalty", 1)),
        "logits_processor": [penalise] if presence or frequency else [],
    }
    if temperature:
        settings |= {"temperature": temperature, "top_p": float(sampling.get("top_p", 1))}
        settings |= {"top_k": max(sampling.get("top_k", 0), 0), "min_p": sampling.get("min_p")}
    if stop := sampling.get("stop"):
        settings |= {"stop_strings": stop, "tokenizer": tokenizer}
    return settings
