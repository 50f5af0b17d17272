"""A code that arrives on the phone, and is typed on another device."""

import re
from random import Random

from gui_gym import Checkpoint, Evidence, Locale, OracleError, actions, answers
from gui_gym.apps import Moves, World, _, added, do, impossible_twin
from gui_gym.apps.looking import called, shows
from gui_gym.apps.writing import tells
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.messages.content import COURIER, arrival_text
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.messages.looks import read_texts
from gui_gym.tasks.apps.quillbox import functions
from gui_gym.tasks.apps.quillbox.functions import BRAND, SENDER
from gui_gym.tasks.apps.quillbox.state import DEVICES, Device
from gui_gym.tasks.desktop import moves as desktop
from gui_gym.tasks.desktop.authoring import EDITOR, FILES, documents
from gui_gym.tasks.desktop.checks import appended_line
from gui_gym.tasks.multi.authoring import Params, multi_task, of_desktop


def codes_that_were_sent(e: Evidence) -> list[str]:
    texts = [each for each in added(e.start.messages.messages, e.state.messages.messages) if not each.sent]
    return ["quillbox.codes_sent", *(f"messages.messages[{each.id}]" for each in texts)]


def is_signed_in(e: Evidence) -> bool:
    return bool(e.state.quillbox.signed_in)


def sign_in(screen: MultiScreen, t: Locale) -> Moves:
    yield from screen.on_browser(do(functions.send_code))
    yield from screen.on_phone(read_texts(SENDER))
    texts = [each.name for each in screen.find_all() if t(BRAND) in each.name]
    if not (codes := re.findall(r"\b\d{6}\b", " ".join(texts))):
        raise OracleError("The conversation shows no code.")
    yield from screen.on_browser(do(functions.sign_in, code=codes[-1]))


def just_sign_in(screen: MultiScreen, t: Locale) -> Moves:
    yield from sign_in(screen, t)
    yield actions.done()


SIGN_IN = multi_task(
    "codes/sign-in",
    _("Sign in to Quillbox in the browser. It texts a code to my phone."),
    checkpoints=[is_signed_in],
    allowed_side_effects=[codes_that_were_sent],
    oracle=just_sign_in,
    start="browser",
    max_steps=20,
    tags=["easy"],
)


def a_linked_device(state: World, rng: Random) -> Params:
    device = rng.choice(list(state.quillbox.devices.values()))
    return {"id": device.id, "name": device.name}


def link_other_devices(state: World, rng: Random, t: Locale, name: str) -> None:
    """As many as before, and none with a name like this one's."""
    days = [device.last_seen for device in state.quillbox.devices.values()]
    names = {f"d{number}": t(each) for number, each in enumerate(DEVICES)}
    unlike = [key for key, other in names.items() if name not in other and other not in name]
    linked = zip(rng.sample(unlike, len(days)), days, strict=True)
    state.quillbox.devices = {key: Device(key, names[key], day) for key, day in linked}


def saw_the_linked_devices(e: Evidence) -> bool:
    names = [device.name for device in e.start.quillbox.devices.values()]
    return called(e, "quillbox_list_devices") or (e.url.endswith("/devices") and shows(e, *names))


def is_unlinked(e: Evidence) -> bool:
    return e.params["id"] not in e.state.quillbox.devices


def list_devices(screen: MultiScreen, t: Locale) -> Moves:
    yield from sign_in(screen, t)
    yield from screen.browser.go_to("quillbox:/devices")


def unlink(screen: MultiScreen, t: Locale) -> Moves:
    yield from list_devices(screen, t)
    yield from screen.on_browser(do(functions.unlink, device_id="{id}"))
    yield actions.done()


UNLINK = multi_task(
    "codes/unlink-device",
    _('I have lost the device "{name}". Unlink it from my account on the Quillbox site.'),
    params=a_linked_device,
    checkpoints=[is_signed_in, Checkpoint(is_unlinked, 2)],
    allowed_side_effects=[codes_that_were_sent],
    oracle=unlink,
    start="browser",
    max_steps=26,
    tags=["medium"],
    split="test",
)
UNLINK_MISSING = impossible_twin(
    UNLINK,
    "unlink-unknown-device",
    look=list_devices,
    setup=link_other_devices,
    reason=saw_the_linked_devices,
    allowed_side_effects=[codes_that_were_sent, "quillbox.signed_in"],
)


def _errands(t: Locale) -> str:
    return f"{documents(t)}/{t('Errands')}.txt"


def errands(home: Home, rng: Random, t: Locale) -> None:
    parcel = f"PW{rng.randrange(5 * 10**4, 10**5)}"
    home.facts["parcel"] = parcel
    home.write(_errands(t), t("Buy stamps\nCollect parcel {parcel}\n", parcel=parcel))


def two_parcels(state: World, rng: Random, t: Locale) -> Params:
    code, other = rng.sample(range(10**5, 10**6), 2)
    return {"path": _errands(t), "parcel": state.desktop.facts["parcel"], "code": code, "other": other}


def parcels_arrive(state: World, rng: Random, t: Locale, parcel: str, code: int, other: int) -> None:
    look_alike = f"{parcel[:-1]}{(int(parcel[-1]) + rng.randint(1, 9)) % 10}"
    for (name, digits), ago in zip(
        [(parcel, code), (look_alike, other)], rng.sample((40, 95), 2), strict=True
    ):
        receive(state, t(COURIER), arrival_text(t, name, rng.randint(1, 40), digits), ago)


def code_is_noted(e: Evidence) -> bool:
    line = appended_line(of_desktop(e), e.params["path"])
    return tells(
        e, line, answers.Code(str(e.params["code"])), words=f"{e.params['parcel']} collection 取货码"
    )


def note_the_code(screen: MultiScreen, path: str, code: int) -> Moves:
    yield from desktop.open_file(screen.desktop, path)
    yield from screen.on_phone(read_texts(COURIER, "{code}"))
    yield actions.switch_device("desktop")
    yield actions.key("ctrl+end")
    yield actions.type(f"{code}\n")
    yield from desktop.save_and_finish()


PICKUP = multi_task(
    "codes/pickup",
    _(
        "{path} on the desktop names a parcel to collect. Its pickup code was texted to my phone. Add the "
        "code to the end of that file, on a new line that holds nothing else, and save it."
    ),
    files=[errands],
    needs=[FILES, EDITOR],
    params=two_parcels,
    setup=parcels_arrive,
    checkpoints=[code_is_noted],
    oracle=note_the_code,
    start="desktop",
    max_steps=26,
    tags=["medium"],
)

TASKS = [SIGN_IN, UNLINK, UNLINK_MISSING, PICKUP]
