"""The address by which tablets reach this server."""

import os
import re
from contextlib import suppress
from ipaddress import IPv4Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac

# `serve` tells its workers by this variable that it listens on every network.
ON_EVERY_NETWORK = "VRI_SERVING_EVERY_NETWORK"
_PRIVATE_ENDINGS = ("localhost", "local", "lan", "home", "arpa", "internal", "intern", "corp")
_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|tailscale|.*(virtual|vmware|vpn|wsl)",
    re.IGNORECASE,
)


def network_hosts() -> list[str]:
    """Return this machine's addresses, the likeliest first. No packet is sent to find them."""
    found = [
        (bool(_VIRTUAL.match(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    found.sort(key=lambda each: (each[1].is_link_local, each[0], not each[1].is_private))
    return [str(host) for _is_virtual, host in found if not host.is_loopback]


def for_tablets(request: HttpRequest) -> str:
    """Return the address at which tablets reach us.

    It is looked up every time, since a laptop changes networks without being restarted.
    """
    if settings.BASE_URL:
        return settings.BASE_URL
    address = f"{request.scheme}://{request.get_host()}"
    if is_local(address) and os.environ.get(ON_EVERY_NETWORK) and (hosts := network_hosts()):
        _host, port = split_domain_port(request.get_host())
        return f"{request.scheme}://{hosts[0]}:{port}".rstrip(":")
    return address


def local_name() -> str:
    """Return the server's name on the local network. Two laptops at one school get one each."""
    return f"vriogvend-{salted_hmac('players.address', 'name').hexdigest()[:4]}.local"


def by_name(request: HttpRequest) -> str:
    """Return the address with the announced name in it, or "" if no name is announced."""
    if settings.BASE_URL or not os.environ.get(ON_EVERY_NETWORK):
        return ""
    _host, port = split_domain_port(request.get_host())
    return f"{request.scheme}://{local_name()}:{port}".rstrip(":")


def is_local(address: str) -> bool:
    """Return whether the address leads here only from this machine."""
    host, _port = split_domain_port(address.partition("://")[2])
    with suppress(ValueError):
        number = ip_address(host.strip("[]"))
        return number.is_loopback or number.is_unspecified
    return host.rpartition(".")[2] == "localhost"


def is_reachable_from_home(address: str) -> bool:
    """Return whether the address can lead here from outside the school's own network."""
    host, _port = split_domain_port(address.partition("://")[2])
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_global
    return "." in host and host.rpartition(".")[2] not in _PRIVATE_ENDINGS
