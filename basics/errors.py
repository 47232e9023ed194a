"""The error that every layer raises for input a person can put right."""


class InputError(Exception):
    """Bad input. The message is one line that names the file or argument, the cause and the cure."""
