import struct

import pytest
from compressed_rtf import compress

from stylotree.evidence.content import Content
from stylotree.evidence.formats import outlook

NAME, ADDRESS, SMTP, SENDER_NAME, SENDER_SMTP = 0x0042, 0x0065, 0x5D02, 0x0C1A, 0x5D01
HEADERS, SENT, BODY, RTF, HTML, CODE_PAGE = 0x007D, 0x0039, 0x1000, 0x1009, 0x1013, 0x3FDE
END, FREE = 0xFFFFFFFE, 0xFFFFFFFF
OWN = "The café wants £5."
OWN_CODE_PAGE, LOCALE = 0x3FFD, 0x3FF1


def padded(data, size, filler=b"\0"):
    return data + filler * (-len(data) % size)


def chained(table, data, size):
    """Enters its sectors in the table, and gives the first."""
    first, count = len(table), -(-len(data) // size)
    table += [*range(first + 1, first + count), END]
    return first


def entry(name, kind, right, child, start, size):
    label = f"{name}\0".encode("utf-16-le")
    return struct.pack("<64sHBBIII36xIQ", label, len(label), kind, 1, FREE, right, child, start, size)


def container(streams):
    """[MS-CFB], for a few small streams. No library writes it."""
    small, entries = [], b""
    for number, (name, data) in enumerate(streams.items(), 2):
        entries += entry(name, 2, number if number <= len(streams) else FREE, FREE, chained(small, data, 64), len(data))
    table, store = [0xFFFFFFFD], b"".join(padded(data, 64) for data in streams.values())
    entries = entry("Root Entry", 5, FREE, 1, chained(table, store, 512), len(store)) + entries
    directory, index = chained(table, entries, 512), chained(table, b"\0", 512)
    header = struct.pack("<16x5H10x8I", 62, 3, 0xFFFE, 9, 6, 1, directory, 0, 4096, index, 1, END, 0)
    first, last = (padded(struct.pack(f"<{len(one)}I", *one), 512, b"\xff") for one in (table, small))
    start = padded(bytes.fromhex("d0cf11e0a1b11ae1") + header + bytes(4), 512, b"\xff")
    return start + first + padded(store, 512) + padded(entries, 512) + last


def msg(properties):
    streams, listing = {}, bytes(32)
    for number, value in properties.items():
        kind = {str: 0x1F, bytearray: 0x1E, bytes: 0x102, int: 0x40 if number == SENT else 3}[type(value)]
        if not isinstance(value, int):
            streams[f"__substg1.0_{number:04X}{kind:04X}"] = value.encode("utf-16-le") if kind == 0x1F else value
        listing += struct.pack("<HHIQ", kind, number, 6, value if isinstance(value, int) else len(value))
    return container({"__properties_version1.0": listing, **streams})


@pytest.mark.parametrize(
    "body",
    [
        {BODY: OWN},
        {HTML: f"<p>{OWN}</p><div id=divRplyFwdMsg>Cy</div>Move it.".encode("cp1252"), CODE_PAGE: 1252},
        {RTF: compress(rb"{\rtf1\ansi\ansicpg1252 The caf\'e9 wants \'a35.\par}")},
        {RTF: compress(rb"{\rtf1\ansi\fromhtml1 {\*\htmltag64 <p>}\htmlrtf {\htmlrtf0 The caf\'e9 wants \'a35.}}")},
    ],
)
def test_each_form_of_body(body):
    found = outlook.read_msg(msg({NAME: "Ann Reed", SMTP: "ann@example.org", **body}), None)
    assert found.text.startswith('From: "Ann Reed" <ann@example.org>\n\n')
    assert (Content(found.text, found.exclusions).canonical, found.unread) == (OWN, None)


@pytest.mark.parametrize(
    ("people", "address"),
    [
        ({NAME: "Reed, Ann", ADDRESS: "/O=CLUB/CN=AREED", SMTP: "Ann@example.org"}, "ann@example.org"),
        ({NAME: "Reed, Ann", ADDRESS: "/O=CLUB/CN=AREED"}, "/o=club/cn=areed"),
        ({SENDER_NAME: "Reed, Ann"}, ""),
        ({HEADERS: 'From: "Reed, Ann via Rowers" <list@example.org>\r\n', NAME: "Rowers"}, ""),
        ({HEADERS: "Microsoft Mail Internet Headers Version 2.0\r\nFrom: Reed, Ann <a@x.org>\r\n"}, "a@x.org"),
    ],
)
def test_the_writer_and_the_date(people, address):
    data = msg({**people, SENT: 133_540_200_000_000_000, BODY: OWN})
    assert outlook.envelope(data) == ("Reed, Ann", address, "2024-03-04 10:00:00")


def test_a_delegate_is_pointed_out():
    data = msg({NAME: "Ann", SMTP: "ann@example.org", SENDER_NAME: "Bo", SENDER_SMTP: "bo@example.org", BODY: OWN})
    assert outlook.read_msg(data, None).unread == "was sent by Bo on behalf of Ann. Check which of them wrote it."


def test_other_files_in_the_same_container():
    assert outlook.is_message(msg({BODY: OWN}))
    assert not outlook.is_message(container({"WordDocument": b"old"}))
    assert outlook.envelope(msg({BODY: OWN})[:600]) == ("", "", None)


@pytest.mark.parametrize(
    ("text", "codec", "pages"),
    [
        ("Gewächshaus", "cp1252", {OWN_CODE_PAGE: 1252, CODE_PAGE: 65001}),
        ("Теплица", "cp1251", {LOCALE: 1049, CODE_PAGE: 20866}),
        ("Szklarnią", "cp1250", {LOCALE: 1033, CODE_PAGE: 1250}),
        ("溫室", "cp950", {OWN_CODE_PAGE: 950, CODE_PAGE: 950}),
        ("It’s €5", "cp1252", {}),
    ],
)
@pytest.mark.parametrize("body", [BODY, HTML])
def test_a_message_that_is_not_unicode_is_read_in_its_own_code_page(text, codec, pages, body):
    data = msg({NAME: bytearray(text, codec), SMTP: "ann@example.org", body: bytearray(text, codec), **pages})
    assert outlook.read_msg(data, None).text == f'From: "{text}" <ann@example.org>\n\n{text}'
