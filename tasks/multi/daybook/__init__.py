"""Daybook: the phone's calendar, on the web."""
