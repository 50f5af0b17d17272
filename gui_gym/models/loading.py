"""Load a vision-language model of transformers. Neither a model's own code nor a pickle is ever run."""

from typing import Any

from gui_gym.core.errors import SetupError, describe
from gui_gym.core.extras import import_extra


def load_vlm(name: str, dtype: Any) -> tuple[Any, Any]:
    """The processor and the model that a folder or a hub's name stands for."""
    transformers = import_extra("transformers", "hf")
    try:
        model = transformers.AutoModelForImageTextToText.from_pretrained(
            name, trust_remote_code=False, use_safetensors=True, dtype=dtype
        )
        kind = transformers.PROCESSOR_MAPPING.get(type(model.config), None)
        has_video = kind and model.config.model_type.startswith("qwen")
        loader = images_only(kind) if has_video else transformers.AutoProcessor
        return loader.from_pretrained(name, trust_remote_code=False), model
    except (OSError, ValueError, ImportError) as error:
        raise SetupError(f"{name!r} cannot be loaded as a vision-language model. {describe(error)}") from None


def images_only(processor: Any) -> Any:
    """The processor without its part for video, which in Qwen's needs torchvision."""
    parts = [name for name in processor.get_attributes() if name != "video_processor"]
    return type(processor.__name__, (processor,), {"get_attributes": classmethod(lambda cls: parts)})


def limit_pixels(processor: Any, most: int | None) -> None:
    """Have the processor scale an image to at most `most` pixels.

    SmolVLM would cut each screenshot into 17 tiles, so it gets one unless it is allowed more.
    """
    images = processor.image_processor
    if not hasattr(images, "do_image_splitting"):
        images.size = (
            {"shortest_edge": min(images.size["shortest_edge"], most), "longest_edge": most}
            if most
            else images.size
        )
        return
    tile = images.max_image_size["longest_edge"]
    per_token = round(tile / processor.image_seq_len**0.5)  # pixels a side
    side = max(int(most**0.5) // per_token, 1) * per_token if most else tile
    images.do_image_splitting, images.size = side > tile, {"longest_edge": side}
    if side < tile:
        images.max_image_size, processor.image_seq_len = {"longest_edge": side}, (side // per_token) ** 2
