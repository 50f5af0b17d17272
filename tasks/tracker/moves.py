"""Steps through Tasklane that oracles share."""

from gui_gym import Locale, Screen
from gui_gym.tasks.authoring import Moves


def go_to_tracker(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Tasklane", "任务通"), css=".bookmarks a")


def go_to_mail(screen: Screen, t: Locale) -> Moves:
    yield from screen.click(t("Postbox", "邮筒"), css=".bookmarks a")


def go_to(screen: Screen, name: str) -> Moves:
    """Open a section or a project's board from the sidebar."""
    yield from screen.click(name, css=".side a")


def open_card(screen: Screen, project: str, title: str) -> Moves:
    yield from go_to(screen, project)
    yield from screen.click(title, role="link")


def open_by_id(screen: Screen, t: Locale, issue_id: str) -> Moves:
    yield from screen.fill(t("Search issues", "搜索事项"), f"{issue_id}\n")
    yield from screen.click(issue_id, role="link")


def only_open(screen: Screen, t: Locale) -> Moves:
    yield from screen.choose(t("Filter by status", "按状态筛选"), t("Not done", "未完成"))


def open_issues_of(screen: Screen, t: Locale, person: str) -> Moves:
    """List someone's unfinished issues in all projects."""
    yield from go_to(screen, t("All issues", "全部事项"))
    yield from screen.choose(t("Filter by assignee", "按负责人筛选"), person)
    yield from only_open(screen, t)
