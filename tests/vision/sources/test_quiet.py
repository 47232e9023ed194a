import subprocess
import sys

SCRIPT = """
import os, sys
from vision.sources.quiet import only_python_on_stderr

with only_python_on_stderr():
    with only_python_on_stderr():
        os.write(2, b"chatter")
        print("textual", file=sys.__stderr__)
    os.write(2, b"chatter")
    print("message", file=sys.stderr)
os.write(2, b"afterwards")
"""


def test_only_python_reaches_standard_error_meanwhile():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.stderr.split() == ["textual", "message", "afterwards"]


def test_on_windows_errors_never_go_back_to_the_descriptor_whose_handle_click_keeps():
    script = (
        "import click, sys; from vision.sources import quiet; quiet._ON_WINDOWS = True\n"
        "with quiet.only_python_on_stderr(): pass\n"
        "click.echo(sys.stderr.fileno(), err=True)"
    )
    assert int(subprocess.run([sys.executable, "-c", script], capture_output=True).stderr) > 2
