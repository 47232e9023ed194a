"""Where the pages are served, and the address by which another device in the home finds them."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Self

EVERYWHERE = "0.0.0.0"
USUAL_PORT = 8642
LAST_PORT = 65534
"""The camera page takes the next one."""

_FORM = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<host>[a-z0-9_.-]*)):(?P<port>[0-9]{1,6})", re.I | re.ASCII)
_NOT_THE_HOME = re.compile(r"docker|br-|bridge|veth|vir|vmnet|vmware|vbox|tun|tap|wg|tailscale|zt|vpn|hyper-v", re.I)
"""In the names of adapters that lead to containers, virtual machines and tunnels."""
_HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


@dataclass(frozen=True, slots=True)
class Listen:
    host: str = EVERYWHERE
    port: int = USUAL_PORT

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises `ValueError` with a sentence."""
        if not (found := _FORM.fullmatch(text.strip())):
            raise ValueError(f"Write it as HOST:PORT, such as {cls()}.")
        if int(found["port"]) > LAST_PORT:
            raise ValueError(f"The port can be {LAST_PORT} at most.")
        return cls(found["six"] or found["host"] or EVERYWHERE, int(found["port"]))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def for_camera(self) -> "Listen":
        return Listen(self.host, self.port and self.port + 1)

    def hosts(self) -> list[str]:
        """What a link may name, the likeliest first. Finding out sends nothing."""
        if self.host not in (EVERYWHERE, "::"):
            return [self.host]
        import ifaddr

        found = [(one.nice_name, ip.ip) for one in ifaddr.get_adapters() for ip in one.ips if isinstance(ip.ip, str)]
        return ranked(found)


def ranked(adapters: list[tuple[str, str]]) -> list[str]:
    """The addresses, of named adapters, that a phone might reach. This computer's own if there are none."""

    def rank(adapter: tuple[str, str]) -> tuple[bool, list[bool]]:
        name, address = adapter
        return bool(_NOT_THE_HOME.search(name)), [ipaddress.ip_address(address) not in one for one in _HOME_NETWORKS]

    addresses = (ipaddress.ip_address(address) for _, address in sorted(adapters, key=rank))
    return [str(one) for one in addresses if not (one.is_loopback or one.is_link_local)] or ["127.0.0.1"]
