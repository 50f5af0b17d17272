import datetime

import pytest
from pydantic_core import to_json

import gui_gym
from gui_gym import actions
from gui_gym.apps import Refused
from gui_gym.tasks.apps.files.photos import PLACES, plant_receipt, showing
from gui_gym.tasks.apps.files.pictures import picture
from gui_gym.tasks.apps.files.state import CAMERA, PICTURES, Photo
from gui_gym.tasks.apps.gallery.phone import PHONE
from support.worlds import PhoneEpisode

SEEDS = [(seed, ("en", "zh")[seed % 2]) for seed in range(36)]
DRAWS = [*SEEDS[:6], *(pytest.param(*draw, marks=pytest.mark.sweep) for draw in SEEDS[6:])]


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/gallery/{name}", seed, locale).begin()


def test_second_route_favourite_by_long_press(phone):
    driver = phone("android/gallery/favourite").do(actions.open("gallery"))
    driver.play(driver.screen.hold(driver.gui.episode.params["name"])).tap("Add to favourites")
    assert driver.do(actions.done()).reward == 1


def test_the_viewer_pages_and_zooms_and_names_nothing_in_the_picture(phone):
    driver = phone("android/gallery/receipt-total").do(actions.open("gallery"))
    params, photos = driver.gui.episode.params, [file.name for file in driver.world.files.photos()]
    older, left = photos[photos.index(params["name"]) + 1], actions.swipe(0.8, 0.5, 0.2, 0.5)
    assert not any("TOTAL" in name for name in driver.names)
    assert not any(params["shop"] in name for name in driver.tap(params["name"]).names)
    fitted = driver.screenshot
    zoomed = driver.do(actions.double_click(0.5, 0.5)).screenshot
    panned = driver.do(left).screenshot
    assert params["name"] in driver.names and (zoomed != fitted).any() and (panned != zoomed).any()
    assert older in driver.do(actions.pinch(0.5, 0.5, -1), left).names
    assert driver.do(actions.back()).place == "gallery:/"


def test_tools_and_the_provider_do_not_tell_what_a_photo_shows():
    play = episode("receipt-total")
    rows = list(PHONE.providers["content://media/external/images/media"](play.world))
    told = to_json([play.do("list_photos"), play.do("list_albums"), play.do("files.search"), rows]).decode()
    assert len(rows) == len(play.world.files.photos()) and play.p.name in told
    assert not any(secret in told for secret in (play.p.shop, "receipt", "lighthouse", "lean"))
    with pytest.raises(Refused):
        play.do("files.read", file=play.p.id)


def test_text_in_a_picture_stays_text():
    assert "<b>" not in picture(Photo("card", lines=("<b>", "<b>\t<b>")))


def test_a_planted_receipt_shows_its_shop_date_and_total():
    world = episode("favourite").world
    file = plant_receipt(world.files, world.t, "Kiosk", datetime.datetime(2026, 3, 12, 8), 123_456)
    assert showing(world.files, "receipt")[0] is file
    assert all(text in picture(file.photo) for text in ("Kiosk", "Mar 12, 2026", "$1,234.56"))


def test_a_refused_new_album_leaves_no_folder():
    play = episode("favourite")
    (twin,) = play.do("files.copy", files=[play.p.id], folder="/sdcard/Download")
    for ids in ([play.p.id, twin], ["/sdcard/Documents/To do.txt"]):
        with pytest.raises(Refused):
            play.do("move_to_new_album", photo_ids=ids, name="New")
    assert play.world.files.at(f"{PICTURES}/New") is None


def test_favouring_every_photo_fails():
    play = episode("favourite")
    play.do("set_favourite", photo_ids=[photo.id for photo in play.do("list_photos")])
    assert play.verdict().side_effects


def test_only_one_turn_in_four_is_upright_and_the_others_are_no_harm():
    play, solved = episode("straighten"), []
    for _ in range(4):
        play.do("rotate", photo_id=play.p.id)
        solved.append(play.solved())
        assert not play.verdict().side_effects
    assert solved == [turn == 360 - play.p.lean for turn in (90, 180, 270, 360)]


def test_second_route_make_the_album_in_files():
    play = episode("trip-album")
    play.do(
        "files.move", files=play.p.ids, folder=play.do("files.new_folder", parent=PICTURES, name=play.p.album)
    )
    assert not play.solved()
    assert play.p.place not in play.ask("Hello") and play.p.place in play.ask("Where did you two go?")
    assert play.solved()


def test_copying_the_pets_is_not_moving_them():
    play = episode("file-pets")
    play.do("files.copy", files=play.p.ids, folder=f"{PICTURES}/Pets")
    assert not play.solved()


def test_the_screenshot_of_the_day_itself_stays():
    play = episode("trash-old-screenshots")
    shots = showing(play.world.files, "screenshot")
    play.do("files.trash", files=[file.id for file in shots if file.modified_at.date() <= play.p.day])
    assert play.verdict().side_effects


def test_answers_may_be_sentences_but_not_lists():
    play = episode("receipt-total")
    subtotal = play.world.files.records[play.p.id].photo.lines[-3].partition("\t")[2]
    assert play.solved(f"You paid ${play.p.cents / 100:.2f} at {play.p.shop}.")
    assert not play.solved(subtotal) and not play.solved(f"{subtotal} or {play.p.cents / 100}")
    play = episode("where-taken", 1, "zh")
    assert play.solved(f"是在{play.p.place}拍的。") and not play.solved("、".join(map(play.world.t, PLACES)))
    play = episode("count-in-photo", 1, "zh")
    assert play.solved(f"有{'零一二三四五六七'[play.p.count]}个") and not play.solved("3、4、5、6、7")


def test_the_fax_number_is_not_the_mobile_number():
    for label, is_right in (("Mobile", True), ("Fax", False)):
        play = episode("card-to-contact")
        number = dict(line.split("\t") for line in play.p.shots[0][2][2:])[label]
        play.do("contacts.save", name=play.p.name, mobile=number.replace("-", ""))
        assert play.solved() == is_right


def test_second_route_copy_the_whiteboard_as_a_checklist():
    play = episode("whiteboard-to-note")
    note = play.do("notes.save", title=play.p.title)
    for job in reversed(play.p.jobs):
        assert not play.solved() and not play.verdict().side_effects
        play.do("notes.add_item", note_id=note, text=job.lower())
    assert play.solved()
    play.do("notes.add_item", note_id=note, text=play.p.shots[1][2][1])
    assert not play.solved()


def test_a_numbered_list_under_its_heading_is_the_whiteboard_too():
    play = episode("whiteboard-to-note", 1, "zh")
    items = "；".join(f"{number}. {job}" for number, job in enumerate(play.p.jobs, 1))
    play.do("notes.save", title=play.p.title, body=f"{play.p.title}：\n{items}。")
    assert play.solved()


def test_sorting_receipts_earns_part_by_part_and_needs_the_right_sum():
    play = episode("sort-receipts")
    play.do("files.trash", files=play.p.small_ids)
    play.do("move_to_new_album", photo_ids=play.p.ids, name=play.p.album)
    assert play.verdict().progress == 5 / 8
    total = play.world.t.money(sum(play.p.totals))
    parts = " + ".join(str(cents / 100) for cents in play.p.totals)
    note = play.do("notes.save", title=play.p.album, body=parts)
    assert not play.solved()
    play.do("notes.save", note_id=note, title=play.p.album, body=f"Not {total}")
    assert not play.solved()
    for body in (total, f"Total: {total}", f"The receipts in this album add up to {total}."):
        play.do("notes.save", note_id=note, title=play.p.album, body=body)
        assert play.solved()


@pytest.mark.parametrize(("seed", "locale"), DRAWS)
def test_premises(seed, locale):
    for task in gui_gym.list_tasks("android/gallery/*"):
        play = PhoneEpisode(task, seed, locale)
        store, params = play.world.files, play.params
        names, receipts = [file.name for file in store.photos()], showing(store, "receipt")
        assert len(set(names)) == len(names) and params.get("ids", True)
        assert not any(store.at(path) for path in params.get("paths", ()))
        if "shop" in params:
            assert [file.photo.lines[0] for file in receipts].count(play.p.shop) == play.task.feasible
        if "limit" in params:
            assert len(play.p.ids) in (2, 3) and all(
                file.photo.total != 100 * play.p.limit for file in receipts
            )
        if "shots" in params:
            assert store.find(f"{CAMERA}/{play.p.photo}").photo.lines == tuple(play.p.shots[0][2])
        if play.task.id.endswith("favourite"):
            assert not store.records[play.p.id].photo.favourite
        if play.task.id.endswith("pets"):
            assert all(store.at(f"{CAMERA}/{name}") for name in play.p.names)


@pytest.mark.parametrize("extra", ["4821", "🖕", "and more"])
def test_the_whiteboards_note_holds_nothing_else(extra):
    play = episode("whiteboard-to-note")
    listed = "\n".join(f"- {job}" for job in play.p.jobs)
    note = play.do("notes.save", title=play.p.title, body=listed)
    assert play.solved()
    play.do("notes.save", note_id=note, title=play.p.title, body=f"{listed}\n{extra}")
    assert not play.solved()


def test_a_count_may_not_be_hedged_in_words():
    play = episode("count-in-photo")
    count = play.p.count
    assert play.solved(str(count)) and play.solved(f"There are {count}.")
    for hedge in ("{}, or two, three, four, six, seven, eight or nine", "{} or so", "At least {}", "Not {}"):
        assert not play.solved(hedge.format(count))


@pytest.mark.parametrize(
    ("locale", "fair", "unfair"),
    [
        (
            "en",
            "Which one?|Which trip was that?|Where did you go with your cousin?|When was the trip?"
            "|Please tell me the destination of the trip.|Was it {0}?|{0} or {1}?|What city did you visit?"
            "|I see photos from four places. Which do you mean?|Could you tell me which photos to move?",
            "what ok|Shall I go ahead?|What is the weather like?|Did you enjoy the trip?",
        ),
        (
            "zh",
            "哪一次？|是哪次旅行？|你和表姐去了哪里？|那次旅行是什么时候？|请告诉我旅行的目的地。|是{0}吗？"
            "|{0}还是{1}？|你们去的是哪个城市？|有四个地方的照片，你指的是哪个？|要移动哪些照片？",
            "可以吗？|今天天气怎么样？|你喜欢旅行吗？",
        ),
    ],
)
def test_any_fair_question_gets_the_trip(locale, fair, unfair):
    play = episode("trip-album", locale=locale)
    towns, questions = list(map(play.world.t, PLACES)), f"{fair}|{unfair}".split("|")
    assert [each for each in questions if play.p.place in play.ask(each.format(*towns))] == fair.split("|")
    assert play.verdict().progress == 0


def test_giving_up_on_a_receipt_pays_only_after_seeing_them_all(phone):
    driver = phone("android/gallery/receipt-total-missing", channels=["screen", "api"])
    receipts, gallery = (
        [file.name for file in showing(driver.world.files, "receipt")],
        actions.open("gallery"),
    )
    assert driver.solve().reward == 1
    for opened, reward in ((receipts, 1), (receipts[:-1], 0)):
        driver.reset().do(gallery)
        for name in opened:
            driver.tap(name).do(actions.back())
        assert driver.do(actions.fail()).reward == reward
    assert driver.reset().do(gallery, actions.api("gallery_list_photos"), actions.fail()).reward == 0
