"""What keeps both pages safe in a home."""

import socket
from contextlib import ExitStack, closing
from itertools import count
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest

from basics.errors import InputError
from companion.session.snapshot import Snapshot
from companion.web import doorman, phone, server
from companion.web import screen as screens
from companion.web.address import Listen, ranked
from companion.web.certificate import certificate_file, tls_for
from companion.web.keys import forget_keys, key_of, keys_file
from companion.web.screen import TableScreen
from tests.companion.session.table import DEAL, Table
from tests.companion.web.client import ask, connect, listening, next_news, shown, tap
from tests.companion.web.evening import playing, typed, until
from tests.companion.web.scenes import LOOPBACK

JPEG = cv2.imencode(".jpg", np.zeros((90, 160, 3), np.uint8))[1].tobytes()


@pytest.fixture
def camera():
    pictures = []
    with phone.serve_phone(LOOPBACK, pictures.append, lambda jpeg: None) as camera:
        camera.pictures = pictures
        yield camera


def post(link, body, name="one", **headers):
    return ask(link, f"picture?phone={name}", body, Content_Type="image/jpeg", **headers)[0]


def raw(link):
    return closing(socket.create_connection(("127.0.0.1", urlsplit(link).port), 30))


@pytest.mark.parametrize("path", ["", "news", "screen.js", "pictures/1.jpg", "nothing"])
def test_nothing_is_shown_without_the_key(screen, path):
    link, key = screen.server.links[0], key_of("screen")
    for wrong in (link.replace(f"{key}/", ""), link.replace(key, key[:-1]), link.replace(key, "%C3%A9")):
        status, text = ask(wrong, path)
        assert (status, "Scan the code" in text, key in text) == (403, True, False)


def test_a_link_typed_on_a_television_needs_no_last_slash_and_no_small_letters(screen):
    link, key = screen.server.links[0], key_of("screen")
    assert ask(link.removesuffix("/"))[0] == 302
    assert ask(link.replace(key, key.upper()))[0] == 200


def test_the_screens_key_sends_no_pictures_and_the_cameras_shows_no_game(screen, camera):
    keys = key_of("camera"), key_of("screen")
    assert post(camera.links[0].replace(*keys), JPEG) == 403
    assert post(screen.server.links[0], JPEG) == 404
    assert ask(screen.server.links[0].replace(*reversed(keys)), "news")[0] == 403
    assert not camera.pictures


def test_the_key_is_kept_privately_until_it_is_renewed():
    with TableScreen(LOOPBACK) as first:
        old = first.server.links[0]
    with TableScreen(Listen("127.0.0.1", urlsplit(old).port)) as again, listening(old) as stream:
        assert again.server.links == [old]
        assert next_news(stream)
        again.server.renew()
        assert next_news(stream) is None
        assert (ask(old)[0], ask(again.server.links[0])[0]) == (403, 200)
    assert keys_file().stat().st_mode & 0o077 == 0


def test_a_damaged_key_file_is_never_taken_for_an_empty_key():
    key_of("screen")
    keys_file().write_text('{"format": 1, "keys": {"screen": ""}}')
    with pytest.raises(InputError, match="--new-keys"):
        key_of("screen")
    forget_keys()
    assert len(key_of("screen")) == 20


def test_another_page_cannot_tap_even_with_the_key(screen):
    link, table = screen.server.links[0], Table().begin()
    table.play(*DEAL)
    with playing(table, screen):
        ticket = shown(link)["tickets"]["undo"]
        assert tap(link, ticket, Origin="http://127.0.0.1:1") == tap(link, ticket, Origin="null") == 403
        assert tap(link, ticket, Content_Type="text/plain") == 415
    assert not typed(table)


@pytest.mark.parametrize("body", [b"", b"[]", b'{"ticket": 1}', b'{"ticket": "\xff"}', b"[" * 1000])
def test_what_is_not_a_tap_is_refused(screen, body):
    assert ask(screen.server.links[0], "tap", body, Content_Type="application/json")[0] == 400


def test_a_body_past_the_limit_is_refused_before_it_is_sent(screen, camera):
    assert tap(screen.server.links[0], "", Content_Length="2000") == 413
    assert post(camera.links[0], b"", Content_Length=str(phone.MOST_PICTURE_BYTES + 1)) == 413
    assert post(camera.links[0], iter([JPEG])) == 411


def test_a_picture_is_judged_by_its_header_before_it_is_decoded(camera):
    link, at = camera.links[0], JPEG.index(b"\xff\xc0") + 5
    assert post(link, JPEG[:at] + b"\xff\xff\xff\xff" + JPEG[at + 4 :]) == 413
    assert post(link, b"not a picture") == post(link, JPEG[:at]) == 400
    assert post(link, JPEG) == 200
    assert camera.pictures == [JPEG]


def test_a_second_phone_waits_until_the_first_has_stopped(camera, monkeypatch):
    monkeypatch.setattr(phone, "HOLD_S", 60)
    assert [post(camera.links[0], JPEG, name) for name in ("one", "two", "one")] == [200, 409, 200]
    monkeypatch.setattr(phone, "HOLD_S", 0)
    assert post(camera.links[0], JPEG, "two") == 200


def test_a_picture_that_stalls_is_given_up_and_holds_up_no_other(camera, monkeypatch):
    monkeypatch.setattr(server, "BODY_S", 0.3)
    with closing(connect(link := camera.links[0])) as stalled:
        headers = {"Content-Type": "image/jpeg", "Content-Length": "9999"}
        stalled.request("POST", f"{urlsplit(link).path}picture", JPEG[:10], headers)
        assert post(link, JPEG) == 200
        assert stalled.getresponse().status == 408


def test_a_screen_that_takes_nothing_is_dropped_and_holds_up_no_other(screen, monkeypatch):
    monkeypatch.setattr(screens, "STALL_S", 0.2)
    link, numbers = screen.server.links[0], count()

    def tell():
        screen.follow(Snapshot(waiting_for=f"{next(numbers)} {'x' * 100_000}"), ())

    with listening(link):
        until(lambda: tell() or not screen.server.in_use)
        screen.follow(Snapshot(waiting_for="The newest"), ())
        assert "The newest" in shown(link)["parts"]["stage"]


def test_silent_connections_give_way_to_those_with_the_key(screen, camera, monkeypatch):
    monkeypatch.setattr(doorman, "MOST_CONNECTIONS", 4)
    for link in (screen.server.links[0], camera.links[0]):
        with ExitStack() as stack:
            silent = [stack.enter_context(raw(link)) for _ in range(8)]
            assert ask(link)[0] == 200
            assert silent[0].recv(1) == b""


def test_a_screen_too_many_is_told_so_and_gets_in_when_one_leaves(screen, monkeypatch):
    monkeypatch.setattr(screens, "MOST_SCREENS", 1)
    with listening(link := screen.server.links[0]) as stream:
        assert next_news(stream)
        assert ask(link, "news")[0] == ask(link, "room")[0] == 503
    until(lambda: ask(link, "room")[0] == 204)


def test_nonsense_is_neither_logged_nor_the_end_of_the_server(screen, camera, capfd, caplog):
    for link in (screen.server.links[0], camera.links[0]):
        with raw(link) as rude:
            rude.sendall(f"GET {urlsplit(link).path} HTTP/9\r\n\0\r\n\r\n".encode())
            rude.recv(1000)
        assert ask(link)[0] == 200
    assert (capfd.readouterr().err, caplog.text) == ("", "")


def test_a_port_that_is_taken_is_named_with_the_cure(screen):
    port = urlsplit(screen.server.links[0]).port
    with pytest.raises(InputError, match=f"127.0.0.1:{port}: another program.*--listen"):
        TableScreen(Listen("127.0.0.1", port))


def test_the_certificate_is_kept_until_the_address_changes_or_it_is_damaged():
    def after(host):
        tls_for([host])
        return certificate_file().read_bytes()

    first = after("127.0.0.1")
    assert after("127.0.0.1") == first != after("localhost")
    certificate_file().write_bytes(first[:1500])
    assert b"END PRIVATE KEY" in after("127.0.0.1")


@pytest.mark.parametrize(
    ("text", "listen"),
    [("127.0.0.1:0", Listen("127.0.0.1", 0)), (" [::1]:80", Listen("::1", 80)), (":9000", Listen(port=9000))],
)
def test_an_address_is_read_and_the_camera_takes_the_next_port(text, listen):
    assert Listen.read(text) == listen
    assert listen.for_camera.port == (listen.port + 1 if listen.port else 0)


@pytest.mark.parametrize("text", ["", "8000", "host:", "host:-1", "host:65535", "http://host:80", "::1:80"])
def test_other_addresses_are_refused(text):
    with pytest.raises(ValueError, match=r"HOST:PORT|at most"):
        Listen.read(text)


def test_the_homes_network_comes_before_containers_and_tunnels():
    adapters = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("tun0", "10.8.0.2"), ("wlan0", "10.0.0.7")]
    assert ranked(adapters) == ["10.0.0.7", "10.8.0.2", "172.17.0.1"]
    assert ranked(adapters[:1]) == ["127.0.0.1"]
