"""How often Python looks for garbage."""

import gc

YOUNG_OBJECTS = 20_000
"""The referee makes thousands of stories a second and drops most at once. At the usual 700, a third of its time goes
into looking at them."""


def collect_seldom() -> None:
    gc.set_threshold(YOUNG_OBJECTS)
