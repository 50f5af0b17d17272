"""Tell whether a page did anything with the input that it was sent."""

from dataclasses import dataclass

from gui_gym.envs.shared.browser.tab import Tab


@dataclass(frozen=True)
class Uptake:
    """`heard` and `prevented` are types of events. A document that has gone since has heard nothing."""

    heard: frozenset[str]
    prevented: frozenset[str]
    scrolled: bool
    changed: bool
    typed: bool
    dropped: int  # characters that a field was offered, and left out


def watch_input(tab: Tab) -> None:
    tab.in_frames("watchInput")


def read_uptake(tab: Tab) -> Uptake:
    """What all frames did since `watch_input`."""
    reports = [report for report in tab.in_frames("uptake").values() if report]
    return Uptake(
        heard=frozenset(kind for report in reports for kind in report["heard"]),
        prevented=frozenset(kind for report in reports for kind in report["prevented"]),
        scrolled=any(report["scrolled"] for report in reports),
        changed=any(report["changed"] for report in reports),
        typed=any(report["typed"] for report in reports),
        dropped=sum(report["dropped"] for report in reports),
    )
