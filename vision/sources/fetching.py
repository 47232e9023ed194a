"""Asking a camera's web server for its stream, and saying why when that fails."""

import base64
import hashlib
import http.client
import ssl
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable
from typing import IO, cast

from basics.errors import InputError
from vision.sources.address import split_login

UNREACHABLE = "Check the address, that the camera app is running, and that both are on the same network."
LOGIN_REFUSED = "the camera wants a user name and password, or refused them. Write {scheme}://USER:PASSWORD@ADDRESS."

_DIGESTS = {"MD5": "md5", "SHA": "sha1", "SHA-256": "sha256", "SHA-512-256": "sha512_256"}


def fetch(url: str, label: str, patience: float) -> http.client.HTTPResponse:
    """No error's own text is quoted or chained, since it may hold the URL."""
    try:
        return _get(url, patience)
    except urllib.error.HTTPError as error:
        error.close()
        if error.code in (401, 403):
            cause = LOGIN_REFUSED.format(scheme=url.partition(":")[0].lower())
        else:
            cause = f"the camera answers with error {error.code}. Check the address; it often ends in /video."
    except _UnknownLogin:
        cause = "the camera asks for a kind of login that is not known here. Set it to Basic or Digest."
    except (ValueError, http.client.InvalidURL):
        cause = "not a valid address. Write it like http://PHONE:8080/video."
    except (OSError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", None)
        if isinstance(reason, ssl.SSLCertVerificationError):
            cause = (
                "its certificate cannot be trusted; camera apps make their own. "
                "On your home network, use the app's http:// address."
            )
        elif isinstance(reason, ssl.SSLError):
            cause = "the camera does not speak https. Begin the address with http://."
        else:
            cause = f"nothing answers there. {UNREACHABLE}"
    raise InputError(f"{label}: {cause}")


class _UnknownLogin(Exception):
    pass


class _DigestLogin(urllib.request.HTTPDigestAuthHandler):
    """Python's own hears only a camera's first offer, and knows only `MD5` and `SHA`, in capitals."""

    def http_error_401(
        self, req: urllib.request.Request, fp: IO[bytes], code: int, msg: str, headers: http.client.HTTPMessage
    ) -> http.client.HTTPResponse | None:
        offers = headers.get_all("WWW-Authenticate", [])
        # One answer only: many cameras lock a user out after a few wrong ones.
        if not offers or req.get_header("Authorization", "").startswith("Digest"):
            return None
        for offer in (offer for offer in offers if offer.lower().startswith("digest ")):
            try:
                return self.retry_http_digest_auth(req, offer)
            except _UnknownLogin:
                continue
        if not any(offer.lower().startswith("basic") for offer in offers):
            raise _UnknownLogin
        return None

    def get_algorithm_impls(self, algorithm: str) -> tuple[Callable[[str], str], Callable[[str, str], str]]:
        if (name := _DIGESTS.get(algorithm.upper())) is None:
            raise _UnknownLogin

        def digest(text: str) -> str:
            return hashlib.new(name, text.encode()).hexdigest()

        return digest, lambda secret, text: digest(f"{secret}:{text}")


def _get(url: str, patience: float) -> http.client.HTTPResponse:
    login, address = split_login(url)
    request = urllib.request.Request(address)
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if login:
        user, _, password = map(urllib.parse.unquote, login.partition(":"))
        passwords.add_password(None, address, user, password)
        basic = base64.b64encode(f"{user}:{password}".encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {basic}")
    # No proxy: the camera is on the home network, where an office's proxy cannot reach it.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), _DigestLogin(passwords))
    return cast(http.client.HTTPResponse, opener.open(request, timeout=patience))
