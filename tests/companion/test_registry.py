import subprocess
import sys
from pathlib import Path

LOADING = """
import sys
from companion.cli import companion
from companion.contracts.rulebook import Setup
from companion.registry import all_games

companion(["--help"], standalone_mode=False)
for game in all_games():
    game.rules(Setup(game.box.builtin, (1, 2))).start()
print(sorted({"av", "cv2", "numpy", "pyzbar", "textual"} & set(sys.modules)))
"""


def test_the_help_and_the_rules_load_no_screen_and_no_camera():
    run = subprocess.run([sys.executable, "-c", LOADING], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert run.stdout.splitlines()[-1:] == ["[]"], run.stderr
