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
