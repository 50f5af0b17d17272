"""The goals across apps from which scenarios are drawn. `PLATFORM_NAME.py` holds a function `story`."""
