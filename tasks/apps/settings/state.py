"""The settings that the system does not hold, and the networks and devices around the phone."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["headphones", "speaker", "watch", "keyboard", "car", "laptop"]
Ringtone = Literal["marimba", "meadowlark", "old_phone", "piano", "piano_duet", "ripple", "strings"]
Timeout = Literal[15, 30, 60, 120, 300, 600, 1800]
BatteryMode = Literal["unrestricted", "optimized", "restricted"]


@dataclass
class Network:
    name: str
    password: str  # what its router takes, and empty for an open network
    signal: int  # up to 3, and 0 when it is out of range
    saved: bool = False
    auto_connect: bool = True


@dataclass
class Device:
    id: str
    model: str
    kind: Kind
    paired: bool = False
    connected: bool = False
    alias: str = ""

    @property
    def name(self) -> str:
        return self.alias or self.model


@dataclass
class AppUsage:
    version: str
    battery_percent: int
    storage_mb: int
    mobile_data_mb: int
    battery_mode: BatteryMode = "optimized"


@dataclass
class Settings:
    device_name: str
    facts: dict[str, str]
    hotspot_name: str
    hotspot_password: str
    ringtone: Ringtone
    screen_timeout: Timeout
    vibrate_for_calls: bool
    usage_seed: int  # the installed apps are known only once the phone has booted
    network: str = ""  # the one that Wi-Fi uses while it is on
    networks: dict[str, Network] = field(default_factory=dict)  # by name
    devices: dict[str, Device] = field(default_factory=dict)
    usage: dict[str, AppUsage] = field(default_factory=dict)  # by app

    def add_network(self, name: str, password: str, signal: int, saved: bool = False) -> Network:
        """Tasks put networks in this way."""
        self.networks[name] = Network(name, password, signal, saved)
        return self.networks[name]

    def in_range(self) -> list[Network]:
        """The strongest first."""
        found = [network for network in self.networks.values() if network.signal]
        return sorted(found, key=lambda network: (-network.signal, network.name))

    def saved(self) -> list[Network]:
        return [network for _, network in sorted(self.networks.items()) if network.saved]

    def paired(self) -> list[Device]:
        return [device for device in self.devices.values() if device.paired]

    def unpaired(self) -> list[Device]:
        return [device for device in self.devices.values() if not device.paired]
