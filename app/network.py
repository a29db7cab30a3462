"""The addresses at which another device can reach this machine."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from app.settings import EVERY_INTERFACE, Settings

# Linux and macOS give an adapter a short name, and Windows gives its driver's description.
_WIRELESS = re.compile(r"^wl|(?i:wi-?fi|wireless|wlan|802\.11)")
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|feth|incus|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet"
    r"|vnic|wg|zt)|(?i:virtual|vpn|tunnel|loopback|tap-windows|tailscale|wireguard)"
)


class Address(NamedTuple):
    host: str
    adapter: str
    """As the system's settings name it, such as "Wi-Fi" or "wlan0"."""


def local_addresses() -> list[Address]:
    """This machine's IPv4 addresses, with the one that a tablet is likeliest to reach first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str):
                continue
            address, names = IPv4Address(ip.ip), f"{adapter.nice_name} {ip.nice_name}"
            if address.is_loopback or address.is_link_local or address.is_unspecified:
                continue
            doubts = (
                not _WIRELESS.search(names),
                bool(_VIRTUAL.search(names)) or ip.network_prefix == 32,  # A VPN has no neighbours.
                ip.ip.endswith(".1"),  # The machine made this network itself, as for its guests.
                not address.is_private,
                not ip.ip.startswith("192.168."),
            )
            ranked.append((doubts, Address(ip.ip, ip.nice_name)))
    return [address for _, address in sorted(ranked)]


def link_addresses(settings: Settings) -> list[Address]:
    """Those that a link may be given. There is no choice once a flag has named an address."""
    return local_addresses() if settings.everywhere and not settings.public_url else []


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_url(settings: Settings, port: int) -> str:
    """For a browser on this machine."""
    return url("localhost" if settings.everywhere else settings.host, port)


def is_this_machine(host: str) -> bool:
    return host in ("localhost", "::1", *EVERY_INTERFACE) or host.startswith("127.")


def link_base(settings: Settings, used: str = "", chosen: str = "") -> str:
    """What a link for another device begins with, given the URL `used` to reach the server.

    A `chosen` host counts only if it is one of `link_addresses`, so no link can lead elsewhere.
    """
    used = used or own_url(settings, settings.port)
    parts = urlsplit(used)
    if chosen or is_this_machine(parts.hostname or ""):
        hosts = [address.host for address in link_addresses(settings)]
        if chosen in hosts:
            return url(chosen, parts.port or 80)
        if hosts and is_this_machine(parts.hostname or ""):
            return url(hosts[0], parts.port or 80)
    return settings.public_url or used
