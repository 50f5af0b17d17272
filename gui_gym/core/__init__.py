"""The contract that every platform, wrapper, task and tool builds on."""
