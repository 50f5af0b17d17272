"""The tasks for several devices: their proofs, and routes other than the oracle's."""

import shlex

import pytest

import gui_gym
from gui_gym import actions
from gui_gym.proofs import prove
from gui_gym.tasks.desktop import shell
from gui_gym.tasks.travel.search import search_flights
from support.driver import Driver
from support.sweeps import sweep_but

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


@pytest.mark.parametrize("name", sweep_but(TASKS, "receipts/sum", "codes/sign-in", "mail-report", "rebook"))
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
        ("cp {path} Quillbox/Report.xlsx", "Report.xlsx", True),
        ("cp {path} Quillbox/Report.pdf", "Report.pdf", False),
    ],
)
def test_the_report_may_be_saved_again_but_must_open_as_it_did(start, command, name, wanted):
    driver, p = start("files/mail-report")
    driver.do(actions.cli(command.format(path=shlex.quote(p["path"]))))
    attached = [f"/sdcard/Quillbox/{name.format_map(p)}"]
    driver.do(*on("phone", actions.api("mail_send", to=p["email"], subject=p["subject"], files=attached)))
    assert (outcome(driver) == "success") == wanted


@pytest.mark.parametrize(
    ("line", "wanted"),
    [("Code: {code}", True), ("{other}", False), ("{code} or {other}", False), ("{code}1", False)],
)
def test_the_pickup_code_is_that_parcels_alone(start, line, wanted):
    driver, p = start("codes/pickup")
    assert (outcome(driver.do(shell.append(p["path"], line.format_map(p)))) == "success") == wanted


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
