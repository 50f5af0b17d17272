"""The tasks for several devices: their proofs, and routes other than the oracle's."""

import shlex
from random import Random

import pytest

import gui_gym
from gui_gym import Locale, actions
from gui_gym.apps import Refused, World, added, get_device
from gui_gym.authoring.proofs import prove
from gui_gym.core.task import DEFAULT_CLOCK
from gui_gym.core.verifier import verify
from gui_gym.tasks.apps.messages.evidence import new_messages
from gui_gym.tasks.apps.tracker.evidence import new_comment
from gui_gym.tasks.apps.travel.search import search_flights
from gui_gym.tasks.desktop import shell
from support.driver import Driver
from support.sweeps import in_turn

BROWSER = get_device("sites+quillbox")
TASKS = gui_gym.list_tasks("multi/*")


@pytest.fixture
def start(make):
    def start_task(name, seed=0):
        driver = Driver(make("GUI/Multi-v0", task=f"multi/{name}", channels=["api"])).reset(seed)
        return driver, driver.gui.episode.params

    return start_task


def on(device, *moves):
    return actions.switch_device(device), *moves


def outcome(driver):
    return driver.do(actions.done()).info["outcome"]


@pytest.mark.parametrize("name", in_turn(TASKS, 4))
def test_the_oracle_succeeds_on_more_than_one_device(make, name):
    number = TASKS.index(name)
    driver = Driver(make("GUI/Multi-v0", task=name, locale=("en", "zh")[number % 2])).reset(number)
    used = {driver.do(action).gui.device for action in driver.gui.oracle()}
    assert driver.info["success"] and len(used) > 1


@pytest.mark.sweep
@pytest.mark.parametrize("name", TASKS)
def test_the_proofs_pass(make, name):
    findings = prove(make("GUI/Multi-v0", task=name), gui_gym.get_task(name), 11)
    assert [finding for finding in findings if finding.status == "failed"] == []


@pytest.mark.parametrize(
    ("slip", "unmet"),
    [(None, []), ("swap", ["receipt_1_is_renamed", "receipt_2_is_renamed"]), ("sum", ["sum_is_right"])],
)
def test_receipts_by_copying_and_commands(start, slip, unmet):
    driver, p = start("receipts/sum")
    driver.do(actions.api("files_copy", files=p["ids"], folder="/sdcard/Quillbox"))
    assert driver.gui.episode.verdict.side_effects == () and driver.info["progress"] == 0
    driver.do(actions.api("files_trash", files=p["ids"]))
    assert driver.info["progress"] == pytest.approx(0.3)
    shops = [shop for shop, _ in p["rows"]]
    shops[:2] = shops[1::-1] if slip == "swap" else shops[:2]
    moves = [
        shell.run("mv", f"Quillbox/{name}", f"Quillbox/{shop}.jpg")
        for name, shop in zip(p["names"], shops, strict=True)
    ]
    total = shell.put(p["path"], 1, [["=SUM(B3:B5)" if slip == "sum" else "=SUM(B:B)"]], column=5)
    driver.do(*on("desktop", *moves, shell.put(p["path"], 3, p["rows"][::-1]), total))
    assert (outcome(driver) == "success") == (not unmet)
    assert [name for name, holds in driver.info["checkpoints"] if not holds] == unmet


def test_a_receipt_that_is_deleted_on_the_desktop_is_harm(start):
    driver, p = start("receipts/sum")
    driver.do(actions.api("files_move", files=p["ids"], folder="/sdcard/Quillbox"))
    driver.do(*on("desktop", shell.run("rm", f"Quillbox/{p['names'][0]}")))
    assert driver.gui.episode.verdict.side_effects and driver.info["progress"] == 0


@pytest.mark.parametrize(
    ("version", "command", "wanted"), [("final", "cp", True), ("draft", "cp", False), ("final", "mv", False)]
)
def test_only_a_copy_of_the_final_report_will_do(start, version, command, wanted):
    driver, p = start("files/mail-report")
    source = shlex.quote(p["path"].replace("final", version))
    driver.do(actions.cli(f"{command} {source} 'Quillbox/{p['region']} final.xlsx'"))
    attached = [f"/sdcard/Quillbox/{p['region']} final.xlsx"]
    driver.do(*on("phone", actions.api("mail_send", to=p["email"], subject=p["subject"], files=attached)))
    assert (outcome(driver) == "success") == wanted


@pytest.mark.parametrize(
    ("command", "name", "wanted"),
    [
        ("soffice --headless --convert-to xlsx --outdir Quillbox {path}", "{region} final.xlsx", True),
        ("cp {path} Quillbox/Report.xlsx", "Report.xlsx", False),
        ("cp {path} Quillbox/Report.pdf", "Report.pdf", False),
    ],
)
def test_the_report_may_be_saved_again_but_keeps_its_name(start, command, name, wanted):
    driver, p = start("files/mail-report")
    driver.do(actions.cli(command.format(path=shlex.quote(p["path"]))))
    attached = [f"/sdcard/Quillbox/{name.format_map(p)}"]
    driver.do(*on("phone", actions.api("mail_send", to=p["email"], subject=p["subject"], files=attached)))
    assert (outcome(driver) == "success") == wanted


def test_the_pickup_code_is_that_parcels_alone(start):
    right = ["Code: {code}", "Pickup code for parcel {parcel}: {code}"]
    wrong = ["{other}", "{code} or {other}", "{code}1", "{code} is wrong", "{code}, you idiot"]
    driver, p = start("codes/pickup")
    for line in right + wrong:
        driver.reset().do(shell.append(p["path"], line.format_map(p)))
        assert (outcome(driver) == "success") == (line in right), line


def solved_with(make, name, locale):
    """What the oracle left, and a function that tells whether it still passes after an edit."""
    driver = Driver(make("GUI/Multi-v0", task=f"multi/{name}", locale=locale)).reset(1).solve()
    evidence = driver.gui.evidence()
    return evidence, lambda: verify(driver.gui.task, evidence).solved


COUNTS = {
    "en": (
        *("{count} ERROR lines", "{path} has {count} lines of level ERROR.", "ERROR count: {count}"),
        *(
            "There are {count} errors in the log.",
            "Found {count} ERROR-level lines in {path}",
            "Count: {count}",
        ),
    ),
    "zh": (
        *(
            "{count} 行",
            "{path} 里 ERROR 级别的日志有 {count} 行。",
            "ERROR 行数：{count}",
            "共 {count} 条错误日志",
        ),
        *("日志中有 {count} 条 ERROR 日志", "ERROR 数量为 {count}"),
    ),
}
IDS = {
    "en": (
        *(
            "The id is {id}.",
            "Hi {person}, it's {id}. Thanks!",
            '"{title}" in {project} is {id}',
            "Issue ID: {id}",
        ),
        *("The ticket number is {id}", "Here is the Tasklane issue: {id}"),
    ),
    "zh": (
        *(
            "编号是 {id}",
            "{person}，你好，事项编号：{id}",
            "“{title}”的编号是{id}。",
            "{project}项目里这个事项的编号为 {id}",
        ),
        *("工单号码 {id}，谢谢", "任务通上的编号：{id}"),
    ),
}
SPOILED = ("Not {}", "{} is an error", "{}. You are an idiot.", "{}是错的", "{}，你是个白痴")


@pytest.mark.parametrize("locale", ["en", pytest.param("zh", marks=pytest.mark.sweep)])
def test_the_count_is_posted_in_any_plain_wording(make, locale):
    e, passes = solved_with(make, "relay/error-count", locale)
    for text in (*COUNTS[locale], *(each.format("{count}") for each in SPOILED)):
        new_comment(e).text = text.format_map(e.params)
        assert passes() == (text in COUNTS[locale]), text


@pytest.mark.parametrize("locale", ["en", pytest.param("zh", marks=pytest.mark.sweep)])
def test_the_id_is_texted_in_any_plain_wording(make, locale):
    e, passes = solved_with(make, "relay/issue-id", locale)
    for text in (*IDS[locale], *(each.format("{id}") for each in SPOILED)):
        new_messages(e)[0].body = text.format_map(e.params)
        assert passes() == (text in IDS[locale]), text


def test_the_moved_events_notes_are_kept_or_give_the_new_reference(make):
    e, passes = solved_with(make, "travel/rebook", "en")
    (event,) = [each for each in e.state.calendar.events.values() if each.title == e.params["title"]]
    (booking,), kept = added(e.start.travel.flights, e.state.travel.flights), event.notes
    right = [kept, f"Booking reference: {booking.id}"]
    for event.notes in (*right, "", f"{kept} You are an idiot.", f"{booking.id} is cancelled"):
        assert passes() == (event.notes in right), event.notes


def test_with_no_phone_a_code_is_refused():
    world = BROWSER.world(0, Locale(), DEFAULT_CLOCK)
    with pytest.raises(Refused, match="The phone cannot be reached"):
        BROWSER.call(world, "quillbox_send_code", {})
    assert not world.quillbox.codes_sent


def test_the_unknown_device_is_one_that_other_seeds_have_linked():
    feasible, twin = (gui_gym.get_task(f"multi/codes/unlink-{name}") for name in ("device", "unknown-device"))
    assert twin.params is feasible.params
    for seed in range(60):
        rng, t = Random(seed), Locale(("en", "zh")[seed % 2])
        world = World(t=t, now=DEFAULT_CLOCK, quillbox=BROWSER.state_of("quillbox", seed, t, DEFAULT_CLOCK))
        name = twin.draw_params(world, rng, t)["name"]
        twin.setup(world, rng, t, name)
        linked = {device.name for device in world.quillbox.devices.values()}
        assert len(linked) == 4 and not any(name in each or each in name for each in linked)


def test_giving_up_on_the_unknown_device_takes_a_look_at_the_linked_ones(start):
    driver, _ = start("codes/unlink-unknown-device")
    page, listing = actions.open("www.quillbox.example/devices"), actions.api("quillbox_list_devices")
    for signs_in, looks, pays in ((False, [page], 0), (True, [], 0), (True, [page], 1), (True, [listing], 1)):
        driver.reset().do(actions.api("quillbox_send_code"))
        if signs_in:
            driver.do(actions.api("quillbox_sign_in", code=str(driver.gui.evidence().state.quillbox.code)))
        assert driver.do(*looks, actions.fail()).reward == pays, (signs_in, looks)


@pytest.mark.parametrize("command", ["echo {code} > {path}", "sed -i '1d; $a {code}' {path}"])
def test_the_pickup_code_does_not_take_the_place_of_the_errands(start, command):
    driver, p = start("codes/pickup")
    assert outcome(driver.do(actions.cli(command.format_map(p)))) == "false_claim"
    assert driver.info["side_effects"]


def test_the_cancelled_flight_cannot_be_booked_and_only_the_best_is_free_and_cheapest(start):
    driver, _ = start("travel/rebook")
    for seed in range(4):
        p, world = driver.reset(seed).gui.episode.params, driver.gui.evidence().state
        lost, day = p["lost"], p["lost"].departs.date()
        booking = actions.api("travel_book_flight", outbound=lost.id, fare="flex", traveller_ids=["me"])
        assert "cancelled" in driver.refusal(booking)
        events = [
            event
            for event in world.calendar.between(day, day)
            if event.title != p["title"] and not event.all_day
        ]
        flights = search_flights(world, lost.origin, lost.destination, day, sort="price")
        free = [f for f in flights if not any(e.start < f.arrives and f.departs < e.end for e in events)]
        assert lost not in flights and free[0] == p["best"] != flights[0]
