"""The referee of a table: finds who sits there and what they play, and follows one game after another."""

from collections import ChainMap
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from companion.contracts.deck import Deck
from companion.contracts.game import Game, Games, game_with_id
from companion.contracts.rulebook import Setup
from companion.referee.calls import Asked, Began, Call, Noticed, Played
from companion.referee.follower import Follower
from companion.referee.problems import Problems, sticker_problems
from companion.referee.reading import Layout
from companion.referee.scene import Scene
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
    ) -> None:
        """The first deck given for the game in view replaces its built-in one. `players` go by seat number."""
        self.games = games
        self.scene = Scene()
        self.setup: Setup | None = None
        self._decks = [deck, *other_decks] if deck else other_decks
        self._players, self._house, self._allowed = players, house or {}, allowed
        self._renamed: dict[int, str] = {}
        self._follower: Follower | None = None
        self._begun = False
        self._stored: tuple[Hashable, Layout] | None = None
        self._clearing: Follower | None = None
        self._problems = Problems()
        self._surveyed = 0.0

    @property
    def problems(self) -> tuple[str, ...]:
        return self._problems.standing

    @property
    def waiting_for(self) -> str:
        if self._stored:
            return "Looking for the seat cards, to go on with the game."
        if self._clearing:
            return "Gather the cards and set up the next game."
        if len(self.scene.seats) < FEWEST_PLAYERS:
            return "Lay a seat card at the table's edge before each player."
        if self._follower is None:
            return "Lay the deck face down in the middle."
        return "" if self._begun else "Ready when you are."

    def see(self, evidence: Iterable[Evidence]) -> list[Call]:
        calls: list[Call] = []
        for clue in evidence:
            self.scene.add(clue)
            if isinstance(clue, Seated) and not (self._begun or self._clearing):
                self._follower = None
            if self._follower:
                calls += self._introduce(self._follower.see(clue))
            if isinstance(clue, Looked) and (self._follower is None or clue.t >= self._surveyed + SURVEY_S):
                self._surveyed = clue.t
                calls += self._survey()
        return calls

    def finish(self) -> list[Call]:
        return self._introduce(self._follower.flush()) if self._follower else []

    def take_table(self) -> list[Call]:
        return self._introduce(self._follower.take_table()) if self._follower else []

    def correct(self, state: Hashable) -> None:
        """People changed the game from the keyboard: carry on from this state."""
        self._begun = True
        if self._stored:
            self._stored = state, self._stored[1]
        elif follower := self._follower or self._clearing:
            self._follower, self._clearing = follower, None
            follower.correct(state)

    def resume(self, setup: Setup, state: Hashable, layout: Layout) -> None:
        self.setup = replace(setup, names=ChainMap(self._renamed, dict(setup.names)))
        self._stored, self._begun = (state, layout), True

    def rename(self, seat: int, name: str) -> None:
        """Every set-up made here looks its names up anew, so this holds at once and for later games."""
        self._renamed[seat] = name

    def use_deck(self, deck: Deck) -> None:
        """Stop following, and begin again with this deck from the table as it lies."""
        self._decks = [deck, *self._decks]
        self._follower, self._clearing, self._stored, self._begun = None, None, None, False

    def rematch(self) -> None:
        """Stop following, and wait until the table is set up anew."""
        self._clearing = self._follower or self._clearing
        self._follower, self._stored, self._begun = None, None, False

    def _introduce(self, calls: list[Call]) -> list[Call]:
        """A game begins with its first move or question. Until then, players may still sit down."""
        if self._begun or self.setup is None:
            return calls
        if not any(isinstance(call, Played) or (isinstance(call, Asked) and call.question) for call in calls):
            return []
        self._begun = True
        return [Began(self.setup), *calls]

    def _survey(self) -> list[Call]:
        calls: list[Call] = []
        current = self._follower or self._clearing
        if current and (self._other_game() or ((self._begun or self._clearing) and current.is_new_game())):
            calls = [*self.finish(), Asked(None)] if self._begun else []
            self._follower, self._clearing, self._begun = None, None, False
        if not (self._follower or self._clearing) and len(self.scene.seats) >= FEWEST_PLAYERS:
            self._follow()
        if self._follower and self.setup:
            found = [*sticker_problems(self.setup, self.scene, self.games), *self._follower.problems()]
            calls += [Noticed(text) for text in self._problems.update(found, self.scene.t)]
        return calls

    def _follow(self) -> None:
        if not self._stored:
            game = self._game_in_view()
            self.setup = self._seat(game) if game else None
        if self.setup:
            game = game_with_id(self.setup.deck.game, self.games)
            rules = game.rules(self.setup)
            state, layout = self._stored or (rules.start(), {})
            self._follower, self._stored = Follower(rules, game.reader(rules), self.scene, state, layout), None

    def _seat(self, game: Game) -> Setup:
        deck = next((deck for deck in self._decks if deck.game == game.id), None) or game.box.builtin
        names = ChainMap(self._renamed, dict(zip(sorted(self.scene.seats), self._players, strict=False)))
        return Setup(
            deck, tuple(self.scene.seats), names, game.house.own_rules(self._house), game.house.own_fouls(self._allowed)
        )

    def _game_in_view(self) -> Game | None:
        """The game whose back lies nearest the middle of the seats; another box may stand at the table's edge."""
        games = {game.back: game for game in self.games}
        backs = [spot for spot in self.scene.spots.values() if spot.number in games]
        if len({spot.number for spot in backs}) == 1:
            return games[backs[0].number]
        return games[min(backs, key=lambda spot: self.scene.from_middle(spot.card.at)).number] if backs else None

    def _other_game(self) -> bool:
        game = self._game_in_view()
        if game is None or self.setup is None or game.id == self.setup.deck.game:
            return False
        if not self._begun:
            return True
        spots = self.scene.spots.values()
        ours = game_with_id(self.setup.deck.game, self.games).back
        settled = any(spot.number == game.back and self.scene.t - spot.since >= OTHER_GAME_S for spot in spots)
        return settled and not any(spot.number == ours for spot in spots)
