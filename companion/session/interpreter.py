"""Carries out the commands that people give from the keyboard."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from basics.errors import InputError
from companion.contracts.deck import Deck
from companion.contracts.rulebook import ImpossibleMove, Move
from companion.contracts.table import Question
from companion.record.renaming import free_name
from companion.referee.calls import Call, Layout, Played, Revised
from companion.referee.referee import Referee
from companion.session import commands, editor
from companion.session.clerk import Clerk
from companion.session.commands import Command, GameCommand, Refused
from companion.session.listener import Listener
from companion.session.match import Match, as_json
from companion.text import counted, tidy


class Interpreter:
    def __init__(self, referee: Referee, clerk: Clerk, listener: Listener) -> None:
        self._referee, self._clerk, self._listener = referee, clerk, listener
        self.paused = False

    def obey(self, command: Command) -> None:
        """Raises `Refused`."""
        match = self._clerk.playing
        self._clerk.typed = {"command": commands.RECORDED_AS[type(command)], **as_json(command)}
        try:
            if isinstance(command, commands.RenamePlayer):
                self._rename(command.seat, command.name)
            elif isinstance(command, commands.UseDeck):
                self._use_deck(command.deck)
            elif isinstance(command, commands.AdoptTable) and not self._clerk.match:
                self._begin_with_table()
            elif isinstance(command, commands.Reply) and (question := self._referee.which_game):
                self._referee.name_game(_answer_to(question, command.answer))
            elif isinstance(command, commands.Pause):
                self._pause(command.paused)
            elif match or (isinstance(command, commands.Rematch) and self._clerk.match):
                self._change_game(match, command)
            else:
                raise Refused("This game is over." if self._clerk.match else "No game has begun yet.")
        except ImpossibleMove as error:
            raise Refused(f"That cannot have happened. {error}") from None
        finally:
            self._clerk.typed = None

    def _rename(self, seat: int, name: str) -> None:
        """It changes no move, so the referee goes on undisturbed. Before a game there is no record to tell."""
        match = self._clerk.match
        try:
            if match:
                self._clerk.rename(match, seat, name)
            elif self._referee.setup:
                free_name(self._referee.setup, seat, name)
            else:
                raise Refused("Nobody has sat down yet.")
        except InputError as error:
            raise Refused(str(error)) from None
        self._referee.rename(seat, tidy(name))

    def _begin_with_table(self) -> None:
        if not (calls := self._referee.take_table()):
            raise Refused("No game has begun yet.")
        self._listener.hear(calls)

    def _pause(self, paused: bool) -> None:
        """The referee is not told. It is shown nothing meanwhile, and then a gap like any other."""
        if paused != self.paused and self._clerk.playing:
            self._clerk.note_typed()
        self.paused = paused

    def _use_deck(self, deck: Deck) -> None:
        self._clerk.end("new-game")
        self._clerk.match = self._listener.question = None
        self._referee.use_deck(deck)

    def _change_game(self, match: Match | None, command: GameCommand) -> None:
        if match:
            self._carry_out(match, command)
        self._clerk.note_typed()
        if isinstance(command, commands.Rematch):
            self._clerk.match = None
        if match and self._clerk.playing:
            # Even where the state is as it was: what a person typed is never revised.
            self._listener.restart()
        else:
            self._listener.question, self.paused = None, False
            self._referee.rematch()

    def _carry_out(self, match: Match, command: GameCommand) -> None:
        ledger, last = match.ledger, len(match.ledger.steps)
        match command:
            case commands.Enter(move, before):
                self._rewrite(match, last if before is None else editor.position(before, last + 1), 0, [move])
            case commands.Correct(position, move):
                self._rewrite(match, editor.position(position, last), 1, [move] if move else [])
            case commands.Undo():
                self._clerk.change(match, editor.latest(ledger.undos, "undo"), direction="undo")
            case commands.Redo():
                self._clerk.change(match, editor.latest(ledger.redos, "redo"), direction="redo")
            case commands.DismissFoul(event):
                self._dismiss(match, event)
            case commands.Reply(answer):
                self._reply(match, answer)
            case commands.AdoptTable():
                self._adopt_table(match)
            case commands.EndTurn():
                self._end_turn(match)
            case commands.EndGame():
                self._catch_up(self._referee.finish())
                self._clerk.end("agreed", match.view.leaders)
            case commands.Abandon():
                if ledger.winners:
                    raise Refused("This game has been won. If that is wrong, undo the winning move first.")
                self._clerk.end("abandoned")
            case commands.Rematch():
                self._catch_up(self._referee.finish())
                self._clerk.end("new-game")
            case _:
                assert_never(command)

    def _catch_up(self, calls: Sequence[Call]) -> None:
        """Hear the moves that the referee has seen and was still weighing, since they came before the key."""
        typed, self._clerk.typed = self._clerk.typed, None
        self._listener.hear(calls)
        self._clerk.typed = typed

    def _dismiss(self, match: Match, foul: int) -> None:
        if editor.dismissal(match, foul) is None:
            raise Refused("There is no such foul to dismiss.")
        # Play goes on while somebody reaches for the key, and the restart would lose those moves.
        self._catch_up(self._referee.finish())
        if splice := editor.dismissal(match, foul):
            self._clerk.change(match, splice)

    def _reply(self, match: Match, answer: int) -> None:
        question = self._listener.question
        if question is None:
            raise Refused("No question is open.")
        moves = question.answers[_answer_to(question, answer)].moves
        self._rewrite(match, len(match.ledger.steps), 0, moves, excused=True)
        self._listener.question = None

    def _end_turn(self, match: Match) -> None:
        if not match.rules.end_turn(match.state):
            raise Refused("There is no turn to end by hand just now.")
        turn = match.view.turn
        self._catch_up(self._referee.finish())
        if turn in (None, match.view.turn):
            self._rewrite(match, len(match.ledger.steps), 0, match.rules.end_turn(match.state))

    def _adopt_table(self, match: Match) -> None:
        """As one change, so that one undo takes it back. A revision that leads up to it is the camera's own."""
        calls = self._referee.take_table()
        revised = max((index for index, call in enumerate(calls, 1) if isinstance(call, Revised)), default=0)
        self._catch_up(calls[:revised])
        played = [call for call in calls[revised:] if isinstance(call, Played)]
        if not (played or revised):
            raise Refused("The game already matches what the camera can see.")
        moves, layout = [call.move for call in played], played[-1].layout if played else None
        try:
            self._rewrite(match, len(match.ledger.steps), 0, moves, excused=True, layout=layout)
        except ImpossibleMove:
            self._listener.restart()  # The referee takes these moves as made.
            raise

    def _rewrite(
        self,
        match: Match,
        at: int,
        remove: int,
        moves: Sequence[Move],
        *,
        excused: bool = False,
        layout: Layout | None = None,
    ) -> None:
        if not (moves or remove):
            return
        steps = self._clerk.steps(match, match.state_before(at), moves, excused)
        if steps and remove:
            # It stays the same moment of the game, so it keeps its pictures and what was rightly said of it.
            steps = [replace(match.ledger.steps[at], move=steps[0].move, fields=steps[0].fields, fouls=steps[0].fouls)]
        splice, struck = editor.rewrite(match, at, remove, steps)
        self._clerk.change(match, splice, {step.key: excused for step in steps}, layout=layout)
        if struck:
            text = f"{counted(struck, 'later move')} no longer fitted and had to go. Undo brings everything back."
            self._clerk.say("reminder", {"seat": None}, text)


def _answer_to(question: Question, answer: int) -> int:
    if answer not in range(len(question.answers)):
        raise Refused("That is not one of the answers.")
    return answer
