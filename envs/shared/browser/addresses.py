"""Tell the public internet from this machine and its networks."""

import contextlib
import ipaddress
import socket

# IPv6 addresses whose last 32 bits are the IPv4 address that they lead to: mapped, translated, NAT64, old.
_WRAPPERS = tuple(map(ipaddress.IPv6Network, ("::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96", "::/96")))
_INTERNET_V6 = ipaddress.IPv6Network("2000::/3")
# Some Pythons count part of the first as global. The second is a cloud's address for the machine's host.
_SPECIAL_V4 = tuple(map(ipaddress.IPv4Network, ("192.0.0.0/24", "168.63.129.16/32", "224.0.0.0/4")))


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv4Address):
        return ip.is_global and not any(ip in network for network in _SPECIAL_V4)
    if any(ip in network for network in _WRAPPERS):
        return is_public(str(ipaddress.IPv4Address(ip.packed[-4:])))
    return is_public(str(ip.sixtofour)) if ip.sixtofour else ip in _INTERNET_V6 and ip.is_global


def fixed_addresses(host: str) -> list[str]:
    """What a browser takes a host for without asking anyone: localhost, or an IP address in any spelling."""
    name = host.strip("[]").rstrip(".").lower()
    if name == "localhost" or name.endswith(".localhost"):
        return ["127.0.0.1", "::1"]
    with contextlib.suppress(OSError, ValueError):
        return [str(ipaddress.IPv6Address(name)) if ":" in name else socket.inet_ntoa(socket.inet_aton(name))]
    return []


def resolve(host: str) -> list[str]:
    """A host's addresses, or none. IPv4 comes first, since many machines have IPv6 that leads nowhere."""
    return fixed_addresses(host) or sorted(dict.fromkeys(look_up(host)), key=lambda address: ":" in address)


def look_up(name: str) -> list[str]:
    try:
        return [str(found[4][0]) for found in socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)]
    except (OSError, ValueError):
        return []


def is_local(host: str) -> bool:
    found = resolve(host)
    return bool(found) and not any(map(is_public, found))
