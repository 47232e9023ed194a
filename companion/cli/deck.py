"""`companion deck`"""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from basics.errors import InputError
from companion.cli.camera import open_camera
from companion.cli.passwords import give_back
from companion.cli.serving import address_options, phone_option, serving
from companion.contracts.deck import Deck
from companion.registry import all_games, find_game
from companion.text import counted, plain

if TYPE_CHECKING:
    from companion.decks.lesson import Lesson


@click.group()
def command() -> None:
    """Teach your own box of cards, or show, check and mend a deck."""


@command.command(short_help="Learn your box from the camera or from pictures.")
@click.argument("game")
@click.argument("pictures", nargs=-1, type=Path)
@click.option("-o", "--output", type=Path, metavar="FILE", help="The deck file to write or add to.")
@click.option("--camera", metavar="INDEX|NAME|URL", callback=give_back, help="[default: the remembered one, or 0]")
@phone_option
@address_options
def teach(game: str, pictures: tuple[Path, ...], output: Path | None, camera: str | None) -> None:
    """Say which card has which sticker, by showing them to the camera or in PICTURES.

    Stick the numbers on in any order. Then show the cards of one kind, type its name, and so on.
    """
    from companion.decks.conversation import Conversation
    from companion.decks.lesson import Lesson
    from companion.decks.looking import numbers_in
    from companion.decks.own import lesson_file
    from vision.sources.pictures import read_picture

    if pictures and (camera is not None or serving().phone):
        flag = "--phone" if serving().phone else "--camera"
        raise InputError(f"{flag}: pictures were named too. Teach from one or the other.")
    chosen = find_game(game)
    path = output or lesson_file(chosen, all_games())
    lesson = Lesson(chosen, path, all_games())
    known = len(lesson.deck.kinds)
    adding = f"Adding to the {counted(known, 'card')} in {path}. To start afresh, name a new file with -o."
    opening = adding if known else f"Starting {path}."
    # Ctrl-C and the end of the input are ways to finish: every answer is saved already.
    with suppress(KeyboardInterrupt, EOFError):
        if pictures:
            seen = [(picture, numbers_in(read_picture(picture))) for picture in pictures]
            _say(opening, *chosen.box.lesson)
            Conversation(lesson).from_pictures(seen)
        else:
            with open_camera(camera) as live:
                _say(opening, *chosen.box.lesson)
                Conversation(lesson).from_camera(live)
    click.echo()
    awaits_answer = not (output or lesson.fault or lesson.in_use) and sys.stdin.isatty()
    if not (lesson.taught or awaits_answer):
        raise InputError(plain(f"{path}: no card was taught, so nothing was changed. Run this again to teach some."))
    _list(lesson.deck, path)
    if fault := lesson.fault:
        _say(f"Saved, but not yet playable: {fault}", "Run the same command again to go on teaching.")
    elif not _is_whole(lesson):
        _say("Saved, but not yet in use. Run the same command again to go on teaching.")
    else:
        lesson.put_to_use()
        _say("Saved. `companion play` will use this deck. Teach again to add to it.")


@command.command()
@click.argument("deck", metavar="[GAME|FILE]", required=False)
def show(deck: str | None) -> None:
    """List the cards of a deck file, or of the deck that each game uses."""
    from companion.decks.choice import remembered_path
    from companion.decks.files import deck_in
    from companion.storage.typed_file import read_typed

    games = [game for game in all_games() if deck is None or deck.casefold() in (game.short, game.id)]
    if deck is not None and not games:
        _list(deck_in(read_typed(Path(deck)), all_games()), Path(deck))
    for game in games:
        path = remembered_path(game, all_games())
        _list(deck_in(read_typed(path), all_games()) if path else game.box.builtin, path)


@command.command(short_help="Say whether a deck can be played with.")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=Path)
def check(files: tuple[Path, ...]) -> None:
    """Say whether deck files, or the remembered ones, can be played with."""
    from companion.decks.files import playable_deck
    from companion.session.narrator import warn
    from companion.storage.settings import load_settings
    from companion.storage.typed_file import read_typed

    paths = files or load_settings().decks
    if not paths:
        _say("No deck is remembered, so each game uses its built-in one. Name a deck file to check it.")
    faults = []
    for path in paths:
        try:
            file = read_typed(path)
            _say(f"{path}: fine. {_summary(playable_deck(file, all_games()))}.")
            warn(*filter(None, [file.doubt]))
        except InputError as error:
            faults.append(error)
    if faults:
        for fault in faults[:-1]:
            click.echo(f"companion: {fault}", err=True)
        raise faults[-1]


@command.command()
@click.argument("lost", type=int)
@click.argument("new", metavar="SPARE", type=int)
@click.option("--deck", "path", type=Path, metavar="FILE", help="[default: the deck in use that has LOST]")
def spare(lost: int, new: int, path: Path | None) -> None:
    """Say that the card which had sticker LOST now has sticker SPARE.

    The lost number is the one in `companion deck show` that no other card of its kind has.
    """
    from companion.decks.editing import with_spare, write_deck
    from companion.decks.files import load_deck
    from companion.decks.own import change_deck_in_use, clash_warning

    deck = load_deck(path, all_games()) if path else _deck_with(lost)
    game = find_game(deck.game)
    mended = with_spare(deck, lost, new)
    if path:
        write_deck(path, game, mended, all_games())
    else:
        path = change_deck_in_use(game, mended, all_games())
    _say(f"The {deck.kinds[lost]} card that was {lost} is now {new}. Saved in {path}.")
    if warning := clash_warning(new, game, all_games()):
        click.echo(f"companion: {warning} Another spare would be safer.", err=True)


@command.command()
@click.argument("game", required=False)
def forget(game: str | None) -> None:
    """Go back to the built-in deck of one game, or of all. Deck files are kept."""
    from companion.decks.choice import remember_deck
    from companion.decks.own import drop_bookmark
    from companion.storage.settings import remember

    if game:
        remember_deck(find_game(game), None, all_games())
    else:
        remember(decks=None)
    for forgotten in [find_game(game)] if game else all_games():
        drop_bookmark(forgotten)
    _say(f"{find_game(game).title if game else 'Each game'} uses its built-in deck. No file was deleted.")


def _say(*lines: str) -> None:
    for line in lines:
        click.echo(plain(line))


def _is_whole(lesson: "Lesson") -> bool:
    """With no terminal there is nobody to ask, and a script goes on as it always did."""
    from companion.decks.conversation import agrees

    if not (shortfall := lesson.shortfall) or not sys.stdin.isatty():
        return True
    try:
        return agrees(f"{shortfall} Is that your whole box, to play with from now on?")
    except (KeyboardInterrupt, EOFError):
        click.echo()
        return False


def _deck_with(number: int) -> Deck:
    from companion.decks.files import load_deck
    from companion.storage.settings import load_settings

    own = [load_deck(path, all_games()) for path in load_settings().decks]
    builtin = [game.box.builtin for game in all_games() if all(deck.game != game.id for deck in own)]
    found = [deck for deck in (*own, *builtin) if number in deck.kinds]
    if not found:
        raise InputError(f"No deck in use has a card {number}. `companion deck show` lists the numbers.")
    if len(found) > 1:
        raise InputError(f"The decks of several games have a card {number}. Name the file with --deck.")
    return found[0]


def _summary(deck: Deck) -> str:
    title = find_game(deck.game).title + (f' ("{deck.name}")' if deck.name else "")
    return f"{title}, {counted(len(deck.kinds), 'card')} of {counted(len(deck.cards), 'kind')}"


def _list(deck: Deck, path: Path | None) -> None:
    from companion.decks.ranges import written

    _say(f"{_summary(deck)}: {path or 'built in'}")
    width = max((len(written(numbers)) for numbers in deck.cards.values()), default=0)
    for kind, numbers in deck.cards.items():
        parts = f" ({', '.join(deck.patterns[kind])})" if kind in deck.patterns else ""
        _say(f"{len(numbers):5}  {written(numbers):{width}}  {kind}{parts}")
