from random import Random

import pytest

from gui_gym import Locale
from gui_gym.envs.grounding.labels import label
from gui_gym.envs.grounding.requests import Wording


@pytest.fixture
def scene(page):
    """Label some HTML at 400x300."""

    def labelled(html):
        driver = page(f"<style>body {{ margin: 0; font: 16px sans-serif }}</style>{html}")
        with driver.gui.backend.page() as tab:
            return label(tab)

    return labelled


@pytest.fixture
def asked(scene):
    """Each request of a kind on some HTML, with its target."""

    def requests(html, kind):
        return {r.instruction: r.target for r in Wording(scene(html), Random(0), Locale()).requests()[kind]}

    return requests
