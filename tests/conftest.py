import gc
import os
import signal

import gymnasium as gym
import pytest
from hypothesis import settings

from gui_gym.envs.shared.browser.shared import BrowserLease
from support.driver import CaptchaDriver, DesktopDriver, Driver, PhoneDriver
from support.models import ModelServer
from support.server import Server
from support.sweeps import SETTING, TURN, in_turn, pytest_collection_modifyitems  # noqa: F401
from support.tls import Certificate

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl+C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The other cores run other tests, and torch's threads spin while they wait for one.
os.environ["OMP_NUM_THREADS"] = "1"


def pytest_report_header():
    return f"sample: {SETTING}={TURN}"


def pytest_collection_finish():
    """Every full collection of garbage would walk all that the test modules have imported."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _warm_browser():
    """The browser ends with its last user, so this saves starting one for each test."""
    lease = BrowserLease()
    lease.hold()
    yield
    lease.release()


@pytest.fixture(autouse=True)
def _nothing_breaks(request, caplog):
    """What an action breaks is scored and not raised, so a test that walks an app would pass over it."""
    yield
    broken = [
        record.getMessage() for record in caplog.get_records("call") if "An action broke" in str(record.msg)
    ]
    assert bool(broken) == ("breaks" in request.fixturenames), broken


@pytest.fixture
def breaks():
    """The test breaks something on purpose."""


@pytest.fixture
def make():
    """`gym.make`, by default for the web, closed after the test."""
    envs = []

    def make_env(env_id="GUI/Web-v0", **arguments):
        envs.append(gym.make(env_id, **arguments))
        return envs[-1]

    yield make_env
    for env in envs:
        env.close()


@pytest.fixture
def trusted(tmp_path, monkeypatch):
    """A certificate that Python's clients accept."""
    certificate = Certificate(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate.file))
    return certificate


@pytest.fixture
def phone(make):
    """A phone that has been reset. With no task it is in free play."""

    def start_phone(task=None, seed=0, **arguments):
        chosen = {"task": task, "split": "all"} if task else {"instruction": ""}
        return PhoneDriver(make("GUI/Android-v0", **chosen, **arguments)).reset(seed)

    return start_phone


@pytest.fixture
def desktop():
    """A desktop that has been reset. With no task it is in free play."""
    envs = []

    def start_desktop(task=None, seed=0, **arguments):
        chosen = {"task": task, "split": "all"} if task else {"instruction": ""}
        envs.append(gym.make("GUI/Desktop-v0", **chosen, **arguments))
        return DesktopDriver(envs[-1]).reset(seed)

    yield start_desktop
    for env in envs:
        env.close()


@pytest.fixture
def captcha():
    """A CAPTCHA that has been reset, by its family and type."""
    return lambda name, seed=0, **arguments: CaptchaDriver(
        gym.make("GUI/Captcha-v0", task=f"captcha/{name}", **arguments)
    ).reset(seed)


@pytest.fixture(params=in_turn(range(4), 4))
def quarter(request):
    """A slice of a long list. `make test` takes one, and `make check-tasks` the other three."""
    return slice(request.param, None, 4)


@pytest.fixture
def start_server():
    servers = []
    yield lambda **options: servers.append(Server(**options)) or servers[-1]
    for server in servers:
        server.close()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def page(make, server):
    """Serve HTML, and start free play on it at 400x300."""

    def open_page(html, **arguments):
        server.pages["/"] = html
        return Driver(make(url=server.url, **{"size": (400, 300), **arguments})).reset()

    return open_page


@pytest.fixture
def model(monkeypatch):
    """A scripted server. The keys of whoever runs the tests stay out of it."""
    for vendor in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{vendor}_API_KEY", "sk-made-up/for-this-test")
    monkeypatch.delenv("ANTHROPIC_AUTH_TOKEN", raising=False)
    server = ModelServer()
    yield server
    server.close()
