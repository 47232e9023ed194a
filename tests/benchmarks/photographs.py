"""Real cards, found by their outline and told apart by their look: `python -m tests.benchmarks.photographs --help`."""

import itertools
import math
import tomllib
from pathlib import Path

import click
import cv2
import numpy as np

from tests.benchmarks.tables import print_table, share
from vision.cards import card_corners
from vision.sources.pictures import read_picture
from vision.tracking.gallery import OTHER_DESIGN, SAME_DESIGN, Appearance
from vision.tracking.outlines import all_cards
from vision.tracking.portrait import MARGIN_MM, Portrait
from vision.tracking.shot import Shot

FOUND_MM = 12.0
LABELS = Path(__file__).parent / "labels" / "cards.toml"


def examined(path, labels):
    """The name and look of each labelled card that is found, and how many others are."""
    zoom = 1 / labels["px_per_mm"]
    shot = Shot(0, cv2.resize(read_picture(path), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    cards = [outline.pose for outline in all_cards(shot.image)]
    looks = [
        (name, Appearance.of(Portrait.take(shot, np.array(card_corners(card, MARGIN_MM))).card, np.ones(3, np.float32)))
        for card, (name, at) in itertools.product(cards, labels["cards"].items())
        if math.dist(card.at, np.multiply(at, zoom)) < FOUND_MM
    ]
    return looks, len(cards) - len(looks)


def print_looks(looks):
    pairs = {"one design": [], "two designs": []}
    for (name, look), (other_name, other) in itertools.combinations(looks, 2):
        pairs["one design" if name == other_name else "two designs"].append(look.unlikeness(other))
    print_table(
        {
            f"Pairs of {what}": {
                "called alike": share(sum(one <= SAME_DESIGN for one in apart), len(apart)),
                "called unlike": share(sum(one >= OTHER_DESIGN for one in apart), len(apart)),
            }
            for what, apart in pairs.items()
        }
    )
    right = []
    for name, look in looks:
        others = [(other.unlikeness(look), its) for its, other in looks if other is not look]
        if any(its == name for _, its in others):
            right.append(min(others)[1] == name)
    print(f"Of cards that are shown twice, the most alike is the same design: {share(sum(right), len(right))}")


@click.command(help="Find the cards in the photographs in FOLDER, and compare their looks.")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--labels", type=click.Path(exists=True, dir_okay=False, path_type=Path), default=LABELS)
def main(folder, labels):
    labelled = tomllib.loads(labels.read_text(encoding="utf-8-sig"))
    labelled = {name: label for name, label in labelled.items() if (folder / name).exists()}
    if not labelled:
        raise click.ClickException(f"{labels} names none of the pictures in {folder}. Give --labels of that form.")
    looks, rows = [], {}
    for name, label in labelled.items():
        found, invented = examined(folder / name, label)
        looks += found
        rows[name] = {"cards": len(label["cards"]), "found": len(found), "invented": invented}
    print_table(rows | {"all": {what: sum(row[what] for row in rows.values()) for what in rows[name]}})
    print()
    print_looks(looks)


if __name__ == "__main__":
    main()
