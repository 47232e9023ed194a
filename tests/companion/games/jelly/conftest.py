import pytest

from tests.companion.games.jelly.scenes import opened


@pytest.fixture
def table():
    return opened()
