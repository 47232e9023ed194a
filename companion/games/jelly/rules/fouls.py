"""What the referee says for each foul: the player, the rule and the remedy, kindly."""

from collections.abc import Sequence
from dataclasses import replace

from companion.contracts.rulebook import Ruling, Setup, foul
from companion.games.jelly.rules.moves import Kind
from companion.games.jelly.rules.state import Step

STEAL_AGAIN = "Put it back and steal another card."


def label(kind: Kind | None) -> str:
    return kind if isinstance(kind, str) else "unread"


class Fouls:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._name = setup.name

    def steal_protected(self, seat: int, victim: int, kind: Kind) -> Ruling:
        text = f"{self._name(seat)}, that {label(kind)} card was safe under {self._name(victim)}'s cover."
        return foul(seat, "steal-protected", text, STEAL_AGAIN)

    def steal_completed(self, seat: int, victim: int, kind: Kind) -> Ruling:
        text = f"{self._name(seat)}, {self._name(victim)}'s {label(kind)} set is finished, so its cards are safe."
        return foul(seat, "steal-completed", text, STEAL_AGAIN)

    def steal_finished(self, seat: int, kind: Kind) -> Ruling:
        text = f"{self._name(seat)}, you have finished {label(kind)}, so you may not steal more of it."
        return foul(seat, "steal-finished", text, STEAL_AGAIN)

    def repeated(self, seat: int, step: Step) -> Ruling:
        rule, noun, remedy = {
            Step.DRAW: ("extra-draw", "draw", "Put that card back on the draw pile."),
            Step.STEAL: ("extra-steal", "steal", "Put that card back."),
            Step.COVER: ("bad-cover", "cover", "Put that cover back on the draw pile."),
        }[step]
        return foul(seat, rule, f"{self._name(seat)}, it is only one {noun} each turn.", remedy)

    def out_of_turn(self, seat: int, whose: int, step: Step) -> Ruling:
        where = "" if step is Step.STEAL else " on the draw pile"
        remedy = f"Put the card back{where}, or play on from here."
        return foul(seat, "out-of-turn", f"{self._name(seat)}, it was {self._name(whose)}'s turn.", remedy)

    def missed_step(self, seat: int, step: Step) -> Ruling:
        text = f"{self._name(seat)}, you forgot to {step.name.lower()}."
        return foul(seat, "missed-step", text, "Do it now, or play on.", of_move=False)

    def bad_cover(self, seat: int, what: str) -> Ruling:
        remedy = "Move it to an open pile of your own, or put it back on the draw pile."
        return foul(seat, "bad-cover", f"{self._name(seat)}, a cover may not go on {what}.", remedy)

    def kept(self, seat: int, kind: Kind, takers: Sequence[int]) -> Ruling:
        text = f"{self._name(seat)}, you have finished {label(kind)}, so that card has to be passed on."
        return self._misgiven(seat, text, takers, of_move=False)

    def buried(self, seat: int, kind: Kind, takers: Sequence[int]) -> Ruling:
        text = f"{self._name(seat)}, somebody still needs that {label(kind)} card."
        return self._misgiven(seat, text, takers)

    def parted_with(self, seat: int, kind: Kind) -> Ruling:
        text = f"{self._name(seat)}, only a character you have finished is passed on."
        return foul(seat, "bad-gift", text, f"Take the {label(kind)} card back: it is yours.")

    def unwanted_gift(self, seat: int, to: int, kind: Kind, takers: Sequence[int]) -> Ruling:
        text = f"{self._name(seat)}, {self._name(to)} has already finished {label(kind)}."
        return self._misgiven(seat, text, takers)

    def false_set(self, seat: int, kind: Kind, cards: int, size: int) -> Ruling:
        has = f"you have {cards} of {kind}" if isinstance(kind, str) else f"that pile has {cards}"
        text = f"{self._name(seat)}, a set is {size} matching cards, and {has}."
        return foul(seat, "false-set", text, "Turn the pile back and keep collecting.", of_move=False)

    def _misgiven(self, seat: int, text: str, takers: Sequence[int], *, of_move: bool = True) -> Ruling:
        ruling = foul(seat, "bad-gift", text, self.pass_to(takers), of_move=of_move)
        return replace(ruling, fields={**ruling.fields, "takers": list(takers)})

    def pass_to(self, takers: Sequence[int]) -> str:
        if not takers:
            return "Put it under the draw pile."
        return f"Give it to {' or '.join(self._name(seat) for seat in takers)}."
