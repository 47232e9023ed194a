"""What the standings cost over years of games: `python -m tests.benchmarks.standings`."""

import os
import statistics
import tempfile
from pathlib import Path

import click

from companion.storage.folders import records_folder
from tests.benchmarks.processes import run

SAMPLE = Path(__file__).parents[2] / "samples" / "jelly.mp4"
RUNS = 5


@click.command()
@click.option("--records", default=1000, show_default=True)
@click.option("--lines", default=200, show_default=True, help="In each record. A long game has about 200.")
def main(records, lines):
    """Times the whole command, start-up included, over copies of the sample's record made up to a length."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        saved = Path(home) / "sample.jsonl"
        run("replay", SAMPLE, "--players", "Ann,Bo", "--no-pictures", "--save", saved)
        header, sitting, start, *rest = saved.read_bytes().splitlines(keepends=True)
        text = b"".join([header, sitting, start, *[rest[0]] * max(0, lines - len(rest)), *rest])
        records_folder().mkdir()
        for number in range(records):
            (records_folder() / f"{number}.jsonl").write_bytes(text.replace(b"Bo", f"Guest {number % 20}".encode()))
        costs, printed = zip(*(run("standings", "--json") for _ in range(RUNS)), strict=True)
    click.echo(f"{records} records of {len(text) / 1000:.0f} kB. First row: {printed[0][0].decode().strip()}")
    processor, wall = (statistics.median(getattr(cost, name) for cost in costs) for name in ("processor_s", "wall_s"))
    click.echo(f"Median of {RUNS}: {processor:.2f} s of processor time, {wall:.2f} s on the clock.")


if __name__ == "__main__":
    main()
