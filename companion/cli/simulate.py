"""`companion simulate`: film a made-up game."""

import sys
from pathlib import Path

import click

from companion.registry import all_games, find_game
from companion.simulator.options import ROUGH, Mess, Options, family
from markers.numbers import Style

LABEL_MM = {Style.ARUCO: 25.0, Style.QR: 38.0}


@click.command(short_help="Film a made-up game, and write its true events.")
@click.argument("game")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="The video.  [default: GAME-SEED.mp4]"
)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same game.")
@click.option("--players", type=click.IntRange(2, 6), default=2, show_default=True)
@click.option("--turns", type=click.IntRange(min=1), help="Stop after so many turns, won or not.")
@click.option("--foul", "fouls", multiple=True, metavar="RULE", help="Break this rule, or `all`. May be repeated.")
@click.option("--after-foul", type=click.Choice(["put-back", "play-on"]), help="[default: either, by chance]")
@click.option("--mess", multiple=True, type=click.Choice([mess.value for mess in Mess]), metavar="NAME",
              help=f"May be repeated: {', '.join(Mess)}.")  # fmt: skip
@click.option("--rough", is_flag=True, help=f"Short for the messes {', '.join(sorted(ROUGH))}.")
@click.option("--family", "at_home", is_flag=True, help="Add five or more of a family's traits and habits.")
@click.option("--style", type=click.Choice([style.value for style in Style]), default="aruco", show_default=True)
@click.option("--label", type=click.IntRange(15, 40), metavar="MM", help="Label width.  [default: 25; 38 for qr]")
@click.option("--height", type=click.Choice(["720", "1080", "1440", "2160"]), default="1080", show_default=True)
@click.option("--fps", type=click.IntRange(5, 60), default=15, show_default=True)
@click.option("--deck", type=click.Path(path_type=Path), metavar="FILE", help="Play with your own deck file.")
def command(
    game: str, output: Path | None, seed: int, players: int, turns: int | None, fouls: tuple[str, ...],
    after_foul: str | None, mess: tuple[str, ...], rough: bool, at_home: bool, style: str, label: int | None,
    height: str, fps: int, deck: Path | None,
) -> None:  # fmt: skip
    """Film a made-up GAME, and write its true events beside the video."""
    from companion.decks.files import load_deck
    from companion.simulator.film import frame_count, write_film
    from companion.simulator.play import play
    from companion.text import counted, plain

    chosen = find_game(game)
    every_foul = chosen.script.fouls
    drawn = family(chosen.script.habits, seed) if at_home else frozenset()
    options = Options(
        seed=seed,
        players=players,
        fouls=tuple(rule for asked in fouls for rule in (every_foul if asked == "all" else [asked])),
        put_back=Options.put_back if after_foul is None else float(after_foul == "put-back"),
        mess=frozenset(map(Mess, mess)) | (ROUGH if rough else frozenset()) | drawn,
        turns=turns,
        deck=load_deck(deck, all_games()) if deck else None,
        style=Style(style),
        label_mm=label or LABEL_MM[Style(style)],
        height=int(height),
        fps=fps,
    )
    timeline = play(chosen, options)
    video = output or Path(f"{chosen.short}-{seed}.mp4")
    bar = click.progressbar(
        length=frame_count(timeline), label="Filming", file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    with bar:
        truth = write_film(timeline, video, bar.update)
    events = counted(len(timeline.truth), "true event")
    click.echo(plain(f"Wrote {video} ({timeline.duration:.0f} s) and {truth} ({events})."))
    if drawn:
        click.echo(f"This family: {', '.join(sorted(drawn))}.")
    if unmade := sorted(set(options.fouls) - {event.get("rule") for event in timeline.truth}):
        click.echo(f"This game gave no chance for {', '.join(unmade)}. Try another seed, or --mess long.", err=True)
