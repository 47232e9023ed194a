"""Cards that have a spot of their own on the table."""

import pytest

from companion.contracts.table import Zone
from companion.referee import sites
from companion.referee.sights import Place
from companion.referee.story import Story
from vision.evidence import Point, Pose

SITES = {"own": [Point(0, 0)], "next": [Point(0, 100)]}


@pytest.mark.parametrize(
    ("at", "astray"), [(Point(0, 0), False), (Point(60, 0), False), (Point(0, 100), True), (Point(170, 0), True)]
)
def test_a_card_is_astray_on_another_s_site_or_far_from_its_own(at, astray):
    story, place = Story(None, {}, sites=SITES), Place(Pose(at, 0, 20))
    assert sites.is_astray(story, Zone("character", site="own", fixed=True), place) == astray
    assert not sites.is_astray(story, Zone("discards", site="own"), place)
