import pytest

from support.remote import Served


@pytest.fixture(scope="module")
def served():
    with Served("--envs", 6, "--task", "captcha/slider/*") as server:
        yield server


@pytest.fixture
def remote(make, served):
    return lambda env_id="GUI/Captcha-v0", **arguments: make(env_id, server=served.url, **arguments)
