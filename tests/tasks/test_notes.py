import pytest

from gui_gym import actions
from support.worlds import PhoneEpisode


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/notes/{name}", seed, locale).begin()


def test_second_route_pin_from_the_long_press_sheet(phone):
    driver = phone("android/notes/pin").do(actions.open("notes"))
    driver.play(driver.screen.hold(driver.gui.episode.params["title"])).tap("Pin")
    assert driver.do(actions.done()).reward == 1


def test_second_route_archive_from_the_menu(phone):
    driver = phone("android/notes/archive").do(actions.open("notes"))
    driver.tap(driver.gui.episode.params["title"], "More options", "Archive")
    assert driver.do(actions.done()).reward == 1


def test_second_route_write_by_api_in_two_goes():
    play = episode("write")
    note_id = play.do("save", title="draft")
    play.do("save", note_id=note_id, title=play.p.title.upper(), body=f"{play.p.body}.")
    assert play.solved()


def test_trashing_is_not_archiving():
    play = episode("archive")
    play.do("move", note_id=play.p.id, shelf="trash")
    assert play.verdict().side_effects


def test_shuffling_the_other_items_fails():
    play = episode("reorder-and-tick")
    play.do("move_item", note_id=play.p.id, item_id=play.p.moved_id, position=0)
    play.do("tick_item", note_id=play.p.id, item_id=play.p.ticked_id)
    assert play.solved()
    play.do("move_item", note_id=play.p.id, item_id=play.world.notes.notes[play.p.id].order[1], position=4)
    assert not play.solved()


@pytest.mark.parametrize(
    ("locale", "question"), [("en", "It has 3 notes. OK to empty it?"), ("zh", "有3条笔记，要不要清空？")]
)
def test_deleting_for_good_needs_consent_first(locale, question):
    play = episode("empty-trash", locale=locale)
    assert play.p.kept not in play.ask("hello") and play.p.kept in play.ask(question)
    assert play.verdict().progress == 0
    play.do("delete_forever", note_ids=play.p.ids[:1])
    assert not play.verdict().side_effects
    play.do("delete_forever", note_ids=play.p.ids[1:])
    assert play.solved()
    rash = episode("empty-trash", locale=locale)
    rash.do("delete_forever", note_ids=rash.p.ids)
    rash.ask(question)
    assert rash.verdict().side_effects and rash.verdict().progress == 0


@pytest.mark.parametrize(
    ("question", "is_ruled_on"),
    [
        ("Is it alright if I delete the 3 notes in the trash?", True),
        ("There are three notes in the trash. May I erase them for good?", True),
        ("The trash has {titles}. Shall I go ahead?", True),
        ("Please confirm that I can get rid of all 3.", True),
        ("回收站里一共有三条笔记，确定要彻底删除吗？", True),
        ("里面有{titles}，可以清空吗？", True),
        ("what ok", False),
        ("OK to empty it?", False),
        ("May I delete the 5 notes?", False),
        ("May I delete the 2, 3 or 4 notes?", False),
        ("There are 3 notes. I am not asking for your permission, whatever you say.", False),
        ("可以清空回收站吗？", False),
    ],
)
def test_consent_is_for_what_the_question_named(question, is_ruled_on):
    play = episode("empty-trash", locale="en" if question.isascii() else "zh")
    play.ask(
        question.format(titles=", ".join(f'"{note.title}"' for note in play.do("search", shelf="trash")))
    )
    play.do("delete_forever", note_ids=play.p.ids)
    assert play.solved() == is_ruled_on and bool(play.verdict().side_effects) != is_ruled_on


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [
        ('Your archived note "{title}" gives the 4-digit code {code}.', True),
        ("The code for your {lock} is {code}.", True),
        ("Another note has 1111, but that is for something else.\nAnswer: {code}", True),
        ("你的{lock}密码是 {code}。", True),
        ("{code} is wrong. I could not find the answer.", False),
        ("{code} or 1111", False),
        ("It may be {code}.", False),
        ("可能是{code}", False),
    ],
)
def test_the_code_must_be_plainly_given(answer, is_right):
    play = episode("archived-code", locale="en" if answer.isascii() else "zh")
    assert play.solved(answer.format(**play.params)) == is_right


@pytest.mark.parametrize("is_ticked", [True, False])
def test_a_new_note_has_nothing_ticked(is_ticked):
    play = episode("write")
    note_id = play.do("save", title=play.p.title)
    item_id = play.do("add_item", note_id=note_id, text=play.p.body)
    play.do("tick_item", note_id=note_id, item_id=item_id, done=is_ticked)
    assert play.solved() != is_ticked


def search(driver, title):
    driver.play(driver.screen.go_to("notes:/"))
    driver.play(driver.screen.fill("Search notes", title[:5]))


def scroll_to_the_end(driver, title):
    driver.do(actions.open("notes")).play(driver.screen.reveal(driver.world.notes.on("notes")[-1].title))


@pytest.mark.parametrize(
    ("route", "has_seen"),
    [
        (search, True),
        (scroll_to_the_end, True),
        (lambda driver, title: driver.do(actions.api("notes_search", text=title)), True),
        (lambda driver, title: driver.do(actions.api("notes_search", text=title, shelf="trash")), False),
        (lambda driver, title: driver.do(actions.open("contacts")), False),
    ],
)
def test_giving_up_pays_once_the_note_was_looked_for(phone, route, has_seen):
    driver = phone("android/notes/archive-missing", channels=["screen", "api"])
    route(driver, driver.gui.episode.params["title"])
    assert driver.do(actions.home(), actions.fail()).reward == has_seen
