"""What a story owes for cards that lie on their way."""

from types import SimpleNamespace

from companion.contracts.table import Piece, Zone
from companion.referee import pauses
from companion.referee.carries import Fate
from companion.referee.grips import Grip
from companion.referee.sights import Place
from companion.referee.story import Story
from companion.referee.transit import Fumble
from tests.companion.referee.staging import slot

COVER = (Piece(Zone("pile")),)


def test_a_card_that_is_left_lying_aside_is_not_forgiven_when_another_is_laid_aside():
    story, places = Story(None, {}), [Place(slot(1, column)) for column in range(2)]
    for now, place in enumerate(places):
        aside = Fumble(place, now + 6, 5.0)
        pauses.note(SimpleNamespace(now=now), story, Grip(place, COVER, ()), Fate(0, COVER), [], place, aside)
    story.picked_up(places[1], 3)
    assert (story.cost, story.owed(3), story.owed(60)) == (0, 0, 5)
