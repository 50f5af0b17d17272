"""A Qwen3-VL of 0.3 million random weights, with the real architecture and chat template."""

from gui_gym.models.loading import images_only

SPECIAL = [
    "<|endoftext|>",
    "<|im_start|>",
    "<|im_end|>",
    "<|vision_start|>",
    "<|vision_end|>",
    "<|image_pad|>",
    "<|video_pad|>",
]


def save_small_qwen(folder, texts, vocabulary=700):
    """Its tokenizer has every byte, and is fitted to `texts`, so that they are short."""
    import torch
    import transformers
    from tokenizers import ByteLevelBPETokenizer
    from trl.chat_template_utils import qwen3_vl_chat_template

    pairs = ByteLevelBPETokenizer()
    pairs.train_from_iterator(texts, vocabulary, min_frequency=1, special_tokens=SPECIAL, show_progress=False)
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=pairs._tokenizer, eos_token="<|im_end|>", pad_token="<|endoftext|>"
    )
    tokenizer.add_tokens(["<tool_call>", "</tool_call>"])
    images = transformers.Qwen2VLImageProcessorPil(
        patch_size=16, size={"shortest_edge": 32**2, "longest_edge": 128**2}
    )
    processor = images_only(transformers.Qwen3VLProcessor)(
        images, tokenizer, chat_template=qwen3_vl_chat_template
    )
    ids = dict(zip(SPECIAL, tokenizer.convert_tokens_to_ids(SPECIAL), strict=True))
    rope = {"rope_type": "default", "rope_theta": 1e4, "mrope_section": [4, 2, 2], "mrope_interleaved": True}
    text = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "head_dim": 16}
    text |= {
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "vocab_size": len(tokenizer),
        "rope_parameters": rope,
    }
    vision = {"depth": 2, "hidden_size": 32, "intermediate_size": 64, "num_heads": 2, "out_hidden_size": 64}
    config = transformers.Qwen3VLConfig(
        text_config=text,
        vision_config={**vision, "num_position_embeddings": 64, "deepstack_visual_indexes": [0]},
        image_token_id=ids["<|image_pad|>"],
        video_token_id=ids["<|video_pad|>"],
        vision_start_token_id=ids["<|vision_start|>"],
        vision_end_token_id=ids["<|vision_end|>"],
    )
    torch.manual_seed(0)
    model = transformers.Qwen3VLForConditionalGeneration(config)
    model.generation_config.update(eos_token_id=tokenizer.eos_token_id, pad_token_id=tokenizer.pad_token_id)
    model.save_pretrained(folder)
    processor.save_pretrained(folder)
    return model, processor
