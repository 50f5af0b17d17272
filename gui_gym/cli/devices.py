"""`gui-gym devices`."""

import time
from typing import Annotated

import typer

from gui_gym import GuiGymError, UsageError
from gui_gym.cli.options import optional
from gui_gym.cli.output import console, errors
from gui_gym.envs.adb.env import TIMEOUT
from gui_gym.envs.adb.faults import DEVICE
from gui_gym.envs.adb.lease import probe as probe_device
from gui_gym.envs.adb.ledger import Ledger, Record, Trouble, known_serials
from gui_gym.envs.adb.link import Link, Listed, list_devices


def devices(
    probe: Annotated[
        bool, typer.Option("--probe", help="Try the devices of the repair queue now, and put them back.")
    ] = False,
    forget: Annotated[str | None, optional("Take this serial off the repair queue.")] = None,
) -> None:
    """List Android devices, who has leased them, and the repair queue."""
    if forget is not None:
        if forget not in known_serials():
            raise UsageError(f"Nothing is recorded of {forget!r}.")
        Ledger(forget).forget()
    for serial in known_serials() if probe else ():
        try:
            probe_device(Link(serial, TIMEOUT))
        except GuiGymError as error:
            errors.print(str(error))
    try:
        seen = {each.serial: each for each in list_devices(TIMEOUT)}
    except GuiGymError as error:  # the queue is worth showing all the same
        errors.print(f"Warning: {error}")
        seen = {}
    known = known_serials()
    records = {serial: Ledger(serial).current() for serial in known}
    listed = [seen.get(serial) or Listed(serial, "absent") for serial in sorted({*seen, *known})]
    width = max((len(each.serial) for each in listed), default=0)
    for each in listed:
        use = _use(records.get(each.serial) or Record(serial=each.serial), each.state == "device")
        console.print(f"{each.serial:{width}}  {each.state:12}  {each.model or '-':20}  {use}")
    if not listed:
        console.print("adb sees no device.")
    queue = [(r.serial, part, t) for r in records.values() for part, t in r.troubles.items() if t.pause]
    console.print(f"\nRepair queue: {len(queue) or 'empty'}", style="bold")
    for serial, part, trouble in sorted(queue, key=lambda entry: entry[2].since):
        console.print(f"{serial:{width}}  {part}: {_history(trouble)}")
        console.print(f"{'':{width}}  {trouble.error.removeprefix(f'{serial}: ')}", style="yellow")


def _use(record: Record, is_reachable: bool) -> str:
    notes = [f"{slot} leased by {who}" for slot, who in record.holders.items()]
    for part, trouble in record.troubles.items():
        state = "set aside" if trouble.pause else f"failed {trouble.failures} in a row"
        notes.append(state if part == DEVICE else f"{part} {state}")
    if record.changes.keys() - record.holders.keys():
        notes.append("has changes to undo")
    return "; ".join(notes) or ("free" if is_reachable else "-")


def _history(trouble: Trouble) -> str:
    since, left = (
        time.strftime("%Y-%m-%d %H:%M", time.localtime(trouble.since)),
        trouble.probe_at - time.time(),
    )
    probe = f"probed again in {left:.0f} s" if left >= 1 else "probed when it is next wanted"
    return f"{trouble.failures} failed since {since}, {probe}"
