"""`gui-gym translations`, and the state of our own catalogues."""

import pytest

from gui_gym.authoring.translating import installed_folders, progress, texts_in
from gui_gym.core.translations import read_catalogue
from support.commands import cli
from support.languages import package, write_catalogue
from support.processes import ROOT

SOURCE = """
TITLE, VERB = _("Note"), _("Note", "a verb")

def words(t, world, row, done):
    t("Plain"), world.t("Hi {given}", given="Maya", family="Patel"), t("Yes" if done else "No")
    f"{t('In a string')}!", t("Inbox", "收件箱"), t(row["key"]), print("Not for users")
"""
TEMPLATE = (
    """{% macro row() %}{{ t("In a macro") }}{% endmacro %}{{ t(_("Back", "a body"), a=1) ~ t("a", "甲") }}"""
)


@pytest.fixture
def app(tmp_path):
    package(tmp_path / "app", SOURCE)
    (tmp_path / "app/phone").mkdir()
    (tmp_path / "app/phone/home.html").write_text(TEMPLATE, encoding="utf-8")
    return tmp_path / "app"


def entries(file):
    return {(entry.context or "", entry.id): entry for entry in read_catalogue(file) if entry.id}


def test_an_author_gets_the_template_of_their_own_package(app):
    result = cli("translations", "de", "--package", app, "--in-place")
    assert result.returncode == 0 and "de: 0 of 9 texts" in result.stdout
    found = entries(app / "translations/de.po")
    plain = ("Note", "Plain", "Hi {given}", "Yes", "No", "In a string", "In a macro")
    assert set(found) == {*(("", text) for text in plain), ("a verb", "Note"), ("a body", "Back")}
    assert found["", "In a macro"].locations == [("phone/home.html", 1)]
    assert found["", "Hi {given}"].auto_comments == ["The translation may also use {family}."]


def test_writing_again_keeps_what_is_translated(app, tmp_path):
    file = write_catalogue(
        tmp_path / "out/de/app.po", {"Yes": "Ja", "Gone": "Weg", "Hi {given}": "{family}!"}
    )
    for _ in range(2):
        result = cli("translations", "de", "--package", app, "--out", tmp_path / "out")
        assert result.returncode == 0 and "de: 2 of 9 texts are translated (22%)" in result.stdout
        assert entries(file)["", "Yes"].string == "Ja" and '#~ msgstr "Weg"' in file.read_text(
            encoding="utf-8"
        )


def test_it_lists_wrong_blanks_and_fails(app):
    write_catalogue(app / "translations/de.po", {"Hi {given}": "Hallo {name}"})
    result = cli("translations", "de", "--package", app)
    assert result.returncode == 1 and "'Hi {given}' is wrong: it has the blank {name}" in result.stdout


def test_a_broken_catalogue_is_not_written_over(app, tmp_path):
    file = write_catalogue(tmp_path / "out/de/app.po", {})
    file.write_text("a day's work, in the wrong form")
    result = cli("translations", "de", "--package", app, "--out", tmp_path / "out")
    assert result.returncode == 2 and "app.po" in result.stderr
    assert file.read_text() == "a day's work, in the wrong form"


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["German"], "a code such as de"),
        (["../de"], "a code such as de"),
        (["en"], "written in English"),
        (["de", "--in-place"], "goes with --package"),
        (["de", "--package", "nowhere"], "is no folder"),
        (["de", "--package", "."], "has no package with a text"),
    ],
)
def test_bad_arguments(tmp_path, arguments, problem):
    result = cli("translations", *arguments, cwd=tmp_path)
    assert result.returncode == 2 and problem in result.stderr


@pytest.fixture(scope="module")
def ours():
    return texts_in(folder for folder in installed_folders() if folder.is_relative_to(ROOT))


def test_our_catalogues_have_names_of_their_own(ours):
    names = [catalogue.name for catalogue in ours]
    assert len(set(names)) == len(names) and {"gui_gym", "envs.desktop", "tasks.desktop"} <= set(names)


def test_every_text_of_ours_has_its_chinese_and_no_entry_is_unused(ours):
    faults = {}
    for catalogue, texts in ours.items():
        found = progress(texts, catalogue.files().get("zh"))
        for kind in ("missing", "unused", "mistakes"):
            if listed := getattr(found, kind):
                faults[catalogue.name, kind] = listed
    assert faults == {}
    files = {file for top in ("gui_gym", "envs", "tasks") for file in (ROOT / top).rglob("*.po")}
    assert files == {file for catalogue in ours for file in catalogue.files().values()}
