import contextlib
import os
import shutil
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gui_gym
from gui_gym import actions
from gui_gym.envs.shared.browser.proxy import Proxy, read_proxy
from support.driver import Driver
from support.proxies import ProxyServer
from support.tls import Certificate

pytestmark = pytest.mark.usefixtures("names")
LOGIN = {"username": "ada", "password": "p@ss:word"}
SMALL = (300, 100)


@pytest.fixture
def proxy(site):
    with contextlib.closing(ProxyServer(site, "ada:p@ss:word")) as server:
        yield server


@pytest.mark.parametrize(
    ("scheme", "page", "socket"), [("http", "GET", "CONNECT"), ("socks5", "SOCKS", "SOCKS")]
)
def test_pages_and_sockets_go_through_the_proxy_and_hosts_still_holds(
    make, site, proxy, scheme, page, socket
):
    site.pages["/"] = """<a href=http://other.test/link>Other</a><img src=http://other.test/img>
    <script>new WebSocket('ws://live.test/socket')</script>"""
    settings = {"server": f"{scheme}://{proxy.host}", **LOGIN}
    driver = Driver(make(url="http://shop.test/", hosts=["live.test"], proxy=settings, size=SMALL)).reset()
    assert "outside what this episode may reach" in driver.do(actions.wait(0.2)).click("Other").output
    assert set(proxy.asked) == {(page, "shop.test:80"), (socket, "live.test:80")}
    assert not [headers for headers in site.heard.values() if headers["Proxy-Authorization"]]


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_https_is_tunnelled_with_a_password_from_the_proxys_url(make, start_server, proxy, tmp_path):
    proxy.site = start_server(tls=Certificate(tmp_path).context)
    env = make(
        url="shop.test", proxy=f"http://ada:p%40ss:word@{proxy.host}", check_certificates=False, size=SMALL
    )
    assert Driver(env).reset().names == ["ok"]
    assert set(proxy.asked) == {("CONNECT", "shop.test:443")}


@pytest.mark.parametrize(
    ("scheme", "url"), [("http", "http://a.test"), ("http", "a.test"), ("socks5", "a.test")]
)
def test_a_wrong_password_is_named(make, proxy, scheme, url):
    with pytest.raises(gui_gym.GuiGymError, match="the proxy wants another username and password"):
        make(
            url=url, proxy={"server": f"{scheme}://{proxy.host}", "username": "ada", "password": "no"}
        ).reset()


def test_a_proxy_that_is_down_is_named_and_never_skipped(make, site, proxy):
    proxy.close()
    with pytest.raises(gui_gym.GuiGymError, match=f"the proxy at {proxy.host} cannot be reached"):
        make(url=site.url, proxy=proxy.host).reset()
    assert not site.heard


def test_bypassed_hosts_are_reached_directly_and_private_ones_not_at_all(make, site, proxy, names):
    names.update({"wiki.corp.test": "127.0.0.1", "router.test": "127.0.0.1"})
    settings = {"server": proxy.host, "bypass": "a.test, .corp.test", **LOGIN}
    driver = Driver(
        make(url="http://shop.test", hosts=["*", "*.corp.test"], proxy=settings, size=SMALL)
    ).reset()
    assert driver.do(actions.open(f"http://wiki.corp.test:{site.port}")).names == ["ok"]
    for host in ("router.test", "127.0.0.1"):
        assert "private address" in driver.do(actions.open(f"http://{host}:{site.port}")).output
    assert {address for _, address in proxy.asked} == {"shop.test:80"}


def test_a_public_page_still_takes_the_systems_proxy(make, proxy, monkeypatch):
    monkeypatch.setattr(
        "gui_gym.envs.shared.browser.proxy.getproxies", lambda: {"http": f"ada:p@ss:word@{proxy.host}"}
    )
    assert Driver(make(url="http://shop.test", size=SMALL)).reset().names == ["ok"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says who has connected")
def test_only_the_envs_own_user_gets_through_to_the_proxy(make, proxy, monkeypatch):
    driver = Driver(make(url="http://shop.test", proxy={"server": proxy.host, **LOGIN}, size=SMALL)).reset()
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert "Could not load" in driver.do(actions.open("http://other.test")).output
    assert ("GET", "other.test:80") not in proxy.asked


@given(st.text(max_size=20), st.sampled_from(["", "http://", "socks5://u:", "ftp://", "http://["]))
def test_any_text_is_a_proxy_or_is_refused_without_being_quoted(text, start):
    try:
        assert isinstance(read_proxy(f"{start}hunter2{text}@host:1"), Proxy)
    except gui_gym.UsageError as error:
        assert "hunter2" not in str(error)
