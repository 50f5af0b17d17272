"""What a user can do with calls and voicemail."""

from typing import Annotated, Literal

from pydantic import Field

from gui_gym.apps import Refused, World, require
from gui_gym.tasks.apps.contacts.numbers import canonical, is_number
from gui_gym.tasks.apps.dialer import DIALER
from gui_gym.tasks.apps.dialer.state import Blocked, Call, CallOptions, Ongoing, Voicemail


@DIALER.function
def call_log(world: World, number: str = "", missed: bool = False) -> list[Call]:
    """Past calls, newest first: all, those with one number, or only the missed ones."""
    return [call for call in DIALER.of(world).log(number) if call.kind == "missed" or not missed]


@DIALER.function
def place_call(world: World, number: str) -> str:
    """Call a phone number. This cannot be undone. Returns the call's id."""
    telephone, t = DIALER.of(world), world.t
    require(is_number(number), t("That is not a phone number."))
    require(world.system.has_signal, t("Turn off airplane mode to make a call."))
    require(not telephone.ongoing, t("End the current call first."))
    call = telephone.add_call(number, "outgoing", world.now)
    telephone.ongoing = Ongoing(call.id)
    return call.id


@DIALER.function
def hang_up(world: World) -> None:
    """End the call in progress."""
    telephone = DIALER.of(world)
    call = telephone.calls[_ongoing(world).call_id]
    call.seconds, telephone.ongoing = int((world.now - call.at).total_seconds()), None
    telephone.options = CallOptions()


@DIALER.function
def set_call_option(world: World, option: Literal["muted", "speaker", "held"], on: bool) -> None:
    """Mute the call in progress, put it on the speaker or on hold, or undo that."""
    _ongoing(world)
    setattr(DIALER.of(world).options, option, on)


@DIALER.function
def send_tones(world: World, tones: Annotated[str, Field(pattern=r"^[0-9*#]{1,40}$")]) -> None:
    """Press keys during the call in progress, such as those of an extension."""
    DIALER.of(world).calls[_ongoing(world).call_id].tones += tones


@DIALER.function
def mark_calls_seen(world: World, number: str = "") -> None:
    """Clear the notifications of missed calls: all, or those from one number."""
    for call in call_log(world, number):
        call.seen = True


@DIALER.function
def delete_calls(world: World, call_ids: list[str]) -> None:
    """Remove calls from the log for good."""
    logged = {call.id: call for call in call_log(world)}
    for call in [logged[key] for key in call_ids]:
        call.deleted = True


@DIALER.function
def voicemails(world: World) -> list[Voicemail]:
    """The voicemails with their transcripts, newest first."""
    return sorted(DIALER.of(world).voicemails.values(), key=lambda voicemail: voicemail.at, reverse=True)


@DIALER.function
def open_voicemail(world: World, voicemail_id: str) -> None:
    """Mark a voicemail as no longer new."""
    DIALER.of(world).voicemails[voicemail_id].opened = True


@DIALER.function
def delete_voicemail(world: World, voicemail_id: str) -> None:
    """Delete a voicemail for good."""
    del DIALER.of(world).voicemails[voicemail_id]


@DIALER.function
def blocked_numbers(world: World) -> list[str]:
    """The numbers whose calls and texts are blocked."""
    return [blocked.number for blocked in DIALER.of(world).blocked.values()]


@DIALER.function
def block(world: World, number: str, blocked: bool = True) -> None:
    """Block calls and texts from a number, or unblock them."""
    telephone = DIALER.of(world)
    require(is_number(number), world.t("That is not a phone number."))
    if blocked:
        telephone.blocked.setdefault(canonical(number), Blocked(number))
    else:
        telephone.blocked.pop(canonical(number), None)


def _ongoing(world: World) -> Ongoing:
    if (ongoing := DIALER.of(world).ongoing) is None:
        raise Refused(world.t("There is no call in progress."))
    return ongoing
