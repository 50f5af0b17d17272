"""One constructor per action type. Points are fractions of the screenshot, from the top left."""

from gui_gym.core.constructors import *  # noqa: F403
from gui_gym.core.constructors import __all__ as __all__
