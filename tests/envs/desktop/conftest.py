import pytest

from gui_gym import actions


@pytest.fixture
def editor(desktop):
    """The text editor on an empty file, which `saved()` saves and reads."""
    driver = desktop(command=["sh", "-c", "touch note.txt; exec mousepad note.txt"])
    driver.saved = lambda: driver.do(actions.key("ctrl+s")).home.data("note.txt").decode()
    return driver
