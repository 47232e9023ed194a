import os

import pytest

from companion.web.screen import TableScreen
from tests.companion.web.browser import find_chromium
from tests.companion.web.scenes import LOOPBACK


@pytest.fixture
def screen():
    with TableScreen(LOOPBACK) as screen:
        yield screen


@pytest.fixture(scope="session")
def needs_chromium():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install Chromium, or name a Chrome in CHROMIUM.")
