"""Fictional towns, some of whose names are easily confused."""

from gui_gym import Locale


def towns(t: Locale) -> list[str]:
    return t(
        "Ashby|Ashley|Barton|Burton|Calder|Denholm|Dunholm|Elwick|Fenby|Garth|Halden|Holden|Irby|Kelby|Kirby|"
        "Lorne|Marlow|Norby|Oakley|Penrow|Redby|Selby|Thorne|Welby"
    ).split("|")
