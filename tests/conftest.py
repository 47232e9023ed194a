import pytest


@pytest.fixture(autouse=True)
def companion_home(tmp_path, monkeypatch):
    """Keep every test away from the real records and settings."""
    home = tmp_path / "companion-home"
    monkeypatch.setenv("COMPANION_HOME", str(home))
    return home
