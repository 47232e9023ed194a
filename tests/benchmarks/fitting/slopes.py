"""Numbers that know how they change with each of the referee's chances, so that a story's cost does too."""

import math
from contextlib import contextmanager
from dataclasses import asdict
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import numpy as np

from companion.referee import sensor
from companion.registry import all_games

RECORDS = {"sensor": sensor.SENSOR, "habits": sensor.HABITS}
PRIORS = {game.short: import_module(f"companion.games.{game.short}.table.priors").PRIORS for game in all_games()}
TABLES = {name: asdict(record) for name, record in RECORDS.items()} | PRIORS
CHANCES = {f"{table}.{name}": chance for table, chances in TABLES.items() for name, chance in chances.items()}


class Sloped(float):
    """`slope` has its derivative by the log-odds of each of `CHANCES`."""

    __slots__ = ("slope",)

    def __add__(self, other):
        return sloped(float(self) + float(other), self.slope + other.slope if type(other) is Sloped else self.slope)

    def __mul__(self, other):
        if math.isinf(self) or math.isinf(other) or not other:
            return float(self) * float(other)
        slope = self.slope * float(other)
        return sloped(float(self) * float(other), slope + other.slope * float(self) if type(other) is Sloped else slope)

    def __pow__(self, power):
        return sloped(float(self) ** power, self.slope * (power * float(self) ** (power - 1)))

    def __neg__(self):
        return sloped(-float(self), -self.slope)

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __truediv__(self, other):
        return sloped(float(self) / float(other), slope_of(self * other**-1))

    def __rtruediv__(self, other):
        return sloped(other / float(self), slope_of(self**-1 * other))

    __radd__, __rmul__ = __add__, __mul__


def sloped(value, slope):
    number = Sloped(value)
    number.slope = slope
    return number


def slope_of(number):
    return number.slope if type(number) is Sloped else np.zeros(len(CHANCES))


def _log(number):
    return sloped(math.log(number), number.slope / float(number)) if type(number) is Sloped else math.log(number)


def _assign(chances):
    for key, chance in chances.items():
        table, name = key.split(".")
        if table in PRIORS:
            PRIORS[table][name] = chance
        else:
            object.__setattr__(RECORDS[table], name, chance)


@contextmanager
def sloping():
    """Meanwhile, the referee reckons with such numbers."""
    units = zip(CHANCES.items(), np.eye(len(CHANCES)), strict=True)
    _assign({key: sloped(chance, unit * chance * (1 - chance)) for (key, chance), unit in units})
    try:
        with mock.patch.object(sensor, "math", SimpleNamespace(log=_log, inf=math.inf)):
            yield
    finally:
        _assign(CHANCES)
