import json

import pytest

from companion.formats.deckfile import standard_text
from companion.formats.limits import UserError
from companion.formats.text import decode, person_key
from tests.support import games

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
WESTERN = ["Zoë", "D’Arcy", "ÀÉÎÕÜ", "Émile Écuyer", "aÉb", "½", "€uro", "Ægir"]
OTHERS = ["李", "שרה כהן", "Ελένη", "🌼🌼", "👨\u200d👩\u200d👧" * 8, "Zoe\u0308"]


def documents(name):
    files = (games.fleur(names=[name, "Bo"]), games.six_rounds([name, *games.NAMES]))
    return [standard_text().replace("Standard", name), *(json.dumps(file, ensure_ascii=False) for file in files)]


@pytest.mark.parametrize("name", WESTERN + OTHERS)
def test_every_promised_encoding_reads_exactly(name):
    for text in ("4×ivy", "4 × ivy", "“rose”", f"{name}: 4×ivy", f"{name}: 4 × ivy, “rose”\n", *documents(name)):
        for encoding in [*UNICODE, "cp1252"] if name in WESTERN else UNICODE:
            assert decode(text.encode(encoding)) == text, encoding


@pytest.mark.parametrize("name", WESTERN + OTHERS)
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_byte_order_mark(name, encoding):
    for text in (*documents(name), f"Poppy: {games.BEST}\n{name}: {games.POPPIES}\n"):
        assert decode(text.encode(encoding)) == text


def test_bytes_that_fit_no_encoding_are_refused_with_the_remedy():
    with pytest.raises(UserError, match="save the file as UTF-8"):
        decode(b"rose \x81\x8d")


@pytest.mark.parametrize("text", ["rose\n\0ivy\n", "rose\n\0 ivy\n"])
def test_a_stray_zero_byte_spoils_only_its_own_line(text):
    assert decode(text.encode()) == text


def test_unmarked_utf_16_may_begin_with_a_letter_that_has_no_zero_byte():
    text = f"Łucja: {games.POPPIES}\n"
    assert decode(text.encode("utf-16-le")) == decode(text.encode("utf-16-be")) == text


def test_the_whole_of_a_long_file_decides_its_encoding():
    text = "rose ivy\n" * 50_000 + "Zoë: rose\n"
    assert decode(text.encode("cp1252")) == decode(text.encode()) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_any_line_ends_and_an_end_of_file_mark_read_alike(encoding):
    assert decode("Zoë: ivy\r\r\nBo: rose\r\rAl: ivy\r\n\x1a".encode(encoding)) == "Zoë: ivy\nBo: rose\n\nAl: ivy\n"


def test_people_differ_only_by_what_can_be_seen():
    england, scotland = ("🏴" + "".join(chr(0xE0000 + ord(c)) for c in f"{tag}\x7f") for tag in ("gbeng", "gbsct"))
    assert person_key("❤\ufe0f Zoe\u034f\u0308") == person_key("❤ Zo\xadë\U000e0067")
    assert len(set(map(person_key, ["Zoe", "Zoë", england, scotland]))) == 4
