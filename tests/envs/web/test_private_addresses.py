import select
import socket
import time
from ipaddress import IPv4Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gui_gym
from gui_gym import actions
from gui_gym.envs.shared.browser.access import address_of
from gui_gym.envs.shared.browser.addresses import fixed_addresses, is_public
from support.driver import Driver
from support.processes import wait_until
from support.sites import PUBLIC

REFUSED = "private address that `hosts` does not name"


@pytest.mark.parametrize(
    ("expected", "listed"),
    [
        (False, "127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254"),
        (
            False,
            "100.64.0.1 100.100.100.200 168.63.129.16 192.0.0.192 198.18.0.1 224.0.0.251 255.255.255.255",
        ),
        (False, ":: ::1 fe80::1%eth0 fd00:ec2::254 fec0::1 ff02::1 64:ff9b:1::1 2001::1"),
        (True, "1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1111"),
    ],
)
def test_which_addresses_are_public(expected, listed):
    assert {address: is_public(address) for address in listed.split()} == dict.fromkeys(
        listed.split(), expected
    )


@given(st.ip_addresses(v=4) | st.ip_addresses(network="10.0.0.0/8") | st.ip_addresses(network="127.0.0.0/8"))
def test_every_spelling_of_an_address_is_as_public_as_the_address(ip: IPv4Address):
    number, (a, b, c, d) = int(ip), ip.packed
    for host in (
        *(
            f"{number}",
            f"{number:#x}",
            f"0{number:o}",
            f"{a}.{number % 2**24}",
            f"0{a:o}.{b:#x}.{c}.{d}",
            f"{ip}.",
        ),
        *(f"[::ffff:{ip}]", f"::{ip}", f"64:ff9b::{ip}", f"2002:{a:02x}{b:02x}:{c:02x}{d:02x}::1"),
    ):
        assert list(map(is_public, fixed_addresses(host))) == [is_public(str(ip))], host


@pytest.fixture
def public(start_site, names):
    names["public.test"] = PUBLIC
    site = start_site(PUBLIC)
    site.url = f"http://public.test:{site.port}"
    return site


@pytest.mark.parametrize("is_named", [False, True])
def test_a_public_page_reaches_a_local_server_only_if_hosts_names_it(make, public, site, is_named):
    public.pages["/redirect"] = f"{site.url}/redirected"
    public.pages["/"] = f"""<img src={site.url}/img><iframe src={site.url}/frame></iframe>
    <a href={site.url}/link>Link</a> <a href=/redirect>Redirect</a> <a href={site.url}/tab target=_blank>Tab</a>
    <script>fetch('{site.url}/fetch', {{mode: 'no-cors'}}); new WebSocket('ws://{site.host}/socket');
    new Worker(URL.createObjectURL(new Blob(["fetch('{site.url}/worker', {{mode: 'no-cors'}})"])));</script>"""
    hosts = {"hosts": ["*", site.host]} if is_named else {}
    driver = Driver(make(url=public.url, size=(500, 300), **hosts)).reset().do(actions.wait(0.3))
    for link in ("Link", "Redirect", "Tab"):
        assert (REFUSED in driver.click(link).output) != is_named
        driver.do(actions.home())
    assert (REFUSED in driver.do(actions.open(f"{site.url}/open")).output) != is_named
    everything = {"img", "frame", "fetch", "socket", "worker", "link", "redirected", "tab", "open"}
    assert {path[1:] for path in site.heard} - {"favicon.ico"} == (everything if is_named else set())


def test_no_spelling_or_name_of_a_local_address_gets_through(make, public, site, names):
    names["inner.test"] = "127.0.0.1"
    driver = Driver(make(url=public.url, size=(200, 100))).reset()
    for host in ("2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "localhost.", "app.localhost", "inner.test"):
        assert REFUSED in driver.do(actions.open(f"http://{host}:{site.port}/")).output, host
    assert not site.heard


def test_a_public_name_that_turns_local_is_refused_in_this_episode_and_the_next(make, public, names):
    with socket.create_server(("127.0.0.1", public.port)) as local:
        driver = Driver(make(url=public.url, size=(200, 100))).reset()
        names["public.test"] = "127.0.0.1"
        assert REFUSED in driver.do(actions.home()).output
        assert REFUSED in driver.env.reset()[1]["env_error"]
        assert not select.select([local], [], [], 0)[0]


def test_a_refusal_has_its_reason_when_the_browser_is_quicker_than_the_gate(make, public, site, monkeypatch):
    driver = Driver(make(url=public.url, size=(200, 100))).reset()
    monkeypatch.setattr(
        "gui_gym.envs.shared.browser.gate.address_of", lambda *at: time.sleep(0.3) or address_of(*at)
    )
    assert REFUSED in driver.do(actions.open(site.url)).output


@pytest.mark.parametrize("is_named", [False, True])
def test_webrtc_reaches_no_local_server(make, public, is_named):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        turn, stun = (f"127.0.0.1:{each.getsockname()[1]}" for each in (tcp, udp))
        public.pages[
            "/"
        ] = f"""<script>const peer = new RTCPeerConnection({{iceServers: [{{urls: 'stun:{stun}'}},
            {{urls: 'turn:{turn}?transport=tcp', username: 'a', credential: 'b'}}]}});
        peer.createDataChannel(''); peer.setLocalDescription();</script>"""
        driver = Driver(make(url=public.url, size=(200, 100), hosts=["*", *[turn] * is_named])).reset()
        wait_until(
            lambda: (
                select.select([tcp, udp], [], [], 0)[0] or driver.js("peer.iceGatheringState == 'complete'")
            )
        )
        assert select.select([tcp, udp], [], [], 0)[0] == [tcp] * is_named


def test_a_local_page_reaches_its_neighbours_but_must_stay_local(make, site, start_site, names):
    names["wiki.test"] = "127.0.0.1"
    other = start_site()
    driver = Driver(make(url=f"http://wiki.test:{site.port}", size=(200, 100))).reset()
    assert driver.do(actions.open(other.url)).names == ["ok"]
    names["wiki.test"] = PUBLIC
    assert "has become public" in driver.do(actions.home()).output


def test_a_public_page_that_does_not_load_says_why(make, public):
    with pytest.raises(gui_gym.GuiGymError, match="ERR_NAME_NOT_RESOLVED"):
        make(url="http://missing.test").reset()
    driver = Driver(make(url=public.url, size=(200, 100))).reset()
    public.close()
    assert "has stopped" in driver.attempt(actions.home())["env_error"]
