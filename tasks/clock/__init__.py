"""Alarms, a world clock, timers and a stopwatch."""
