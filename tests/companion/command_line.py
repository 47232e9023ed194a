"""Running `companion` inside the test's process."""

from click.testing import CliRunner

from companion.cli import companion


def run(*arguments, typed=None):
    """What the command printed. Bad input arrives as the `InputError` itself."""
    result = CliRunner().invoke(companion, [*map(str, arguments)], input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output
