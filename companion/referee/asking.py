"""The one question, if any, that is worth putting to the players."""

import math

from companion.contracts.rulebook import Move
from companion.contracts.table import Answer, Question
from companion.referee import survey
from companion.referee.beam import Beam
from companion.referee.calls import Asked, Call
from companion.referee.places import Places
from companion.referee.sights import Place, Sight

ASK_S = 6.0
"""How long the table gets to answer a question before it is put to the players."""
TOSS_UP = 0.8
"""A story that is closer than this, and lacks a set or a win, is worth a question."""
STOPPED_S, POSSIBLE = 20.0, 4.0
"""Once the table has lain still for so long, a story with a win need only be this close."""
PASSED_OVER_S = 20.0
"""A question that stood for so long, and got no answer, is one that the players do not care to answer."""
WHO_WON = "I saw nobody win. Who did?"


class Asking:
    def __init__(self, places: Places, beam: Beam) -> None:
        self._places, self._beam = places, beam
        self._undone: tuple[Move, ...] = ()
        self._undone_at: set[Place] = set()
        self._open: Question | None = None
        self._wonder: tuple[Question, float] | None = None
        self._answered = False
        """The players' last word came while they were asked who won."""
        self._heard, self._passed_over = -math.inf, False
        """When that word came, and whether they have since left an optional question unanswered."""

    def undone(self, moves: tuple[Move, ...], places: set[Place]) -> None:
        """These moves were taken back from the keyboard, and their cards still lie at these places."""
        self._undone, self._undone_at = moves, places
        self._answered = self._open is not None and self._open.text == WHO_WON
        self._heard, self._passed_over = self._places.t, False

    def see(self, sight: Sight) -> None:
        if sight.changed and sight.place in self._undone_at:
            self._undone = ()

    def ask(self) -> list[Call]:
        told, now = self._beam.told, self._places.t
        ending = self._who_won() if self._may_be_over() else None
        wonder = ending or self._still_there() or self._which() or told.model.question(told.state)
        if wonder is None or self._wonder is None or wonder.text != self._wonder[0].text:
            if self._wonder and self._wonder[0].optional:
                self._passed_over = now >= max(self._wonder[1] + ASK_S, self._heard) + PASSED_OVER_S
            self._wonder = (wonder, now) if wonder and not (wonder.optional and self._passed_over) else None
        return self._put(wonder if self._wonder and now >= self._wonder[1] + ASK_S else None)

    def close(self) -> list[Call]:
        """The game's cards have gone, so the table will answer nothing more."""
        return self._put(self._who_won())

    def _put(self, question: Question | None) -> list[Call]:
        if question == self._open or (question and self._open and question.text == self._open.text):
            return []
        self._open = question
        return [Asked(question)]

    def _may_be_over(self) -> bool:
        """Whether the cards have been packed up, or play has stopped where it may have been won."""
        beam = self._beam
        if beam.best.adrift is not None:
            return survey.is_cleared(self._places, beam.best)
        if self._places.t > beam.calm_from + STOPPED_S:
            return any(map(beam.is_over, beam.within(POSSIBLE)))
        return beam.is_still and any(beam.is_over(story) and not beam.agrees(story) for story in beam.within(TOSS_UP))

    def _who_won(self) -> Question | None:
        """Few games are given up one move from their end."""
        told = self._beam.told
        if told.is_won or (self._answered and told.length == 0):
            return None
        endings = [*told.model.endings(told.state)]
        return Question(WHO_WON, (*endings, Answer("Nobody", ()))) if endings else None

    def _still_there(self) -> Question | None:
        told = self._beam.told
        if not (self._undone and self._undone_at and told.length == 0):
            return None
        move = told.rules.describe(told.state, self._undone[0])
        answers = Answer("Yes, it stands", self._undone), Answer("No, we will put the card back", ())
        return Question(f"I took back “{move}”, but the card is still there. Does it stand?", answers)

    def _which(self) -> Question | None:
        """The question that tells the best story from its rivals, when they differ in a set or a win."""
        beam = self._beam
        best, told = beam.best, beam.told
        close = [story for story in beam.within(TOSS_UP) if beam.agrees(story) and story.adrift is None]
        claims = (claim for story in (best, *filter(beam.is_over, close)) for claim in beam.claims(story))
        verdicts = {claim for claim in claims if claim.verdict and claim.event != "foul"}
        if not verdicts or all(verdicts <= beam.claims(story).keys() for story in close):
            return None
        answers: dict[str, Answer] = {}
        for story in close:
            untold = story.history.since(told.length)
            told_of = [told.rules.describe(one.before.state, one.move) for one in untold if one.before and one.move]
            text = ", then ".join(told_of[:3]) or "Nothing"
            answers.setdefault(text, Answer(text, tuple(one.move for one in untold if one.move)))
        return Question("What just happened?", tuple(answers.values())) if len(answers) > 1 else None
