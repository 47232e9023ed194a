"""What a family may change about a game. A game's `house.py` names one `HOUSE`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class HouseRule:
    name: str
    """As `--house` takes it and a record keeps it, so it never changes. No two games share one."""
    title: str
    values: range
    usual: str
    """What the rulebook says, in a few words."""


@dataclass(frozen=True)
class House:
    rules: tuple[HouseRule, ...]
    fouls: Mapping[str, str]
    """Every foul of the game, by its `rule`, in words that go before "is allowed"."""

    def own_rules(self, chosen: Mapping[str, int]) -> dict[str, int]:
        """Of all that a family has chosen, what is about this game."""
        return {rule.name: chosen[rule.name] for rule in self.rules if rule.name in chosen}

    def own_fouls(self, allowed: Collection[str]) -> frozenset[str]:
        return frozenset(self.fouls.keys() & allowed)

    def in_words(self, chosen: Mapping[str, int], allowed: Collection[str]) -> list[str]:
        """A phrase for each way in which a game departs from the rulebook."""
        return [
            *(f"{rule.title.lower()}: {chosen[rule.name]}" for rule in self.rules if rule.name in chosen),
            *(f"{words} is allowed" for rule, words in self.fouls.items() if rule in allowed),
        ]
