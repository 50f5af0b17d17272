"""Calls and voicemail."""
