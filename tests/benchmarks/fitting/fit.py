"""The shifts of the chances' log-odds by which the truest stories would have led the most."""

import numpy as np

PULL = 0.1
"""How far a log-odds may be expected to be off. A contest recurs while its doubt lasts, so this is kept tight."""
STEPS = 25


class Pool:
    """Contests, laid end to end."""

    def __init__(self, contests):
        costs, slopes, wrongs = zip(*contests, strict=True)
        self._costs, self._slopes, self._wrongs = map(np.concatenate, (costs, slopes, wrongs))
        self._sizes = [len(one) for one in costs]
        self._starts = np.cumsum([0, *self._sizes[:-1]])

    def losses(self, shifts):
        """For each contest, the logarithm of one plus the odds on its wrong stories, each times its wrong events."""
        every, right = (self._sums(odds) for odds in self._odds(shifts))
        return np.log(every / right)

    def wrong_events(self, shifts):
        """Those of the story that leads, over all contests."""
        costs = np.split(self._costs + self._slopes @ shifts, self._starts[1:])
        return int(sum(self._wrongs[start + one.argmin()] for start, one in zip(self._starts, costs, strict=True)))

    def fit(self, free):
        """By Newton's method, with the outer products of the contests' gradients for a curvature."""
        shifts = np.zeros(len(free))
        for _ in range(STEPS):
            every, right = (odds / np.repeat(self._sums(odds), self._sizes) for odds in self._odds(shifts))
            gradients = self._sums(self._slopes[:, free] * (right - every)[:, None].astype(np.float32))
            curvature = gradients.T @ gradients + np.eye(free.sum()) / PULL**2
            shifts[free] -= np.linalg.solve(curvature, gradients.sum(0) + shifts[free] / PULL**2) / 2
        return shifts

    def _odds(self, shifts):
        odds = np.exp(-self._costs - self._slopes @ shifts.astype(np.float32))
        return odds * np.maximum(self._wrongs, 1), odds * (self._wrongs == 0)

    def _sums(self, values):
        return np.add.reduceat(values, self._starts)
