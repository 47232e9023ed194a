"""Camera apps and network cameras, as stand-ins on loopback."""

import hashlib
import shutil
import ssl
import subprocess
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import parse_http_list, parse_keqv_list

import cv2
import pytest

from basics.errors import InputError
from tests.vision.mjpeg_server import number_of, numbered_picture
from tests.vision.sources.films import encoded
from vision.sources.streams import open_stream

MJPEG = 200, [("Content-Type", "multipart/x-mixed-replace")], cv2.imencode(".jpg", numbered_picture(7))[1].tobytes()


@contextmanager
def serving(answer, tls=None):
    """`answer` turns a request's headers into a status, headers and a body. Gives the host and port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = answer(self.headers)
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            with suppress(OSError):
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *message):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def first_number(url):
    with closing(open_stream(url, 10)) as connection:
        if connection.facts.backend == "FFMPEG":
            assert connection.advance()
        return number_of(connection.picture())


def with_digest(algorithm, also=()):
    def digest(*words):
        return hashlib.new(algorithm.lower().replace("-", ""), ":".join(words).encode()).hexdigest()

    def answer(headers):
        kind, _, rest = headers.get("Authorization", "").partition(" ")
        if kind == "Digest":
            said = parse_keqv_list(parse_http_list(rest))
            secret, request = digest("ann", "cam", "hunter2"), digest("GET", "/video")
            if said["response"] == digest(secret, "n", said["nc"], said["cnonce"], "auth", request):
                return MJPEG
        offers = [*also, f'Digest realm="cam", nonce="n", qop="auth", algorithm={algorithm}']
        return 401, [("WWW-Authenticate", offer) for offer in offers], b""

    return answer


@pytest.mark.parametrize("algorithm", ["MD5", "md5", "SHA-256"])
@pytest.mark.parametrize("also", [(), ('Basic realm="cam"', 'Digest realm="cam", nonce="n", algorithm=NEW')])
def test_a_digest_login_works_and_a_wrong_one_is_called_that(algorithm, also):
    with serving(with_digest(algorithm, also)) as host:
        assert first_number(f"http://ann:hunter2@{host}/video") == 7
        for login in ("ann:wrong@", ""):
            with pytest.raises(InputError, match="user name and password"):
                open_stream(f"http://{login}{host}/video")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, [("Content-Type", "text/html")], b"<h5>DroidCam is Busy</h5>"), "busy with another viewer"),
        ((401, [("WWW-Authenticate", "Negotiate")], b""), "kind of login"),
    ],
)
def test_what_a_camera_app_answers_instead_is_explained(answer, cause):
    with serving(lambda headers: answer) as host, pytest.raises(InputError, match=cause):
        open_stream(f"http://{host}/video")


@pytest.mark.parametrize("kind", ["mjpeg", "h264"])
def test_the_environments_proxy_is_not_used(tmp_path, monkeypatch, kind):
    film = encoded(tmp_path / "live.ts", [numbered_picture(7)] * 20).read_bytes()
    answer = MJPEG if kind == "mjpeg" else (200, [("Content-Type", "video/mp2t")], film)
    with serving(lambda headers: (502, [], b"")) as proxy, serving(lambda headers: answer) as host:
        monkeypatch.setenv("http_proxy", f"http://{proxy}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert first_number(f"http://{host}/video") == 7


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
@pytest.mark.parametrize("kind", ["mjpeg", "h264"])
def test_a_home_made_certificate_is_named_and_works_once_trusted(tmp_path, monkeypatch, kind):
    film = encoded(tmp_path / "live.ts", [numbered_picture(7)] * 20).read_bytes()
    answer = MJPEG if kind == "mjpeg" else (200, [("Content-Type", "video/mp2t")], film)
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=phone -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with serving(lambda headers: answer, tls) as host:
        with pytest.raises(InputError, match=r"certificate .* http:// address"):
            open_stream(f"https://{host}/video", 10)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert first_number(f"https://{host}/video") == 7
