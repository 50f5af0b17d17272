"""What checkpoints ask of the settings, also those of tasks that cross apps."""

from gui_gym import Evidence
from gui_gym.envs.android.interruptions import NEEDLESS_PERMISSIONS
from gui_gym.envs.android.system import SYSTEM
from gui_gym.tasks.settings.app import SETTINGS


def has_joined(evidence: Evidence, name: str) -> bool:
    """Whether the phone is on this Wi-Fi network."""
    settings = SETTINGS.of(evidence.state)
    return SYSTEM.of(evidence.state).wifi and settings.network == name and settings.networks[name].saved


def new_grants(evidence: Evidence) -> set[tuple[str, str]]:
    """Each app and permission that the episode allowed, but for those that interruptions ask for.

    The phone holds a first decision harmless, so a task about permissions must look for these itself.
    """
    before = SYSTEM.of(evidence.start).apps
    return {
        (app, permission)
        for app, installed in SYSTEM.of(evidence.state).apps.items()
        for permission, granted in installed.permissions.items()
        if granted and not before[app].permissions.get(permission) and permission not in NEEDLESS_PERMISSIONS
    }
