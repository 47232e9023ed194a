"""The `run` script's decisions, with the programs that it would start replaced by a list of them."""

import importlib.machinery
import importlib.util
import os
import sys
from pathlib import Path

import pytest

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
        if "libzbar0" in command:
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
