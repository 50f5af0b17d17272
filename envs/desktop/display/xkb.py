"""Three requests of the XKEYBOARD extension, which python-xlib lacks: for Caps Lock and the layout in use."""

from Xlib.protocol import rq

CORE_KEYBOARD = 0x100


def _request(code: int, *fields: object) -> object:
    return rq.Struct(rq.Card8("opcode"), rq.Opcode(code), rq.RequestLength(), *fields)


class UseExtension:
    _request = _request(0, rq.Card16("major"), rq.Card16("minor"))
    _reply = rq.Struct(rq.ReplyCode(), rq.Bool("supported"))


class GetState:
    _request = _request(4, rq.Card16("device"), rq.Pad(2))
    _reply = rq.Struct(rq.Pad(11), rq.Card8("locked_modifiers"), rq.Pad(1), rq.Card8("locked_group"))


class LatchLockState:
    _request = _request(
        5,
        *(rq.Card16("device"), rq.Card8("affected"), rq.Card8("locked_modifiers")),
        *(rq.Bool("affects_group"), rq.Card8("locked_group"), rq.Pad(6)),
    )
