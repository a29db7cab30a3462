"""The addresses at which another device can reach this machine."""

from ipaddress import IPv4Address

import ifaddr

from app.settings import EVERY_INTERFACE, Settings

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "bridge", "vethernet")


def local_addresses() -> list[str]:
    """From the machine's own interfaces, with the one most like a hall's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not address.is_loopback and not address.is_link_local:
                found.append((virtual, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_this_machine(host: str) -> bool:
    return host in ("localhost", "::1", EVERY_INTERFACE) or host.startswith("127.")


def for_other_devices(settings: Settings, host: str, port: int, used: str) -> str:
    """What a link should begin with, given the address that was `used` to reach the server."""
    if settings.public_url:
        return settings.public_url
    if is_this_machine(host) and settings.everywhere and (addresses := local_addresses()):
        return url(addresses[0], port)
    return used
