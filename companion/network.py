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
    """Return this computer's IPv4 addresses, likeliest first. This works offline, and sends nothing."""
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
    """Whether listening on that host means listening on every interface."""
    return host in ("0.0.0.0", "::", "")


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    """Return the start of a URL, such as "http://192.168.1.5:8000"."""
    if ":" in host:
        host = f"[{host}]"
    return f"{scheme}://{host}:{port}" if port else f"{scheme}://{host}"
