"""A Quillbox account. Its site asks for a code that goes to the phone."""

import unicodedata

from gui_gym.apps import SYSTEM, World, require
from gui_gym.tasks.apps.messages.content import CODE_SENDERS, code_text
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.quillbox import QUILLBOX
from gui_gym.tasks.apps.quillbox.state import Account, Device, TimedAccount

BRAND, SENDER = CODE_SENDERS[1]
MAX_CODES = 20


@QUILLBOX.sensitive("login")
def send_code(world: World) -> None:
    """Text a new sign-in code to the user's phone."""
    account, t = QUILLBOX.of(world), world.t
    require(account.codes_sent < MAX_CODES, t("Too many codes for today."))
    has_phone = hasattr(world, SYSTEM.name)  # a browser alone has none
    require(has_phone and SYSTEM.of(world).has_signal, t("The phone cannot be reached."))
    account.codes_sent += 1
    if isinstance(account, TimedAccount):
        account.sent_at = world.now
    receive(world, t(SENDER), code_text(t, t(BRAND), account.code), minutes_ago=0)


@QUILLBOX.sensitive("login")
def sign_in(world: World, code: str) -> None:
    """Sign in with the newest code."""
    account, typed = QUILLBOX.of(world), "".join(unicodedata.normalize("NFKC", code).split())
    require(account.codes_sent and typed == str(account.code), world.t("That code is wrong."))
    if isinstance(account, TimedAccount) and account.sent_at:
        is_fresh = (world.now - account.sent_at).total_seconds() <= account.code_seconds
        require(
            is_fresh,
            world.t("That code has expired. A code works for {count} seconds.", count=account.code_seconds),
        )
    account.signed_in = True


@QUILLBOX.function
def list_devices(world: World) -> list[Device]:
    """The other devices that are linked to the account."""
    return list(_signed_in(world).devices.values())


@QUILLBOX.function
def unlink(world: World, device_id: str) -> None:
    """End a device's access for good."""
    del _signed_in(world).devices[device_id]


def _signed_in(world: World) -> Account:
    require(QUILLBOX.of(world).signed_in, world.t("Sign in first."))
    return QUILLBOX.of(world)
