import codecs
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from basics.errors import InputError
from companion.contracts.deck import Deck
from companion.decks.colours import PALETTE, colour_of
from companion.decks.editing import deck_so_far, with_cards, write_deck
from companion.decks.files import load_deck
from companion.registry import all_games, find_game
from companion.text import plain, tidy

CLEAN = """\
game = "jelly-fish-toast-jam"
name = "Our box"

[cards]  # counted twice
"Bun" = "20-23"
"Pâté fin" = ["30-32", 201]
"Egg" = [40, 41, 42, 43]

[colours]
"Bun" = "#ffa500"
"""
DECK = Deck(
    "jelly-fish-toast-jam",
    {"Bun": (20, 21, 22, 23), "Pâté fin": (30, 31, 32, 201), "Egg": (40, 41, 42, 43)},
    "Our box",
    {"Bun": "#ffa500"},
)
SAVED = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "two marks": codecs.BOM_UTF8 + CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16, big end": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16, no mark": CLEAN.encode("utf-16-le"),
    "Windows-1252 with a dash": CLEAN.replace("20-23", "20–23").encode("cp1252"),
    "UTF-16, big end, no mark": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "loose accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "capitals": CLEAN.replace("game", "Game").replace("cards", "CARDS").replace('"Bun" = "#f', 'BUN = "#F').encode(),
    "stray spaces": CLEAN.replace('"Bun"', ' " Bun "').replace("20-23", " 20 - 23 ").replace("[c", "[ c").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "dashes": CLEAN.replace("-", "—").encode(),
    "curly quotes": CLEAN.replace('"Egg"', "‘Egg’").replace('"20-23"', "“20-23”").encode(),
    "names without quotes": CLEAN.replace('"Pâté fin"', "Pâté fin").encode(),
    "range without quotes": CLEAN.replace('"20-23"', "20-23").replace('"30-32"', "30 – 32").encode(),
    "values without quotes": CLEAN.replace('"', "").replace("[30-32, 201]", "30-32, 201  # a spare").encode(),
    "numbers without brackets": CLEAN.replace("[40, 41, 42, 43]", "40, 41, 42, 43").encode(),
    "one string": CLEAN.replace('["30-32", 201]', '"201, 30-32"').encode(),
    "code fence": f"```toml\n{CLEAN}```\n".encode(),
    "escape code": CLEAN.replace("Egg", "\x1b[31mEgg").encode(),
    "inline table": CLEAN.replace('[colours]\n"Bun" = "#ffa500"', "")
    .replace("\n\n", '\ncolours = {Bun = "orange"}\n', 1)
    .encode(),
    "dotted keys": CLEAN.replace("[cards]", "").replace('\n"', '\ncards."', 3).encode(),
    "American": CLEAN.replace("colours", "colors").replace("#ffa500", "Orange").encode(),
    "short game": CLEAN.replace("jelly-fish-toast-jam", "Jelly").encode(),
}
seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Zoë's box.toml"


def refusal(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(InputError) as caught:
        load_deck(path, all_games())
    return str(caught.value)


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(path, form):
    path.write_bytes(SAVED[form])
    assert load_deck(path, all_games()) == DECK


@pytest.mark.parametrize("form", SAVED)
def test_a_file_can_be_changed_however_it_was_saved(path, form):
    path.write_bytes(SAVED[form])
    changed = with_cards(with_cards(DECK, "Roll", DECK.cards["Bun"]), "Pâté fin", [202])
    write_deck(path, find_game("jelly"), changed, all_games())
    assert load_deck(path, all_games()) == changed
    assert changed.colours == {"Roll": "#ffa500"}
    assert "counted" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("201", "22", 6, '22 is given twice, to "Bun" on line 5 and to "Pâté fin"'),
        ("41", "40", 7, "40 is given twice"),
        ("201", "10", 6, "10 is reserved"),
        ("201", "250", 6, "no sticker 250"),
        ("20-23", "20-999999999", 5, "no sticker 999999999"),
        ("20-23", "23-20", 5, "backwards"),
        ("20-23", "twenty", 5, "not a sticker number"),
        ("20-23", "", 5, "has no numbers"),
        ("201", "true", 6, "not a sticker number"),
        ("201", "20.5", 6, "not a sticker number"),
        ("201", "-21", 6, "not a sticker number"),
        ("20-23", "20-21", 4, "too small to win"),
        ('"Egg"', '"bun"', 7, "also on line 5"),
        ('"Egg"', '"Bun"', 7, "repeats an earlier name"),
        ('"Egg"', '" "', 7, "needs a name"),
        ('"Egg"', "Mr.Egg", 7, "name with a dot"),
        ('"20-23"', '"20-23', 5, "not valid TOML"),
        ("201]", "201", 7, "closing ]"),
        ("jelly-fish-toast-jam", "chess", 1, 'no game "chess"'),
        ("game =", "# ", 1, "not named"),
        ('name = "Our box"', "format = 2\nnovel = 1", 2, "format 2"),
        ('name = "Our box"', 'format = "one"', 2, "Write format = 1"),
        ("[colours]", "[colour]", 9, 'Did you mean "colours"'),
        ("[cards]", "", 5, "Put [cards] above"),
        ("#ffa500", "bunnish", 10, "no colour"),
        ('"Bun" = "#', '"Ban" = "#', 10, "not under [cards]"),
        ("[colours]", "[patterns]", 10, "has no patterns"),
    ],
)
def test_a_fault_is_told_with_file_line_and_cause(path, old, new, line, cause):
    message = refusal(path, CLEAN.replace(old, new).replace("\n", "\r\n"))
    assert message.startswith(f"{path}, line {line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"#" * 300_000, "limit of 256 KB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0\rIHDR", "not a text file"),
        (b"{\\rtf1 game", "plain text"),
        (b"a = " + b"[\n" * 50_000, "too deeply nested"),
        (b"a" + b".a" * 100_000 + b" = 1", "line 1: longer than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_deck_is_refused(path, content, cause):
    assert cause in refusal(path, content)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.short)
def test_a_built_in_deck_is_playable_and_survives_a_file(path, game):
    write_deck(path, game, game.box.builtin, all_games())
    assert load_deck(path, all_games()) == game.box.builtin


@pytest.mark.parametrize("name", ["ÅÄÖ", "æøå", "Þórður", "Müsli™", "¿Qué?", "2×½", "Œuf à 5€", "m³", "d´été", "éé"])
def test_windows_1252_is_never_taken_for_another_code_page(path, name):
    path.write_bytes(CLEAN.replace("Egg", name).encode("cp1252"))
    assert name in load_deck(path, all_games()).cards


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1251") for name in ("Медуза", "Кот", "Синий кит")),
        *(("Рыба", "koi8_r"), ("Ψάρι", "cp1253"), ("ריבה", "cp1255"), ("Dżem", "cp1250"), ("吐司", "gbk")),
        ("ジャム", "shift_jis"),
    ],
)
def test_another_code_page_is_refused_with_the_cure(path, name, encoding):
    message = refusal(path, CLEAN.replace("Pâté fin", name).encode(encoding))
    assert "line 6" in message and "UTF-8" in message


def test_a_comment_in_another_code_page_is_read_past_but_never_written_garbled(path):
    content = CLEAN.replace("Pâté", "Pate").replace("counted twice", "наша коробка").encode("cp1251")
    path.write_bytes(content)
    deck = load_deck(path, all_games())
    with pytest.raises(InputError, match=r"line 4.*UTF-8"):
        write_deck(path, find_game("jelly"), with_cards(deck, "Bun", [202]), all_games())
    assert path.read_bytes() == content


def test_built_in_numbers_are_those_on_the_stickers():
    jelly, jingle = (find_game(name).box.builtin for name in ("jelly", "jingle"))
    assert sorted(jelly.kinds) == list(range(20, 100))
    assert [jelly.kinds[number] for number in (27, 28, 99)] == ["red", "orange", "brown"]
    assert sorted(jingle.kinds) == list(range(100, 185))
    expected = ["pink", "plug", "broken", "bubble", "no-red", "no-green", "no-pink", "character"]
    assert [jingle.kinds[number] for number in (141, 149, 154, 160, 161, 168, 178, 179)] == expected
    assert find_game("jingle").box.backs_needed(jingle) == 61


@pytest.fixture
def jingle_text(path):
    write_deck(path, find_game("jingle"), find_game("jingle").box.builtin, all_games())
    return path.read_text()


def test_kinds_that_the_rules_know_may_be_capitalised(path, jingle_text):
    path.write_text(jingle_text.replace("plug", "Plug").replace('"green"', '"GREEN "'))
    assert load_deck(path, all_games()) == find_game("jingle").box.builtin


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("plug", "plugs", 'know these cards as "plug"'),
        ('no-red = ["green", ', "no-red = [", "must list 5"),
        ('no-red = ["green"', 'no-red = ["gren"', "not under [cards]"),
        ('no-red = ["green"', 'no-red = ["plug"', "no bulb"),
        ('no-red = ["green"', "# ", "has no bulbs"),
        ("[161, 167, 173]\nno-green = [162, 168, 174]", "161\nno-green = 162", "grid takes 16"),
        ('"179-184"', "179", "character card"),
    ],
)
def test_jingle_checks_its_own_deck(path, jingle_text, old, new, cause):
    assert cause in refusal(path, jingle_text.replace(old, new))


def test_every_kind_has_a_colour_of_its_own():
    deck = Deck("", {"Bun": (), "Red": (), "Egg": (), "Jam": ()}, colours={"Egg": PALETTE["orange"]})
    assert colour_of(deck, "Red") == PALETTE["red"]
    assert len({colour_of(deck, kind) for kind in deck.cards}) == 4


@settings(seeded, max_examples=40)
@given(
    numbers=st.permutations(range(20, 250)), sizes=st.lists(st.integers(3, 20), min_size=3, max_size=10), name=st.text()
)
def test_any_deck_survives_a_file(path, numbers, sizes, name):
    cards = {
        tidy(f"{index}:{name[:20]}"): tuple(sorted(numbers[20 * index :][:size])) for index, size in enumerate(sizes)
    }
    path.unlink(missing_ok=True)
    write_deck(path, find_game("jelly"), Deck(DECK.game, cards), all_games())
    assert load_deck(path, all_games()).cards == cards


pieces = st.sampled_from([*(bytes([mark]) for mark in b"\"'[]{}=,.#-\\\n\r 019"), b"true", b"[[cards]]"])


@settings(seeded, max_examples=400)
@given(
    form=st.sampled_from(list(SAVED)),
    edits=st.lists(st.tuples(st.integers(0, 170), st.integers(0, 8), pieces | st.binary(max_size=3)), max_size=3),
)
def test_a_damaged_file_gives_a_sound_deck_or_one_clear_line(path, form, edits):
    content = SAVED[form]
    for start, length, piece in edits:
        content = content[:start] + piece + content[start + length :]
    path.write_bytes(content)
    try:
        deck = load_deck(path, all_games())
    except InputError as error:
        assert str(error).startswith(str(path))
        assert str(error) == plain(str(error))
    else:
        assert len(deck.kinds) == sum(map(len, deck.cards.values()))
        assert deck.kinds.keys() <= set(range(20, 250))
        taught = with_cards(deck, "New", {20, 21, 22, 23, 40})
        write_deck(path, find_game("jelly"), taught, all_games())
        assert deck_so_far(path, find_game("jelly"), all_games()) == taught
