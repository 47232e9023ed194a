from collections import Counter
from itertools import islice

import numpy as np
import pypdfium2
import pytest

from basics.errors import InputError
from companion.contracts.animals import animal_of
from companion.registry import find_game
from markers.codes import MARGIN_CELLS, cells
from markers.numbers import Style
from markers.stock import STOCK_NAMES, find_stock
from tests.companion.command_line import run
from vision.scan import scan

PIXELS_PER_MM = 5
POINTS_PER_MM = 72 / 25.4
SEATS = range(1, 7)
SPARES = range(185, 195)
JELLY = Counter([*SEATS, *range(20, 100), *SPARES, *[10] * 84])
JINGLE = Counter([*SEATS, 7, *range(100, 185), *SPARES, *[11] * 65])


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sheets(tmp_path):
    def make(*arguments):
        run("sheets", *arguments, "-o", tmp_path / "für Zoë" / "my sheets.pdf")
        return pypdfium2.PdfDocument((tmp_path / "für Zoë" / "my sheets.pdf").read_bytes())

    return make


def picture(page, pixels_per_mm=PIXELS_PER_MM):
    return np.asarray(page.render(scale=pixels_per_mm / POINTS_PER_MM).to_pil().convert("L"))


def read(page):
    return scan(picture(page), thorough=False)


def numbers(pdf):
    return Counter(sighting.number for page in pdf for sighting in read(page))


def words(page):
    return " ".join(page.get_textpage().get_text_bounded().split())


@pytest.mark.parametrize(
    ("game", "style", "paper", "expected"),
    [
        ("jelly", "aruco", "a4", JELLY),
        ("jelly", "qr", "letter", JELLY),
        ("jingle", "aruco", "letter", JINGLE),
        ("jingle", "qr", "a4", JINGLE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_sticker_reads_back(sheets, game, style, paper, expected):
    pdf = sheets(game, "--style", style, "--paper", paper)
    assert numbers(pdf) == expected
    assert round(pdf[0].get_height() / POINTS_PER_MM) == {"a4": 297, "letter": 279}[paper]
    kinds = {thing.type for page in pdf for thing in page.get_objects()}
    assert kinds == {pypdfium2.raw.FPDF_PAGEOBJ_PATH, pypdfium2.raw.FPDF_PAGEOBJ_TEXT}


def test_no_backs_leaves_out_the_backs_and_nothing_else(sheets):
    pdf = sheets("jelly", "--no-backs")
    assert numbers(pdf) == Counter([*SEATS, *range(20, 100), *SPARES])
    assert "back sticker" not in words(pdf[0])
    assert numbers(sheets("jelly", "--no-backs", "--trial")) == Counter([1, 2, 20, 21, 22, 23, 28, 29])


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("labels", STOCK_NAMES[1:])
def test_each_code_is_on_its_label_inside_a_clear_margin(sheets, tmp_path, labels, style):
    (tmp_path / "deck.toml").write_text(
        'game="jelly"\n[cards]\n"Élan Ågy with a long name"="20-23"\nb="30-33"\nc="40-43"'
    )
    (page,) = sheets("jelly", "--labels", labels, "--style", style, "--only", "20,10", "--deck", "deck.toml")
    scale = 8
    image = picture(page, scale)[: 60 * scale, : 140 * scale]
    found = sorted(scan(image, thorough=False), key=lambda sighting: sighting.middle[0])
    assert [sighting.number for sighting in found] == [20, 10]
    for sighting, label in zip(found, find_stock(labels, None, style).places(), strict=False):
        margin = sighting.width / len(cells(20, style)) * MARGIN_CELLS[style]
        slack = 2
        (left, top), (right, bottom) = sighting.corners.min(axis=0), sighting.corners.max(axis=0)
        assert label.x * scale - slack <= left - margin < right + margin <= (label.x + label.width) * scale + slack
        assert label.y * scale - slack <= top - margin < bottom + margin <= (label.y + label.height) * scale + slack
        around = image.copy()
        around[int(top) - slack : int(bottom) + slack + 1, int(left) - slack : int(right) + slack + 1] = 255
        margin -= slack
        assert around[int(top - margin) : int(bottom + margin), int(left - margin) : int(right + margin)].min() == 255


@pytest.mark.parametrize("style", Style)
def test_a_seat_code_is_40_mm_wide_and_upright(sheets, style):
    (sighting,) = read(sheets("jelly", "--only", "3", "--style", style)[0])
    assert (sighting.corners[1] - sighting.corners[0]) / PIXELS_PER_MM == pytest.approx([40, 0], abs=0.5)


def test_the_ruler_is_100_mm_long(sheets):
    foot = picture(sheets("jelly", "--only", "3")[0])[-10 * PIXELS_PER_MM :] < 240
    row = foot[foot.sum(axis=1).argmax()]
    assert np.argmin(row[row.argmax() :]) / PIXELS_PER_MM == pytest.approx(100, abs=0.5)


def test_the_offset_moves_stickers_right_and_down(sheets):
    (before,), (after,) = (read(sheets("jelly", "--only", "20", "--offset", offset)[0]) for offset in ("0,0", "2,-1.4"))
    assert (after.middle - before.middle) / PIXELS_PER_MM == pytest.approx([2, -1.4], abs=0.2)


def test_used_labels_are_skipped(sheets):
    first, second = sheets("jelly", "--labels", "herma-8831", "--only", "20-21", "--skip", 65)
    assert read(first)[0].middle / PIXELS_PER_MM == pytest.approx([181.2, 275.5], abs=2)
    assert read(second)[0].middle / PIXELS_PER_MM == pytest.approx([28.8, 21.5], abs=2)


def test_the_trial_is_one_page_for_six_cards(sheets):
    pdf = sheets("jelly", "--trial")
    assert len(pdf) == 1
    assert numbers(pdf) == Counter([1, 2, 20, 21, 22, 23, 28, 29, *[10] * 6])


@pytest.mark.parametrize("labels", ["avery-5160", "avery-l7160", "ol2681", "plain-38"])
@pytest.mark.parametrize("trial", [[], ["--trial"]])
def test_instructions_stop_short_of_the_ruler(sheets, labels, trial):
    for page in islice(sheets("jingle", "--labels", labels, *trial), 3):
        assert picture(page, 2)[-13 * 2 : -10 * 2].min() == 255


def test_the_kit_is_counted_and_asks_for_one_side(sheets, tmp_path):
    text = words(sheets("jingle")[0])
    assert "146 stickers to stick (85 faces and 61 backs), and 14 spares" in text
    assert "one side only" in text
    assert "80 stickers to stick, and 10 spares" in run("sheets", "jelly", "--no-backs")
    assert b"/Duplex /Simplex" in (tmp_path / "jelly-sheets.pdf").read_bytes()


def test_on_plain_paper_each_kind_has_a_row_under_its_swatch(sheets):
    page = sheets("jingle")[3]
    image = np.asarray(page.render(scale=PIXELS_PER_MM / POINTS_PER_MM).to_pil().convert("RGB"))
    deck, rows = find_game("jingle").box.builtin, {}
    for sighting in read(page):
        rows.setdefault(round(sighting.middle[1] / PIXELS_PER_MM / 10), []).append(sighting)
    assert len(rows) == 8
    for row in rows.values():
        kind = deck.kinds[row[0].number]
        assert tuple(sighting.number for sighting in row) == deck.cards[kind]
        x, y = (row[0].middle - (0, 14.5 * PIXELS_PER_MM)).astype(int)
        assert f"#{bytes(image[y, x]).hex()}" == deck.colours[kind]


def test_no_label_is_left_empty_between_kinds(sheets):
    assert len(read(sheets("jelly", "--labels", "herma-8831")[3])) == 66


@pytest.mark.parametrize(("labels", "drawn", "highest"), [("plain-25", 85, 110), ("plain-19", 80, 80)])
def test_the_camera_is_drawn_no_higher_than_the_stickers_allow(sheets, labels, drawn, highest):
    text = words(sheets("jelly", "--labels", labels)[1])
    assert f"camera {drawn} cm" in text
    assert f"from up to {highest} cm" in text


@pytest.mark.parametrize("style", Style)
def test_each_seat_has_its_animal_clear_of_the_code(sheets, style):
    (page,) = sheets("jelly", "--only", "1-6", "--style", style)
    image, found = picture(page), read(page)
    assert [sighting.number for sighting in found] == [*SEATS]
    for sighting in found:
        assert f"Seat {sighting.number}: {animal_of(sighting.number).name}" in words(page)
        (left, _), (right, bottom) = sighting.corners.min(axis=0).astype(int), sighting.corners.max(axis=0).astype(int)
        assert image[bottom + 3 : bottom + 5 * PIXELS_PER_MM, left - 5 * PIXELS_PER_MM : right].min() == 255


def test_the_first_page_says_to_count(sheets):
    text = words(sheets("jelly")[0])
    assert "We do not know the counts" in text
    assert "count your cards before you stick" in text


def test_a_deck_file_gives_its_counts_and_names(sheets, tmp_path):
    deck = 'game="jelly"\n[cards]\n"李"="20-23"\n"Ann [/x]"=["185-187",201]\n"\\u001b[31mZoë"="40-43"'
    (tmp_path / "deck.toml").write_text(deck, encoding="utf-8")
    pdf = sheets("jelly", "--deck", "deck.toml")
    assert numbers(pdf) == Counter([*SEATS, *range(20, 24), *range(40, 44), *range(185, 198), 201, *[10] * 16])
    assert all(caption in words(pdf[3]) for caption in ("20 李", "201 Ann [/x]", "40 Zoë", "188 spare"))


def test_numbers_only_names_no_card(sheets):
    pdf = sheets("jelly", "--numbers-only")
    assert '"My box" on the home screen and teach it' in words(pdf[0])
    assert "20 21 22" in words(pdf[3])
    assert "purple" not in " ".join(words(page) for page in pdf)


def test_small_qr_labels_earn_a_warning():
    assert "near or 4K camera" in run("sheets", "jelly", "--style", "qr", "--labels", "plain-19", "--only", "20")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--only", "11"], "--only: 11 is no sticker of Jelly"),
        (["--only", "250"], "--only: there is no sticker 250"),
        (["--only", ""], "--only: that is 0 stickers"),
        (["--only", "20", "--trial"], "--trial is a page of its own"),
        (["--offset", "nan,0"], "--offset"),
        (["--offset", "0,11"], "--offset"),
        (["--skip", "70"], "--skip: a sheet has only 70"),
        (["--labels", "avery"], "--labels: .* Choose from plain"),
        (["--deck", "none.toml"], "none.toml: there is no such file"),
        (["--only", "20", "-o", "."], "this is a folder"),
    ],
)
def test_bad_input_is_named(tmp_path, arguments, message):
    with pytest.raises(InputError, match=message):
        run("sheets", "jelly", *arguments)
    assert not list(tmp_path.glob("*.pdf"))


def test_only_a_pdf_is_written_over(tmp_path):
    (tmp_path / "deck.toml").write_text("mine")
    with pytest.raises(InputError, match="is not a PDF"):
        run("sheets", "jelly", "-o", "deck.toml")
    assert (tmp_path / "deck.toml").read_text() == "mine"
