"""From a game and options to a timeline."""

from random import Random
from typing import Protocol

from basics.errors import InputError
from companion.contracts.game import Game
from companion.contracts.rulebook import Setup
from companion.simulator import packing
from companion.simulator.legibility import as_legible
from companion.simulator.options import Mess, Options
from companion.simulator.room import Room
from companion.simulator.stage import Script, TableStage
from companion.simulator.timeline import Flight, Timeline, TrueEvent

AFTER_GAME_S = 5.0
BETWEEN_GAMES_S = 4.0
BLACKOUT_S = 10.0


class ScriptedGame(Game, Protocol):
    """A game that can be played on a stage."""

    @property
    def script(self) -> Script: ...


def play(game: ScriptedGame, options: Options) -> Timeline:
    script = game.script
    if unknown := [rule for rule in options.fouls if rule not in script.fouls]:
        raise InputError(f"--foul: {game.title} has no foul {unknown[0]!r}. Choose from {', '.join(script.fouls)}.")
    deck = options.deck or game.box.builtin
    if deck.game != game.id:
        raise InputError(f"--deck: that deck is for {deck.game}, not {game.id}. Name its game, or give another deck.")
    stage = TableStage(Setup(deck, tuple(range(1, options.players + 1))), game.back, options)
    _play_one(game, script, stage)
    first_game_s = stage.t
    if stage.has(Mess.TWO_GAMES):
        packing.clear(stage)
        stage.wait(BETWEEN_GAMES_S)
        _play_one(game, script, stage)
    return _cut(stage, first_game_s)


def _play_one(game: Game, script: Script, stage: TableStage) -> None:
    stage.truth.append({"t": stage.t, "event": "start", "game": game.id, "seats": list(stage.setup.seats)})
    winner, scores = script.play(stage)
    packing.sweep(stage)
    stage.wait(AFTER_GAME_S)
    stage.truth.append(
        {"t": stage.t, "event": "end", "winner": winner, "scores": {str(seat): scores[seat] for seat in scores}}
    )


def _cut(stage: TableStage, first_game_s: float) -> Timeline:
    """Choose when the recording begins and when the camera has its mishaps, and count time from that beginning."""
    rng = Random(f"cut {stage.options.seed}")
    begin = first_game_s * rng.uniform(0.2, 0.4) if stage.has(Mess.MID_GAME) else 0.0
    dark, bump = ((first_game_s - begin) * rng.uniform(*share) for share in ((0.5, 0.7), (0.2, 0.45)))
    truth = [
        _as_shown(stage, event) | {"t": round(max(0.0, event["t"] - begin), 2)}
        for event in sorted(stage.truth, key=lambda event: event["t"])
        if event["t"] >= begin or event["event"] == "start"
    ]
    for repose in stage.reposes:
        repose.since, repose.until = repose.since - begin, repose.until - begin
    duration = stage.t - begin
    room = Room(stage, duration)
    timeline = Timeline(
        options=stage.options,
        deck=stage.setup.deck,
        size=stage.size,
        view=stage.view,
        seats=stage.seats,
        reposes=tuple(repose for repose in stage.reposes if repose.until > 0),
        flights=tuple(
            Flight(it.card, it.since - begin, it.until - begin, it.places, it.face_up) for it in stage.flights
        ),
        arms=(*(hand.arm(seat, begin, stage.t) for seat, hand in stage.hands.items()), *room.arms),
        people=tuple(room.people),
        things=tuple(room.things),
        duration=duration,
        blackout=(dark, dark + BLACKOUT_S) if stage.has(Mess.BLACKOUT) else None,
        bump=bump if stage.has(Mess.BUMP) else None,
        truth=truth,
        remarks=tuple(one | {"t": one["t"] - begin} for one in sorted(stage.remarks, key=lambda one: one["t"])),
    )
    truth[:] = as_legible(timeline)
    return timeline


def _as_shown(stage: TableStage, event: TrueEvent) -> TrueEvent:
    """An event names a card by what its sticker says, which for a torn one is nothing."""
    shown = {key: list(value) if isinstance(value, tuple) else value for key, value in event.items()}
    if event.get("card") is not None:
        face = stage.card(event["card"]).face
        shown["card"] = None if face.torn else face.number
    return shown
