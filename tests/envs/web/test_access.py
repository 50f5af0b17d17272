import shutil

import pytest

import gui_gym
from gui_gym import Checkpoint, TaskSpec, actions
from support.driver import GREEN, Driver
from support.tls import Certificate


def visiting(url, **fields):
    return TaskSpec(
        "web/test/visit", "Visit.", checkpoints=[Checkpoint(lambda e: False)], start=url, **fields
    )


def reaching(other):
    return f"""<img src={other.url}/img><iframe src={other.url}/frame></iframe><link rel=prefetch href={other.url}/pre>
    <a href={other.url}/link>Link</a> <a href=/redirect>Redirect</a> <a href={other.url}/tab target=_blank>Tab</a>
    <script>
    fetch('{other.url}/fetch', {{mode: 'no-cors'}}); navigator.sendBeacon('{other.url}/beacon');
    new WebSocket('ws://{other.host}/socket');
    new Worker(URL.createObjectURL(new Blob(["fetch('{other.url}/worker', {{mode: 'no-cors'}})"])));
    </script>"""


@pytest.mark.parametrize("allowed", [False, True])
def test_a_tasks_page_reaches_only_the_hosts_that_it_allows(make, server, start_server, allowed):
    other = start_server()
    server.pages = {"/": reaching(other), "/redirect": (302, {"Location": f"{other.url}/redirected"}, b"")}
    driver = (
        Driver(make(task=visiting(server.url, hosts=[other.host] * allowed))).reset().do(actions.wait(0.3))
    )
    for link in ("Link", "Redirect", "Tab"):
        assert ("outside what this episode may reach" in driver.click(link).output) != allowed
        driver.do(actions.home())
    assert ("not among the hosts" in driver.refusal(actions.open(f"{other.url}/open"))) != allowed
    everything = {"img", "frame", "fetch", "beacon", "socket", "worker", "link", "redirected", "tab", "open"}
    assert {path[1:] for path in other.requests} - {"pre", "favicon.ico"} == (
        everything if allowed else set()
    )


@pytest.fixture
def local_page(make, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "secret.txt").write_text("SECRET")
    (tmp_path / "site/.env").write_text("SECRET")
    (tmp_path / "site/style.css").write_text("body { background: green }")
    (tmp_path / "site/b.html").write_text("<link rel=stylesheet href=style.css>")
    links = "<a href=b.html>Next</a> <a href=../secret.txt>Up</a> <a href=.env>Dot</a> <a href=./>List</a>"
    (tmp_path / "site/首 页.html").write_text(links)
    return Driver(make(url=tmp_path / "site/首 页.html", size=(400, 300))).reset()


def test_a_local_page_has_its_links_and_styles(local_page):
    assert local_page.click("Next").background == GREEN


@pytest.mark.parametrize("link", ["Up", "Dot", "List"])
def test_a_local_page_leads_to_no_other_file(local_page, link):
    assert "outside what this episode may reach" in local_page.click(link).output
    assert not [name for name in local_page.names if "SECRET" in name or "b.html" in name]


def test_open_reads_no_file_and_runs_no_script(local_page, tmp_path):
    secret = tmp_path / "secret.txt"
    before = local_page.names
    for target in (
        secret.as_uri(),
        str(secret),
        f" FILE:{secret}",
        f"view-source:{secret.as_uri()}",
        "javascript:document.write('x')",
        "data:text/html,x",
        "chrome://version",
        "about:version",
        "",
    ):
        assert "OPEN takes" in local_page.refusal(actions.open(target))
    assert local_page.names == before


@pytest.mark.parametrize(
    "url", ["missing.html", "file:///no/such/page.html", "ftp://example", "javascript:1"]
)
def test_a_wrong_url_is_the_callers_bug(make, url):
    with pytest.raises(gui_gym.UsageError, match="There is no page at"):
        make(url=url)


def test_a_server_that_is_not_running_is_named(make, start_server):
    (stopped := start_server()).close()
    with pytest.raises(gui_gym.GuiGymError, match="ERR_CONNECTION_REFUSED"):
        make(url=stopped.url).reset()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_https_works_and_checks_certificates_unless_told_not_to(make, start_server, tmp_path):
    secure = start_server(tls=Certificate(tmp_path).context)
    secure.pages["/"] = "<a href=/next>Go</a>"
    with pytest.raises(gui_gym.GuiGymError, match="ERR_CERT_AUTHORITY_INVALID"):
        make(url=secure.url).reset()
    assert Driver(make(url=secure.url, check_certificates=False)).reset().click("Go").names == ["ok"]
