"""The `run` script's decisions, with the programs that it would start replaced by a list of them."""

import importlib.machinery
import importlib.util
import os
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="describes Linux's package managers")


@pytest.fixture
def script(tmp_path, monkeypatch):
    (tmp_path / "run").write_bytes((Path(__file__).parents[1] / "run").read_bytes())
    (tmp_path / "pyproject.toml").write_text("[project]")
    loader = importlib.machinery.SourceFileLoader("run", str(tmp_path / "run"))
    script = importlib.util.module_from_spec(importlib.util.spec_from_loader("run", loader))
    loader.exec_module(script)
    script.started, script.failing, script.missing = [], set(), []

    def succeeds(command, keep_open=()):
        script.started.append(" ".join(command))
        if "venv" in command:
            script.PYTHON.parent.mkdir()
            script.PYTHON.touch()
        if "libzbar0" in command or "zbar" in command:
            script.missing.clear()
        return not script.failing & {*command}

    script.succeeds = succeeds
    script.missing_libraries = lambda with_zbar: [name for name in script.missing if with_zbar or name != "zbar"]
    monkeypatch.setattr(os, "execv", lambda program, command: script.started.append(" ".join(command[1:])))
    monkeypatch.setattr("shutil.which", lambda name: name in ("apt-get", "sudo"))
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    return script


def installs(script):
    return sum("pip install" in command for command in script.started)


def test_it_sets_up_once_and_keeps_out_of_the_way(script, capsys):
    script.main(["demo", "--json"])
    script.main(["demo", "--json"])
    assert installs(script) == 1
    assert script.started[-1] == "-P -m companion demo --json"
    assert Path.cwd().name == "elsewhere"
    assert capsys.readouterr().out == ""


def test_tests_run_in_the_checkout(script):
    script.main(["test", "-q"])
    assert script.started[-1] == "-P -m pytest -q"
    assert Path.cwd() == script.ROOT


def test_only_the_tests_bring_a_browser_and_a_voice(script, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    script.main(["demo"])
    assert not any("chromium" in command for command in script.started)
    script.main(["test"])
    assert script.started[-2].endswith("apt-get install -y chromium espeak-ng")


def test_a_changed_project_is_installed_again(script):
    script.main([])
    (script.ROOT / "pyproject.toml").write_text("[project]\nname = 'changed'")
    script.main([])
    assert installs(script) == 2


def test_an_unfinished_install_starts_afresh(script):
    script.failing = {"pip"}
    with pytest.raises(SystemExit):
        script.main([])
    (script.VENV / "lib").mkdir()
    script.failing = set()
    script.main([])
    assert installs(script) == 2
    assert not (script.VENV / "lib").exists()


def test_root_installs_what_is_missing(script, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    script.missing = ["GL", "zbar"]
    script.main([])
    assert script.started[1].endswith("apt-get install -y libgl1 libzbar0")
    assert "Run:" not in capsys.readouterr().err


def test_others_are_told_the_line_and_go_on_without_zbar(script, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    script.missing, script.failing = ["zbar"], {"sudo"}
    script.main(["demo"])
    assert "sudo apt-get install -y libzbar0" in capsys.readouterr().err
    assert script.started[-1] == "-P -m companion demo"
    script.missing = ["GL"]
    with pytest.raises(SystemExit):
        script.main(["demo"])
    assert "sudo apt-get install -y libgl1" in capsys.readouterr().err


def test_compiled_packages_come_only_as_wheels(script):
    script.main([])
    (pip,) = [command.split() for command in script.started if "pip install" in command]
    assert "--prefer-binary" in pip
    assert {"av", "opencv-python"} <= {*pip[pip.index("--only-binary") + 1].split(",")}


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", ["4.12.0.88"]), ("arm64", ["4.12.0.88", "5.0.0.93"])])
def test_an_intel_mac_gets_an_opencv_that_has_ffmpeg(machine, allowed):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    versions, mac = ["4.12.0.88", "5.0.0.93"], {"sys_platform": "darwin", "platform_machine": machine}
    for wanted in map(Requirement, project["dependencies"]):
        if wanted.name == "opencv-python" and (wanted.marker is None or wanted.marker.evaluate(mac)):
            versions = list(wanted.specifier.filter(versions))
    assert versions == allowed


@pytest.mark.parametrize(
    ("computer", "cure"),
    [
        ({"sys.maxsize": 2**31 - 1}, "64-bit"),
        ({"sysconfig.get_platform": lambda: "win-arm64"}, "x64 Python"),
        ({"sysconfig.get_config_var": lambda name: "x86_64-alpine-linux-musl"}, "glibc"),
        ({"platform.mac_ver": lambda: ("12.7", (), "arm64"), "platform.machine": lambda: "arm64"}, "13 or later"),
    ],
)
def test_a_computer_without_wheels_is_told_before_anything_is_installed(script, monkeypatch, capsys, computer, cure):
    script.missing = ["GL"]
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        for name, value in computer.items():
            patch.setattr(name, value)
        script.main(["demo"])
    assert cure in capsys.readouterr().err
    assert script.started == []


@pytest.mark.parametrize(
    ("typed", "brews"), [("demo", False), ("sheets jelly", False), ("sheets jelly --style QR", True), ("test", True)]
)
def test_a_mac_gets_zbar_only_when_it_is_wanted(script, monkeypatch, typed, brews):
    script.missing = ["zbar"]
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "darwin")
        patch.setattr("shutil.which", lambda name: name == "brew")
        patch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "")
        script.main(typed.split())
    assert any(command.endswith("brew install zbar") for command in script.started) == brews
