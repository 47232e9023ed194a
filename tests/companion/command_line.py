"""Running `companion` inside the test's process."""

from unittest.mock import patch

import pytest
from click.testing import CliRunner

from companion.cli import companion, main


def run(*arguments, typed=None):
    """What the command printed. Bad input arrives as the `InputError` itself."""
    result = CliRunner().invoke(companion, [*map(str, arguments)], input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def exit_code(*arguments):
    """Through `main`, which words every error. What it prints goes to pytest's capture."""
    with patch("sys.argv", ["companion", *map(str, arguments)]), pytest.raises(SystemExit) as stopped:
        main()
    return stopped.value.code
