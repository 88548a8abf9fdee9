"""The addresses at which phones can reach this machine."""

from ipaddress import ip_address

import ifaddr

# Containers, virtual machines and VPNs have addresses too, but phones are not on those networks.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "tap",
    "utun",
    "wg",
    "tailscale",
    "zt",
    "bridge",
)
_VIRTUAL_ON_WINDOWS = ("virtual", "vmware", "vpn")


def local_addresses() -> list[str]:
    """IPv4 addresses, likeliest first. Listing the interfaces works offline and contacts nobody."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
        for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                home = str(address).startswith("192.168.")
                found.append((virtual, not address.is_private, not home, str(address)))
    return [address for *_, address in sorted(found)]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def is_everywhere(host: str) -> bool:
    return host in ("0.0.0.0", "::", "")


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"
