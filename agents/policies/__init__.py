"""Policies that can be trained: `tiny` and vision-language models, behind one interface."""
