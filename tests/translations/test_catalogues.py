"""What `t` and `_` give, and what a broken catalogue does."""

import datetime
import pickle
from random import Random

import pytest

from gui_gym import Checkpoint, Locale, TaskSpec, load_tasks
from gui_gym.core.errors import TaskError, UsageError
from gui_gym.core.languages import english_name
from gui_gym.core.translations import MORE_LANGUAGES
from gui_gym.envs.shared.browser import fonts
from gui_gym.tasks.captcha.arithmetic import dice
from gui_gym.tasks.captcha.authoring import captcha
from support.languages import package, write_catalogue

EN, ZH, DE = map(Locale, ("en", "zh", "de"))
SAYS = "def say(t, text, **blanks):\n    return t(text, **blanks)\ndef mark(*words):\n    return _(*words)\n"


def spec(instruction, **fields):
    return TaskSpec("web/mine/task", instruction, checkpoints=[Checkpoint(bool)], **fields)


def test_each_package_has_its_own_words(tmp_path):
    music = package(tmp_path / "music", SAYS, de={"Note": "Ton", ("money", "Note"): "Schein"})
    office = package(tmp_path / "office", SAYS, de={"Note": "Notiz"})
    assert [music.say(DE, "Note"), office.say(DE, "Note"), music.say(EN, "Note")] == ["Ton", "Notiz", "Note"]
    assert office.say(DE, music.mark("Note", "money")) == "Schein"
    assert DE(pickle.loads(pickle.dumps(music.mark("Note")))) == "Ton"
    assert music.say(DE, "Rest") == "Rest" and music.say(ZH, "Note") == "Note"


def test_a_folder_adds_languages_and_replaces_none(tmp_path, monkeypatch):
    own, plain = package(tmp_path / "own", SAYS, de={"Note": "Ton"}), package(tmp_path / "plain", SAYS)
    for name, word in (("de/own", "Notiz"), ("fr/own", "Remarque"), ("de/plain", "Zettel")):
        write_catalogue(tmp_path / "more" / f"{name}.po", {"Note": word})
    monkeypatch.setenv(MORE_LANGUAGES, str(tmp_path / "more"))
    said = own.say(DE, "Note"), own.say(Locale("fr"), "Note"), plain.say(DE, "Note")
    assert said == ("Ton", "Remarque", "Zettel")


def test_a_package_does_not_take_the_translations_of_the_folder_that_it_is_in(tmp_path):
    write_catalogue(tmp_path / "translations/de.po", {"Note": "Ton"})
    assert package(tmp_path / "plain", SAYS).say(DE, "Note") == "Note"


def test_a_folder_that_is_not_there_is_an_error(make, tmp_path, monkeypatch):
    monkeypatch.setenv(MORE_LANGUAGES, str(tmp_path / "nowhere"))
    with pytest.raises(UsageError, match=f"{MORE_LANGUAGES} names .*nowhere"):
        make("GUI/Captcha-v0", locale="de")


@pytest.mark.parametrize("locale", ["de", "ZH", "", None, 3])
def test_a_language_with_no_catalogue_is_an_error(make, locale):
    with pytest.raises(UsageError, match=r"locale is one of 'en', 'zh', not .*gui-gym translations"):
        make("GUI/Captcha-v0", locale=locale)
    with pytest.raises(UsageError, match="locale is one of"):
        load_tasks("captcha/*", locale=str(locale))


@pytest.mark.parametrize(
    ("english", "german", "problem"),
    [
        ("Hi {name}", "Hallo {Name}", "has the blank {Name}"),
        ("Hi {name}", "Hallo", "lacks {name}"),
        ("Hi {name}", "Hallo {name", "braces cannot be read"),
        ("Hi {name}", "Hallo {name} {name.upper}", "has the blank {name.upper}"),
        ("Hi {name}", "Hallo {name} {name[0]}", "has the blank {name[0]}"),
        ("Hi {name}", "Hallo {name:{name.upper}}", "has the blank {name:{name.upper}}"),
        ("Hi {name}", "Hallo {name:d}", "has the blank {name:d}"),
        ("Hi {}", "Hallo {} {}", "has the blank {1}"),
        ("{} and {}", "{1} und {}", "mixes"),
        ("%d of %s", "%s, %d", "needs %d %s"),
        ("Hi", "Hallo {name.upper}", "has the blank {name.upper}"),
    ],
)
def test_a_wrong_blank_is_an_error_that_names_the_file_and_the_text(tmp_path, english, german, problem):
    app = package(tmp_path / "app", SAYS, de={english: german, "Fine": "Gut"})
    for use in (lambda: app.say(DE, english, name="Maya"), lambda: spec(app.mark(english)).describe({}, DE)):
        with pytest.raises(UsageError) as error:
            use()
        assert all(part in str(error.value) for part in (str(tmp_path), "de.po", repr(english), problem))
    assert app.say(DE, "Fine") == "Gut"


def test_a_translation_may_reorder_blanks_pick_spare_ones_and_leave_one_out_on_purpose(tmp_path):
    german = {"{} by {}": "{1}: {0}", "Hi {given}": "Tag, {family}", "{count} left": "Rest{count!s:.0}"}
    app = package(tmp_path / "app", SAYS, de=german)
    assert app.say(DE, "{} by {}").format("Buch", "Maya") == "Maya: Buch"
    assert app.say(DE, "Hi {given}", given="Maya", family="Patel") == "Tag, Patel"
    assert app.say(DE, "{count} left", count=3) == "Rest"


@pytest.mark.parametrize("seed", range(20))
def test_any_texts_come_back_from_a_catalogue_with_their_blanks_filled(tmp_path, seed):
    rng = Random(seed)
    pieces = [*"ab é漢\n\t\"\\#'🙂", "{{", "}}", "msgid ", "a long run of words " * 5]

    def text(names):
        parts = [*rng.choices(pieces, k=rng.randint(1, 8)), *(f"{{{name}}}" for name in names)]
        return "".join(rng.sample(parts, len(parts)))

    wanted = {}
    for _ in range(40):
        names = rng.sample(["title", "count", "day"], rng.randint(1, 3))
        wanted[rng.choice(["", "a verb", 'a "noun"']), text(names)] = text(names)
    app = package(tmp_path / "app", SAYS, de=wanted)
    values = {"title": "{count}", "count": 3, "day": "Mo"}
    for (context, english), german in wanted.items():
        marked = app.mark(english, context)
        assert (DE(marked, **values), EN(marked, **values)) == (
            german.format(**values),
            english.format(**values),
        )


_FILE = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "Size"\nmsgstr "Größe"\n'


def saved(tmp_path, content):
    (tmp_path / "app/translations").mkdir(parents=True)
    (tmp_path / "app/translations/de.po").write_bytes(content)
    return package(tmp_path / "app", SAYS)


@pytest.mark.parametrize(
    "content",
    [
        _FILE.encode("utf-8-sig"),
        _FILE.replace("\n", "\r\n").encode(),
        _FILE.replace("\n", "\r").encode(),
        _FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        _FILE.rstrip().encode(),
        _FILE.replace("UTF-8", "CHARSET").encode(),
        _FILE.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        _FILE.partition("\n\n")[2].encode(),
    ],
)
def test_a_catalogue_is_read_as_editors_save_it(tmp_path, content):
    assert saved(tmp_path, content).say(DE, "Size") == "Größe"


@pytest.mark.parametrize(
    "content",
    [
        _FILE.encode("utf-16"),
        _FILE.encode("latin-1"),
        _FILE.replace('"Größe"', "“Größe”").encode(),
        _FILE.replace('"Größe"', '"Größe').encode(),
        b"Size = Groesse\n",
    ],
)
def test_a_file_that_is_no_catalogue_is_an_error_that_names_it(tmp_path, content):
    with pytest.raises(UsageError, match=r"de\.po"):
        saved(tmp_path, content).say(DE, "Size")


def test_a_fuzzy_translation_is_not_used(tmp_path):
    content = _FILE.replace('msgid "Size"', '#, fuzzy\nmsgid "Size"').encode()
    assert saved(tmp_path, content).say(DE, "Size") == "Size"


def test_english_and_chinese_on_the_spot_still_work():
    assert [t("Inbox", "收件箱") for t in (EN, ZH, DE)] == ["Inbox", "收件箱", "Inbox"]
    assert [t(100, 500) for t in (EN, ZH, DE)] == [100, 500, 100]


def test_a_dict_of_instructions_runs_in_its_languages_alone(make):
    title = {"en": "Rent", "zh": "房租"}
    task = spec({"en": "Pin {title}.", "zh": "置顶{title}。", "de": "{title}!"}, params={"title": title})
    said = [task.describe(task.draw_params(None, Random(0), t), t) for t in (EN, ZH, DE)]
    assert said == ["Pin Rent.", "置顶房租。", "Rent!"]
    assert make(task=task, locale="de").unwrapped.locale == DE
    with pytest.raises(TaskError, match="task in en, and this env"):
        make(task=spec({"en": "Go."}), locale="zh")


def test_a_parameter_that_only_looks_like_translations_stays_whole():
    row = {"en": "Rent", "id": 7}
    assert spec("Go.", params={"row": row}).draw_params(None, Random(0), ZH) == {"row": row}


def test_a_captcha_may_bring_its_chinese_along():
    task = captcha(dice.puzzle, "Type it.", "输入。", "easy")
    assert task.instruction == {"en": "Type it. Then press Verify.", "zh": "输入。然后点击“验证”。"}
    with pytest.raises(TaskError, match="needs a rating"):
        captcha(dice.puzzle, "Type it.", "easy")


def test_dates_and_names_of_languages():
    day = datetime.date(2026, 5, 4)
    assert [t.month(day, year=True) for t in (EN, ZH)] == ["May 2026", "2026年5月"]
    assert [Locale(code).tag for code in ("en", "zh", "pt_BR")] == ["en", "zh-CN", "pt-BR"]
    assert list(map(english_name, ("en", "zh", "pt_BR", "qps"))) == [
        "English",
        "Chinese",
        "Portuguese",
        "qps",
    ]


def test_a_language_that_no_font_can_show_is_an_error(tmp_path, monkeypatch):
    write_catalogue(tmp_path / "th/gui_gym.po", {"Mon": "จ"})
    monkeypatch.setenv(MORE_LANGUAGES, str(tmp_path))
    monkeypatch.setattr(fonts.sys, "platform", "linux")
    monkeypatch.setattr(fonts, "fonts_matching", lambda pattern: [] if pattern == ":charset=e08" else ["Any"])
    fonts.require_font(EN)
    with pytest.raises(fonts.SetupError, match="No font has the letters of 'th'"):
        fonts.require_font(Locale("th"))
