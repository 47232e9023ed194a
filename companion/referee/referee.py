"""The referee of a table: finds who sits there and what they play, and follows one game after another."""

from collections import ChainMap, deque
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from companion.contracts.deck import Deck
from companion.contracts.game import Game, Games, game_with_id
from companion.contracts.rulebook import Setup
from companion.contracts.table import Answer, Question
from companion.referee import survey
from companion.referee.calls import Asked, Began, Call, Layout, Noticed, Played
from companion.referee.places import Places
from companion.referee.problems import Problems, sticker_problems
from companion.referee.sensor import SENSOR, Sensor
from companion.referee.umpire import Umpire
from markers.numbers import CARDS
from vision.evidence import Evidence, Looked, Seated

FEWEST_PLAYERS = 2
OTHER_GAME_S = 4.0
"""Another game's back has to lie there this long, and none of this game's cards, before it is the game being played."""
SURVEY_S = 0.5
"""How often the table is checked for problems and for a new game."""


class Referee:
    def __init__(
        self,
        games: Games,
        deck: Deck | None = None,
        players: Sequence[str] = (),
        other_decks: Sequence[Deck] = (),
        *,
        house: Mapping[str, int] | None = None,
        allowed: Collection[str] = (),
        sensor: Sensor = SENSOR,
    ) -> None:
        """The first deck given for the game in view replaces its built-in one. `players` go by seat number."""
        self.games = games
        self.places, self._sensor = Places(), sensor
        self.setup: Setup | None = None
        self._decks = [deck, *other_decks] if deck else other_decks
        self._players, self._house, self._allowed = players, house or {}, allowed
        self._renamed: dict[int, str] = {}
        self._umpire: Umpire | None = None
        self._begun = False
        self._stored: tuple[Hashable, Layout] | None = None
        self._clearing: Umpire | None = None
        self._left: tuple[Setup, Umpire] | None = None
        """The game whose cards have gone, for as long as no other has begun and people may still correct it."""
        self._problems = Problems()
        self._surveyed = 0.0
        self._tied: list[Game] = []
        self._named: Game | None = None

    @property
    def which_game(self) -> Question | None:
        """Asked before a game, when neither the faces nor the layout tell. `name_game` answers it."""
        if self._begun or self._clearing or not self._tied:
            return None
        return Question("Which game is this?", tuple(Answer(game.title, ()) for game in self._tied))

    def name_game(self, answer: int) -> None:
        self._named, self._tied = self._tied[answer], []

    @property
    def problems(self) -> tuple[str, ...]:
        return self._problems.standing

    @property
    def lost(self) -> bool:
        """Cards keep being laid in ways that fit no game."""
        return self._umpire is not None and self._umpire.lost

    @property
    def waiting_for(self) -> str:
        if self._stored:
            return "Looking for the seat cards, to go on with the game."
        if self._clearing:
            return "Gather the cards and set up the next game."
        if len(self.places.seats) < FEWEST_PLAYERS:
            return "Lay a seat card at the table's edge before each player."
        if self._umpire is None:
            return "Lay the deck face down in the middle, and deal."
        return "" if self._begun else "Ready when you are."

    def see(self, evidence: Iterable[Evidence]) -> list[Call]:
        calls: list[Call] = []
        for clue in evidence:
            if isinstance(clue, Seated) and not (self._begun or self._clearing):
                self._umpire = None
            self.places.add(clue)
            sights = self.places.look(clue) if isinstance(clue, Looked) else iter(())
            if current := self._umpire or self._clearing:
                heard = current.see(clue, sights)
                calls += self._introduce(heard) if self._umpire else []
            deque(sights, maxlen=0)
            if isinstance(clue, Looked) and (self._umpire is None or clue.t >= self._surveyed + SURVEY_S):
                self._surveyed = clue.t
                calls += self._survey()
        return calls

    def finish(self, *, ran_out: bool = False) -> list[Call]:
        return self._introduce(self._umpire.flush(ran_out=ran_out)) if self._umpire else []

    def take_table(self) -> list[Call]:
        return self._introduce(self._umpire.take_table()) if self._umpire else []

    def correct(self, state: Hashable) -> None:
        """People changed the game from the keyboard: carry on from this state."""
        if self._left:
            (self.setup, self._umpire), self._left = self._left, None
        self._begun = True
        if self._stored:
            self._stored = state, self._stored[1]
        elif umpire := self._umpire or self._clearing:
            self._umpire, self._clearing = umpire, None
            umpire.correct(state)

    def resume(self, setup: Setup, state: Hashable, layout: Layout) -> None:
        self.setup = replace(setup, names=ChainMap(self._renamed, dict(setup.names)))
        self._stored, self._begun = (state, layout), True

    def rename(self, seat: int, name: str) -> None:
        """Every set-up made here looks its names up anew, so this holds at once and for later games."""
        self._renamed[seat] = name

    def use_deck(self, deck: Deck) -> None:
        """Stop following, and begin again with this deck from the table as it lies."""
        self._decks = [deck, *self._decks]
        self._umpire, self._clearing, self._left, self._stored, self._begun = None, None, None, None, False

    def rematch(self) -> None:
        """Stop following, and wait until the table is set up anew."""
        self._clearing = self._umpire or self._clearing
        self._umpire, self._left, self._stored, self._begun = None, None, None, False

    def _introduce(self, calls: list[Call]) -> list[Call]:
        """A game begins with its first move or question. Until then, players may still sit down."""
        if self._begun or self.setup is None:
            return calls
        if not any(isinstance(call, Played) or (isinstance(call, Asked) and call.question) for call in calls):
            return []
        self._begun, self._named, self._left = True, None, None
        return [Began(self.setup), *calls]

    def _survey(self) -> list[Call]:
        calls: list[Call] = []
        current = self._umpire or self._clearing
        if current and (self._other_game() or ((self._begun or self._clearing) and current.is_new_game())):
            if self._begun and self._umpire and self.setup:
                calls, self._left = self._umpire.close(), (self.setup, self._umpire)
            self._umpire, self._clearing, self._begun = None, None, False
        if not (self._umpire or self._clearing) and len(self.places.seats) >= FEWEST_PLAYERS:
            self._follow()
        if self._umpire and self.setup:
            found = [*sticker_problems(self.setup, self.places, self.games), *self._umpire.problems()]
            laid = 0.0 if self._begun else max((label.since for label in self.places.labels), default=0.0)
            calls += [Noticed(text) for text in self._problems.update(found, self.places.t, laid)]
        return calls

    def _follow(self) -> None:
        if not self._stored:
            game = self._game_in_view()
            self.setup = self._seat(game) if game else None
        if self.setup:
            game = game_with_id(self.setup.deck.game, self.games)
            rules = game.rules(self.setup)
            self._umpire = Umpire(rules, game.table(rules), self.places, self._sensor, self._stored)
            self._stored = None

    def _seat(self, game: Game) -> Setup:
        names = ChainMap(self._renamed, dict(zip(sorted(self.places.seats), self._players, strict=False)))
        return Setup(
            self._deck(game),
            tuple(self.places.seats),
            names,
            game.house.own_rules(self._house),
            game.house.own_fouls(self._allowed),
        )

    def _deck(self, game: Game) -> Deck:
        return next((deck for deck in self._decks if deck.game == game.id), None) or game.box.builtin

    def _game_in_view(self) -> Game | None:
        """By the back that lies nearest the middle, as another box may stand at the edge. Bare backs tell no game."""
        games, labels, self._tied = {game.back: game for game in self.games}, list(self.places.labels), []
        if backs := [label for label in labels if label.number in games]:
            return games[min(backs, key=lambda label: self.places.from_middle(label.card.at)).number or 0]
        faces = {label.number for label in labels if label.number in CARDS}
        fitting = {game: len(faces & self._deck(game).kinds.keys()) for game in self.games}
        likeliest = [game for game, count in fitting.items() if count == max(fitting.values()) > 0]
        if len(likeliest) > 1:
            # Two boxes can be taught the same numbers. A game in play is not given up for how its cards lie.
            if self._begun or self._named in likeliest:
                return self._named
            looks = {game: self._laid_out(game) for game in likeliest}
            likeliest = [game for game, look in looks.items() if look == max(looks.values())]
        if len(likeliest) > 1 and all(self.places.t - label.since >= OTHER_GAME_S for label in labels):
            self._tied = likeliest
        return likeliest[0] if len(likeliest) == 1 else None

    def _laid_out(self, game: Game) -> float:
        """How much the table looks like this game."""
        rules = game.rules(self._seat(game))
        return max((one.prior for one in survey.first_sight(self.places, rules, game.table(rules))), default=0.0)

    def _other_game(self) -> bool:
        game = self._game_in_view()
        if game is None or self.setup is None or game.id == self.setup.deck.game:
            return False
        if not self._begun:
            return True
        ours = {
            game_with_id(self.setup.deck.game, self.games).back,
            *self.setup.deck.kinds.keys() - self._deck(game).kinds.keys(),
        }
        labels = [label for label in self.places.labels if label.number]
        settled = any(self.places.t - label.since >= OTHER_GAME_S for label in labels)
        return settled and not any(label.number in ours for label in labels)
