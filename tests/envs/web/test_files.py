from pathlib import Path

import pytest

from gui_gym import actions
from gui_gym.envs.shared.browser import files

SHOW = "onchange='Promise.all([...this.files].map((f) => f.text())).then((all) => (got.textContent = all))'"
CHOOSERS = {
    "field": f"<input type=file aria-label=Pick {SHOW}><p id=got>",
    "hidden": f"<input type=file hidden id=f {SHOW}><button onclick='f.click()'>Pick</button><p id=got>",
    "detached": f"<input type=file id=f {SHOW}><button id=b>Pick</button><p id=got></p>"
    "<script>const kept = f; kept.remove(); b.onclick = () => kept.click()</script>",
}
ATTACHMENT = 200, {"Content-Disposition": 'attachment; filename="report.csv"'}, b"a,b"


@pytest.fixture
def offered(tmp_path):
    (tmp_path / "简历.txt").write_text("first")
    (tmp_path / "b.txt").write_text("second")
    return [tmp_path / "简历.txt", tmp_path / "b.txt"]


@pytest.mark.parametrize("kind", CHOOSERS)
def test_a_chooser_with_no_files_freezes_nothing(page, kind):
    driver = page(CHOOSERS[kind] + "</p><button onclick='this.remove()'>Other</button>").click("Pick")
    assert "no files" in driver.output
    assert "Other" not in driver.click("Other").names


@pytest.mark.parametrize("kind", CHOOSERS)
def test_a_chooser_takes_a_file_on_offer(page, offered, kind):
    driver = page(CHOOSERS[kind], files=offered).click("Pick")
    assert "简历.txt, b.txt" in driver.output
    assert "first" in driver.do(actions.type("简历.txt")).names


def test_a_chooser_takes_several_files_but_no_path(page, offered, tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    driver = page(CHOOSERS["field"].replace("type=file", "type=file multiple"), files=offered).click("Pick")
    for name in (str(tmp_path / "secret.txt"), "secret.txt", "./secret.txt"):
        assert "There is no file" in driver.refusal(actions.type(name))
    assert "second,first" in driver.do(actions.select(0, 0, "b.txt, 简历.txt")).names


@pytest.mark.parametrize(
    "link",
    [
        "<a href='/report?delay=0.2'>Get</a>",
        "<a href=/report target=_blank>Get</a>",
        "<a id=a download=report.csv>Get</a><script>a.href = URL.createObjectURL(new Blob(['a,b']))</script>",
    ],
)
def test_a_download_is_reported_can_be_uploaded_and_is_gone_after_reset(page, server, link):
    server.pages["/report"] = ATTACHMENT
    driver = page(link + CHOOSERS["hidden"]).click("Get")
    assert "Downloaded report.csv" in driver.output
    (saved,) = [
        Path(event.data["path"]) for event in driver.gui.evidence().events if event.kind == "download"
    ]
    assert saved.read_bytes() == b"a,b"
    assert "a,b" in driver.click("Pick").do(actions.type("report.csv")).names
    assert "no files" in driver.reset().click("Pick").output
    assert not saved.parent.parent.exists()


def test_downloads_have_a_limit(page, server, monkeypatch):
    monkeypatch.setattr(files, "MAX_DOWNLOAD_BYTES", 2)
    server.pages["/report"] = ATTACHMENT
    assert "failed: an episode may download" in page("<a href=/report>Get</a>").click("Get").output
