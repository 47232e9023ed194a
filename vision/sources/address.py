"""Stream addresses, and keeping their secrets out of everything that is shown or stored."""

import os.path
import re

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.I)
_QUERY = re.compile(r"/[^?@]*\?[^@]*=")
_MISTYPED_LOGIN = re.compile(r"(?![a-z]:[/\\])([a-z]+//)?[^/\\\s:]+:.*@", re.I | re.S)
_ENDS_AT_A_HOST = re.compile(r"@(\d{1,3}(\.\d{1,3}){3}|[\w.-]+(:\d+|/))[^@]*\Z")
_NO_PORT = re.compile(r"[^/?@\[]*:(?!\d*([/?#]|\Z))[^/@]*(/|\Z)")
"""A user and the start of a password, since what follows the colon is no port."""
_HOST = re.compile(r"(\d{1,3}(\.\d{1,3}){3}(:\d+)?|[\w.-]{2,}:\d+)(/.*)?")
# Cheap network cameras take the password as a parameter, some of them in the path.
_SECRET = re.compile(
    r"((?:pass\w*|pwd|pw|loginpas|token|key|secret|auth\w*|sig\w*|[?&]p)=)(?:[^&]|&(?![\w.-]+=))*", re.I
)


def is_url(spec: str) -> bool:
    return _SCHEME.match(spec.strip()) is not None


def lacks_scheme(spec: str) -> bool:
    """An address as a phone's app may show it, with no `http://` before it."""
    return _HOST.fullmatch(spec) is not None or without_password(spec) != spec


def is_on_disk(spec: str) -> bool:
    # Unlike `Path.exists`, this answers for a name that is too long or may not be looked at.
    return os.path.exists(spec)  # noqa: PTH110


def split_login(url: str) -> tuple[str, str]:
    """The `user:password` of a URL, and the URL without it.

    It runs to the last `@` before the parameters, since people type passwords with `/`, `#` or `@` unescaped.
    """
    scheme = _SCHEME.match(url)
    start = scheme.end() if scheme else 0
    query = None if _NO_PORT.match(url, start) or _ENDS_AT_A_HOST.search(url) else _QUERY.search(url, start)
    at = url.rfind("@", start, query.start() if query else len(url))
    return ("", url) if at < 0 else (url[start:at], url[:start] + url[at + 1 :])


def without_password(spec: str) -> str:
    """Safe to show and to store. A camera's index or name, or a file's path, stays as it is."""
    if is_on_disk(spec):
        return spec
    if is_url(spec) or _MISTYPED_LOGIN.match(spec.strip()):
        login, spec = split_login(spec.strip())
        scheme, _, rest = spec.partition("://")
        if not login and _NO_PORT.match(rest):  # A shell cuts an address short at an unquoted `&`.
            spec = f"{scheme}://{rest.partition(':')[0]}:***"
    return _SECRET.sub(r"\1***", spec)
