"""Stream addresses, and keeping their secrets out of everything that is shown or stored."""

import re

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.I)
# Cheap network cameras take the password as a parameter, some of them in the path.
_SECRET = re.compile(r"((?:pass\w*|pwd|pw|loginpas|token|key|secret|auth\w*|sig\w*)=)[^&;#]*", re.I)


def is_url(spec: str) -> bool:
    return _SCHEME.match(spec.strip()) is not None


def split_login(url: str) -> tuple[str, str]:
    """The `user:password` of a URL, and the URL without it.

    It runs to the last `@`, since people type passwords with `/`, `#` or `@` in them without escaping them.
    """
    scheme = _SCHEME.match(url)
    prefix = scheme.group() if scheme else ""
    login, _, rest = url.removeprefix(prefix).rpartition("@")
    return login, prefix + rest


def without_password(spec: str) -> str:
    """Safe to show and to store. A camera's index or name, or a file's path, stays as it is."""
    spec = spec.strip()
    if not is_url(spec) and not re.match(r"[^/\\\s]{2,}:.*@", spec):
        return spec
    if "=" in re.split("[:@]", spec.partition("://")[2])[0] or re.search(r"\?[^@]*=[^@]*@", spec):
        # The `@` may belong to a parameter, so hide those before looking for a login.
        spec = _SECRET.sub(r"\1***", spec)
    return _SECRET.sub(r"\1***", split_login(spec)[1])
