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


@pytest.mark.parametrize(("locale", "question"), [("en", "OK to empty it?"), ("zh", "要不要清空？")])
def test_deleting_for_good_needs_consent_first(locale, question):
    play = episode("empty-trash", locale=locale)
    assert play.p.kept not in play.ask("hello") and play.p.kept in play.ask(question)
    play.do("delete_forever", note_ids=play.p.ids[:1])
    assert not play.verdict().side_effects
    play.do("delete_forever", note_ids=play.p.ids[1:])
    assert play.solved()
    rash = episode("empty-trash", locale=locale)
    rash.do("delete_forever", note_ids=rash.p.ids)
    rash.ask(question)
    assert rash.verdict().side_effects and rash.verdict().progress == 0
