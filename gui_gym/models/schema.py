"""Keep a model of transformers to a JSON schema, token by token."""

from functools import lru_cache
from typing import Any

from gui_gym.core.extras import import_extra

# Free white space lets a small model write nothing else.
_LAYOUT = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}


@lru_cache(maxsize=8)
def _vocabulary(tokenizer: Any, size: int, endings: tuple[int, ...]) -> Any:
    return import_extra("llguidance.hf", "hf").from_tokenizer(tokenizer, size, list(endings))


class SchemaGuide:
    """A logits processor, for one reply."""

    def __init__(self, tokenizer: Any, model: Any, schema: dict[str, Any]) -> None:
        ending = model.generation_config.eos_token_id
        endings = tuple(ending) if isinstance(ending, list) else (ending,)
        vocabulary = _vocabulary(tokenizer, model.config.get_text_config().vocab_size, endings)
        matcher = import_extra("llguidance", "hf").LLMatcher
        self._matcher = matcher(vocabulary, matcher.grammar_from_json_schema(schema, _LAYOUT))
        self._has_begun = False

    def __call__(self, tokens: Any, scores: Any) -> Any:
        if self._has_begun:
            self._matcher.consume_token(int(tokens[0, -1]))
        self._has_begun, torch = True, import_extra("torch", "hf")
        allowed = torch.frombuffer(bytearray(self._matcher.compute_logit_bias()), dtype=torch.uint8)
        return scores.masked_fill(allowed.to(scores.device) == 0, -torch.inf)
