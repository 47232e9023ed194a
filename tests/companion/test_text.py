import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.text import plain


@pytest.mark.parametrize("name", ["Ann [/x]", "<b>Bo</b>", "Zoë", "李", "👨‍👩‍👧"])
def test_a_name_is_left_as_typed(name):
    assert plain(name) == name


@pytest.mark.parametrize("name", ["\x1b[31mBo\x1b[0m", "\x1b]0;title\x07Bo", "\x9b2JBo", "\u202eBo", "B\x08\x00o"])
def test_codes_are_taken_out(name):
    assert plain(name) == "Bo"


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(max_codepoint=0x9F) | st.characters(exclude_categories=[])))
def test_any_text_becomes_one_harmless_line(text):
    assert not {unicodedata.category(character) for character in plain(text)} & {"Cc", "Cs", "Zl", "Zp"}
