"""What checkpoints ask of the settings, also those of tasks that cross apps."""

from gui_gym import Evidence
from gui_gym.apps import SYSTEM, same_text
from gui_gym.tasks.apps.settings import SETTINGS


def has_joined(evidence: Evidence, name: str) -> bool:
    """Whether the phone is on this Wi-Fi network."""
    settings = SETTINGS.of(evidence.state)
    return SYSTEM.of(evidence.state).wifi and settings.network == name and settings.networks[name].saved


# Checkpoints that several tasks share. Each reads the parameter that it names.


def network_is_joined(evidence: Evidence) -> bool:
    return has_joined(evidence, evidence.params["network"])


def device_is_paired(evidence: Evidence) -> bool:
    return SETTINGS.of(evidence.state).devices[evidence.params["device_id"]].paired


def hotspot_is_on(evidence: Evidence) -> bool:
    return SYSTEM.of(evidence.state).hotspot


def ringtone_is_set(evidence: Evidence) -> bool:
    return bool(SETTINGS.of(evidence.state).ringtone == evidence.params["ringtone"])


def timeout_is_set(evidence: Evidence) -> bool:
    return bool(SETTINGS.of(evidence.state).screen_timeout == evidence.params["timeout"])


def phone_is_named(evidence: Evidence) -> bool:
    return same_text(SETTINGS.of(evidence.state).device_name, evidence.params["phone_name"])
