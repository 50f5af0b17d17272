"""Redmine's tables as checkpoints see them: what a user has decided, without the app's own bookkeeping.

A record's parts are folded into it, and a link between records is keyed by its ends. So a change that is
taken back leaves no trace, although Redmine gives the link a new id and adds to the issue's history.
"""

import datetime
import re
from typing import Any

from gui_gym.core.task import DEFAULT_CLOCK

Row = dict[str, Any]
State = dict[str, dict[Any, Row]]

ME = 10  # the user who is signed in
TODAY = DEFAULT_CLOCK.date()
CLOSED = ("Closed", "Rejected")

IGNORED = (
    # Out of reach of anyone but an administrator, and long.
    *("schema_migrations", "ar_internal_metadata", "workflows"),
    # Signing in and looking change these.
    *("tokens", "users.last_login_on", "attachments.downloads"),
    *("*.created_on", "*.updated_on", "*.lft", "*.rgt", "issues.root_id", "issues.lock_version"),
    *("issues.closed_on", "time_entries.tyear", "time_entries.tmonth", "time_entries.tweek"),
    "wiki_content_versions.data",
)

# Preferences are YAML, with the parts of a value on indented lines or in a list.
_PREFERENCE = re.compile(r"^:(\w+):(.*(?:\n[ -].*)*)", re.MULTILINE)
_WAYS_OF_LOOKING = re.compile(r"gantt_\w+|my_page_\w+|activity_scope|diff_type|recently_used_project_ids")
# What "My account" saves, though nothing on it was changed. For any other preference that is an empty text.
_DEFAULTS = {
    "notify_about_high_priority_issues": "0",
    "comments_sorting": "asc",
    "warn_on_leaving_unsaved": "1",
    "recently_used_projects": "3",
    "history_default_tab": "notes",
    "toolbar_language_options": "c cpp csharp css diff go groovy html java javascript objc perl php python r "
    "ruby sass scala shell sql swift xml yaml",
}


def reshaped(tables: State) -> State:
    """It changes the tables that it is given."""
    for table in tables.values():
        for row in table.values():
            for column, value in row.items():
                # A form stores an empty text where there was none, and its own line ends.
                if isinstance(value, str) and (not value or "\r" in value):
                    row[column] = value.replace("\r\n", "\n") or None
    for issue in tables["issues"].values():
        issue["tracker"] = tables["trackers"][issue.pop("tracker_id")]["name"]
        issue["status"] = tables["issue_statuses"][issue.pop("status_id")]["name"]
        issue["priority"] = tables["enumerations"][issue.pop("priority_id")]["name"]
    for preferences in tables["user_preferences"].values():
        preferences["others"] = _chosen(preferences["others"] or "")
    _fold_projects(tables)
    _fold_history(tables)
    _fold_wikis(tables)
    _key_by(tables, "members", "{user_id} in {project_id}")
    _key_by(tables, "watchers", "{user_id} on {watchable_type} {watchable_id}")
    _key_by(tables, "issue_relations", "{issue_from_id} {relation_type} {issue_to_id}")
    return tables


def _chosen(preferences: str) -> dict[str, str]:
    """The words of each preference that is not at its default, so that one set back is as if never set."""
    stored = {name: " ".join(re.findall(r"\w+", value)) for name, value in _PREFERENCE.findall(preferences)}
    return {
        name: value
        for name, value in stored.items()
        if value != _DEFAULTS.get(name, "") and not _WAYS_OF_LOOKING.fullmatch(name)
    }


def _fold_projects(tables: State) -> None:
    projects, members = tables["projects"], tables["members"]
    for project in projects.values():
        project.update(modules=set(), trackers=set())
    for module in tables.pop("enabled_modules").values():
        projects[module["project_id"]]["modules"].add(module["name"])
    for link in tables.pop("projects_trackers").values():
        projects[link["project_id"]]["trackers"].add(link["tracker_id"])
    for member in members.values():
        member["roles"] = set()
    for link in tables.pop("member_roles").values():
        members[link["member_id"]]["roles"].add(tables["roles"][link["role_id"]]["name"])


def _fold_history(tables: State) -> None:
    """A journal's note can be edited. Its list of changes cannot, so only what tasks ask about is kept."""
    journals, details = tables.pop("journals"), tables.pop("journal_details")
    tables["notes"] = {key: journal for key, journal in journals.items() if journal["notes"]}
    tables["postponements"] = {
        key: {
            "issue_id": journal["journalized_id"],
            "user_id": journal["user_id"],
            "from": detail["old_value"],
        }
        for key, detail in details.items()
        if detail["prop_key"] == "due_date" and (journal := journals[detail["journal_id"]])["user_id"] != ME
    }


def _fold_wikis(tables: State) -> None:
    pages = tables["wiki_pages"]
    for content in tables.pop("wiki_contents").values():
        pages[content["page_id"]].update(text=content["text"], comment=content["comments"])
    # Every edit adds a revision, but the seeded ones can be deleted.
    revisions = tables["wiki_content_versions"]
    tables["wiki_content_versions"] = {key: row for key, row in revisions.items() if row["version"] == 1}


def _key_by(tables: State, table: str, key: str) -> None:
    for row in tables[table].values():
        del row["id"]
    tables[table] = {key.format_map(row): row for row in tables[table].values()}


def rows(state: State, table: str, **wanted: object) -> list[Row]:
    return [row for row in state[table].values() if all(row[name] == wanted[name] for name in wanted)]


def open_issues(state: State, **wanted: object) -> list[Row]:
    return [issue for issue in rows(state, "issues", **wanted) if issue["status"] not in CLOSED]


def name_of(state: State, user_id: int) -> str:
    return "{firstname} {lastname}".format_map(state["users"][user_id])


def day_of(text: str) -> datetime.date:
    return datetime.date.fromisoformat(text)
