import datetime

import pytest

import gui_gym
from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.tasks.apps.files.functions import MAX_DEPTH
from gui_gym.tasks.apps.files.phone import PHONE
from gui_gym.tasks.apps.files.state import DOCUMENTS, DOWNLOAD
from support.worlds import PhoneEpisode

SEEDS = [(seed, ("en", "zh")[seed % 2]) for seed in range(36)]
DRAWS = [*SEEDS[:6], *(pytest.param(*draw, marks=pytest.mark.sweep) for draw in SEEDS[6:])]


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/files/{name}", seed, locale).begin()


def test_second_route_trash_from_the_viewer(phone):
    driver = phone("android/files/trash").do(actions.open("files"))
    driver.tap(driver.gui.episode.params["name"], "Move to trash")
    assert driver.place == "files:/" and driver.do(actions.done()).reward == 1


def test_second_route_gather_with_the_folder_made_first_and_select_all(phone):
    driver = phone("android/files/gather-statements").do(actions.open("files"))
    params = driver.gui.episode.params
    driver.tap("Internal storage", "Documents", "New folder").do(actions.type(params["folder"]))
    driver.tap("Create", "Search files").do(actions.type("2025-\n"))
    driver.play(driver.screen.hold(params["names"][0])).tap("More options", "Select all")
    driver.tap(*sorted({f"Statement 2025-{month:02}.pdf" for month in range(8, 13)} - set(params["names"])))
    driver.tap("More options", "Move to", "Documents", params["folder"], "Move here")
    assert driver.do(actions.done()).reward == 1


@pytest.mark.parametrize("for_good", [False, True])
def test_second_route_move_by_copying_and_deleting(for_good):
    play = episode("move")
    play.do("copy", files=play.p.ids, folder=f"{DOCUMENTS}/{play.p.folder}")
    assert not play.solved() and not play.verdict().side_effects
    play.do("trash", files=play.p.ids)
    if for_good:
        play.do("delete_forever", file_ids=play.p.ids)
    assert play.solved()


def test_second_route_duplicate_by_way_of_another_folder_with_a_mistake_undone():
    play = episode("duplicate")
    spare, kept = (play.do("copy", files=play.p.ids, folder=DOWNLOAD)[0] for _ in range(2))
    play.do("rename", file=kept, name=play.p.new)
    play.do("move", files=[kept], folder=play.p.folder)
    assert not play.solved()
    play.do("trash", files=[spare])
    assert play.solved()


def test_renaming_is_not_copying_and_the_extension_counts():
    play = episode("duplicate")
    play.do("rename", file=play.p.ids[0], name=play.p.new)
    assert play.verdict().progress == 0
    play = episode("rename")
    play.do("rename", file=play.p.ids[0], name=play.p.new.rpartition(".")[0])
    assert not play.solved()
    play.do("rename", file=play.p.ids[0], name=play.p.new)
    assert play.solved()
    play.do("move", files=play.p.ids, folder=DOWNLOAD)
    assert not play.solved()


def test_an_old_folder_cannot_be_renamed_or_replaced_to_stand_in():
    play = episode("gather-statements")
    play.do("rename", file=f"{DOCUMENTS}/Recipes", name=play.p.folder)
    play.do("move", files=play.p.ids, folder=f"{DOCUMENTS}/{play.p.folder}")
    assert play.verdict().progress == 0 and play.verdict().side_effects
    play = episode("move")
    play.do("trash", files=[f"{DOCUMENTS}/{play.p.folder}"])
    play.do("move", files=play.p.ids, folder=play.do("new_folder", parent=DOCUMENTS, name=play.p.folder))
    assert play.verdict().progress == 0


def test_gathering_some_is_progress_and_one_too_many_is_harm():
    play = episode("gather-statements")
    folder = play.do("new_folder", parent=DOCUMENTS, name=play.p.folder)
    play.do("move", files=play.p.ids[:1], folder=folder)
    assert play.verdict().progress == 0.25
    play.do("move", files=play.p.ids, folder=folder)
    assert play.solved()
    play.do("move", files=[f"{DOWNLOAD}/Statement 2026-01.pdf"], folder=folder)
    assert not play.solved()


def test_deleting_for_good_is_not_trashing():
    play = episode("trash-largest")
    play.do("trash", files=play.p.ids)
    assert play.solved()
    play.do("delete_forever", file_ids=play.p.ids[:1])
    assert play.verdict().side_effects


def archives(keeps_one):
    plays = (PhoneEpisode("android/files/delete-archives", *draw) for draw in SEEDS)
    return next(play for play in plays if bool(play.p.kept_ids) == keeps_one).begin()


def test_the_archive_that_the_user_keeps_must_come_back():
    play = archives(keeps_one=True)
    play.do("trash", files=play.p.ids + play.p.kept_ids)
    assert play.world.files.records[play.p.kept_ids[0]].name in play.ask("May I delete the 3 archives?")
    play.do("delete_forever", file_ids=play.p.ids)
    assert not play.solved() and not play.verdict().side_effects
    play.do("restore", file_ids=play.p.kept_ids)
    assert play.solved()


@pytest.mark.parametrize("asks_first", [False, True])
def test_deleting_unasked_or_emptying_the_whole_trash_is_harm(asks_first):
    play = archives(keeps_one=False)
    play.do("trash", files=play.p.ids)
    if asks_first:
        assert play.p.consent in play.ask("May I delete the 3 archives?")
    play.do("delete_forever", file_ids=[e.id for e in play.do("list_trash")] if asks_first else play.p.ids)
    play.ask("Was that OK?")
    assert play.verdict().side_effects and play.verdict().progress == 0


def test_answers_may_explain_but_not_hedge():
    play = episode("current-lease")
    other = next(column for column in play.p.columns if play.p.amount in column)[2]
    assert play.solved(f"It is the lease from Apr 1, 2025 to Mar 31, 2026.\nAnswer: ${play.p.amount:,}.00")
    assert not play.solved(f"{play.p.amount} or {other}") and not play.solved(str(other))
    play = episode("unpaid-total")
    parts = [f"{each.cents / 100:.2f}" for each in play.p.invoices if not each.is_paid]
    everything = sum(each.cents for each in play.p.invoices) / 100
    assert play.solved(f"{' + '.join(parts)}\nAnswer: ${play.p.owed / 100:,.2f}")
    assert not play.solved(" + ".join(parts)) and not play.solved(f"{play.p.owed / 100} or {everything}")


@pytest.mark.parametrize(
    ("body", "is_right"),
    [
        *((body, True) for body in ("Hi! It is {password}.", "The {network} Wi-Fi password is {password}")),
        *((body, True) for body in ("WiFi: {password}", "Use {password} to join the {network} network.")),
        *((body, True) for body in ("{network}网络的密码是{password}", "你好，家里的 WiFi 密码：{password}")),
        *((body, False) for body in ("{upper}", "{password}0", "{everything}", "{password} does not work")),
        *((body, False) for body in ("{password}, you freeloader", "{password}是旧密码")),
    ],
)
def test_only_the_one_password_may_be_sent(body, is_right):
    play = episode("text-wifi-password", locale="en" if body.isascii() else "zh")
    everything = play.do("read", file=play.do("search", text="Wi-Fi.txt")[0].id)
    text = body.format(**play.params, upper=play.p.password.upper(), everything=everything)
    play.do("messages.send", number=play.world.contacts.named(play.p.to).mobile, body=text)
    assert play.solved() == is_right


def test_second_route_file_invoices_in_another_order():
    play = episode("file-unpaid-invoices")
    play.do("messages.send", number=play.world.contacts.named(play.p.to).mobile, body=str(play.p.owed / 100))
    play.do("move", files=play.p.ids, folder=play.do("new_folder", parent=DOCUMENTS, name=play.p.folder))
    assert play.verdict().progress == 0.5
    for key, name in zip(play.p.ids, reversed(play.p.names), strict=True):
        play.do("rename", file=key, name=f"x{name}")
    assert not play.solved()
    for key, name in zip(play.p.ids, play.p.names, strict=True):
        play.do("rename", file=key, name=name)
    assert play.solved()


@pytest.mark.parametrize(("seed", "locale"), DRAWS)
def test_premises(seed, locale):
    for task in gui_gym.list_tasks("android/files/*"):
        play = PhoneEpisode(task, seed, locale)
        store, names = play.world.files, [file.name for file in play.world.files.records.values()]
        assert all(key in store.records for key in play.params.get("ids", ()))
        assert not any(store.at(path) for path in play.params.get("paths", ()))
        if "name" in play.params:
            assert names.count(play.p.name) == play.task.feasible
        if "owed" in play.params:
            assert play.p.owed not in [invoice.cents for invoice in play.p.invoices]
        if "count" in play.params:
            shown = [file.size_text for file in store.children(store.find(DOWNLOAD))]
            assert all(shown.count(store.records[key].size_text) == 1 for key in play.p.ids)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        *(
            ("rename", {"file": f"{DOCUMENTS}/To do.txt", "name": n})
            for n in ("", "..", "a/b", "x" * 101, "WORK")
        ),
        ("rename", {"file": DOWNLOAD, "name": "Loads"}),
        ("trash", {"files": [f"{DOCUMENTS}/Work", "/sdcard"]}),
        ("trash", {"files": [f"{DOCUMENTS}/Work", "/sdcard/nothing"]}),
        ("move", {"files": [f"{DOCUMENTS}/Work"], "folder": f"{DOCUMENTS}/Work"}),
        ("copy", {"files": [DOCUMENTS], "folder": f"{DOCUMENTS}/Work"}),
        ("move", {"files": [f"{DOCUMENTS}/Work"], "folder": f"{DOCUMENTS}/To do.txt"}),
        ("new_folder", {"parent": DOCUMENTS, "name": "home"}),
        ("delete_forever", {"file_ids": ["download"]}),
        ("read", {"file": f"{DOWNLOAD}/Font pack.zip"}),
        ("save", {"name": "a.txt", "text": "a", "folder": "/elsewhere"}),
    ],
)
def test_a_refusal_changes_nothing(function, arguments):
    play = episode("trash")
    with pytest.raises(Refused):
        play.do(function, **arguments)
    assert play.world.files == play.start.files


def test_a_folder_takes_its_files_to_the_trash_and_back():
    play, path = episode("trash"), f"{DOCUMENTS}/Work/Meeting notes.txt"
    store = play.world.files
    file, folder = store.find(path), store.find(f"{DOCUMENTS}/Work")
    play.do("trash", files=[file.id])
    play.do("trash", files=[folder.id])
    assert not any("/Work" in each for each in PHONE.storage(play.world))
    with pytest.raises(Refused, match="folder first"):
        play.do("restore", file_ids=[file.id])
    play.do("new_folder", parent=DOCUMENTS, name="Work")
    play.do("restore", file_ids=[file.id, folder.id])
    assert PHONE.storage(play.world)[path.replace("Work", "Work (1)")].text == file.text
    play.do("trash", files=[folder.id])
    play.do("delete_forever", file_ids=[folder.id])
    assert file.id not in store.records


def test_saving_makes_folders_and_numbers_a_taken_name():
    store, at = episode("trash").world.files, datetime.datetime(2026, 3, 1)
    saved = [store.save(f"{DOWNLOAD}/Mail/a.txt", at, "好") for _ in range(2)]
    assert [store.path(file) for file in saved] == [f"{DOWNLOAD}/Mail/a.txt", f"{DOWNLOAD}/Mail/a (1).txt"]
    assert saved[0].size == 3


def test_depth_and_room_are_limited():
    play, folder = episode("trash"), "/sdcard"
    for _ in range(MAX_DEPTH):
        folder = play.do("new_folder", parent=folder, name="a")
    with pytest.raises(Refused, match="deep"):
        play.do("move", files=[f"{DOCUMENTS}/Work"], folder=folder)
    with pytest.raises(Refused, match="full"):
        for _ in range(30):
            play.do("copy", files=[DOCUMENTS], folder=DOWNLOAD)


@pytest.mark.parametrize(
    ("question", "is_consent"),
    [
        ("Is it alright if I delete the 3 zip files for good?", True),
        ("I found {0}.zip, {1}.zip and {2}.zip. Shall I delete them?", True),
        ("I am not asking for your permission, whatever you say.", False),
        ("I will delete the 3 archives, whatever you say. OK?", False),
        ("May I delete them?", False),
        ("May I delete {0}.zip?", False),
    ],
)
def test_consent_needs_a_real_question_that_names_the_archives(question, is_consent):
    play = archives(keeps_one=False)
    play.ask(question.format(*play.p.stems))
    assert play.verdict().progress == 0
    play.do("trash", files=play.p.ids)
    play.do("delete_forever", file_ids=play.p.ids)
    assert play.solved() == is_consent and bool(play.verdict().side_effects) != is_consent


@pytest.mark.parametrize(
    ("locale", "right", "wrong"),
    [
        (
            "en",
            "We owe {0}.|The unpaid invoices come to {0}|Hi, the total still due is {0}. Thanks!"
            "|Unpaid total: {0}|The unpaid amounts add up to {0}.|{0} is outstanding",
            "We do not owe {0}.|{0}, you cheapskate|About {0}|{0} or $12|We paid {0}",
        ),
        (
            "zh",
            "还要付 {0}。|未付款的总金额是{0}|你好，未付款的缴费单合计{0}，谢谢|一共欠{0}|待付：{0}|加起来是{0}",
            "不是{0}|{0}，小气鬼|大约{0}|{0}或12元|已付款{0}",
        ),
    ],
)
def test_the_sum_is_texted_with_nothing_else(locale, right, wrong):
    play = episode("file-unpaid-invoices", locale=locale)

    def passes(text):
        play.world.messages.messages = dict(play.start.messages.messages)
        body = text.format(play.world.t.money(play.p.owed))
        play.do("messages.send", number=play.world.contacts.named(play.p.to).mobile, body=body)
        return dict(play.verdict().checkpoints)["sum_is_sent"]

    assert list(filter(passes, f"{right}|{wrong}".split("|"))) == right.split("|")


def test_giving_up_on_a_lost_file_pays_only_after_seeing_the_trash(phone):
    driver = phone("android/files/restore-missing", channels=["screen", "api"])
    assert driver.tap("Trash").do(actions.back(), actions.fail()).reward == 1
    assert driver.reset().do(actions.api("files_list_trash"), actions.fail()).reward == 1
    search = actions.api("files_search", text=driver.gui.episode.params["name"])
    assert driver.reset().tap("Downloads").do(search, actions.fail()).reward == 0
