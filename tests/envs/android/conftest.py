import pytest

from support.lab import PLAY


@pytest.fixture
def lab(phone):
    """The lab app's form, at the standard size."""
    return lambda **arguments: phone(PLAY, **{"density": 1, "font_scale": 1, **arguments})
