import html
import io
import textwrap

import docx
import odfdo
import pytest

from builders import filler
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content
from stylotree.evidence.document import Submission
from stylotree.evidence.intake import examine

BEFORE, QUOTED, AFTER = filler(1), filler(2, 40), filler(3)


def assert_left_out(content, reason):
    assert content.canonical == f"{BEFORE} {AFTER}"
    assert {found.reason for found in content.exclusions} == {reason}


@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize(
    "marks", ['"{}"', "“{}”", "„{}“", "»{}«", "« {} »", "‘{}’", "'{}'", "``{}''", "&quot;{}&quot;"]
)
def test_forty_quoted_words_go_and_thirty_nine_stay(marks, gap):
    assert_left_out(cleaned(Content(gap.join([BEFORE, marks.format(QUOTED), AFTER]))), "long quotation")
    assert cleaned(Content(gap.join([BEFORE, marks.format(filler(2, 39)), AFTER]))).exclusions == ()


@pytest.mark.parametrize("quoted", [f'"{filler(4, 25)}\n\n"{filler(5, 25)}"', f"“{QUOTED} A “so-called” end.”"])
def test_a_quotation_may_span_paragraphs_and_hold_another(quoted):
    assert_left_out(cleaned(Content(f"{BEFORE}\n\n{quoted}\n\n{AFTER}")), "long quotation")


@pytest.mark.parametrize(
    "text",
    [
        f'"Where were you?" said Ann.\n\n"Out!"\n\n"{QUOTED}"\n\n{AFTER}',
        f'{BEFORE}\n\n"{QUOTED}" she whispered.',
        f"{BEFORE}\n\n»{QUOTED}« erwiderte Anna.",
        f"« Qui est là ? » dit Anne.\n\n« Moi ! »\n\n« {QUOTED} »\n\n{AFTER}",
        f'{BEFORE} "{QUOTED} {AFTER}',
        f'{BEFORE} "{QUOTED} A "short" one. {AFTER}',
        f'{BEFORE} "{QUOTED}\n\n{AFTER}" So.',
        f'{BEFORE} "{QUOTED} A 6" nail. {AFTER}',
        f"{BEFORE} 'Tis so. {QUOTED} The boys' game. {AFTER}",
        f'"{BEFORE}"',
    ],
)
def test_dialogue_and_unbalanced_marks_lose_nothing(text):
    assert cleaned(Content(text)).exclusions == ()


def test_a_cited_quotation_goes_even_from_a_story():
    story = '"Where were you?" said Ann.\n\n"Out!"\n\nAs the poet wrote,'
    assert cleaned(Content(f'{story} "{QUOTED}" {AFTER}')).canonical == f"{' '.join(story.split())} {AFTER}"


@pytest.mark.parametrize("margin", ["", "   "])
@pytest.mark.parametrize("indent", ["  ", "    ", "\t\t"])
@pytest.mark.parametrize("width", [60, 1000])
def test_an_indented_block_goes(width, indent, margin):
    before, quoted, after = (textwrap.fill(part, width) for part in (BEFORE, QUOTED, AFTER))
    text = textwrap.indent(f"{before}\n\n{textwrap.indent(quoted, indent)}\n\n{after}", margin)
    assert_left_out(cleaned(Content(text)), "block quotation")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [60, 1000])
@pytest.mark.parametrize(("first", "later"), [("    ", "    "), ("\t", ""), ("", "    ")])
def test_a_texts_own_indentation_loses_nothing(first, later, width, gap):
    parts = [textwrap.fill(filler(n), width, initial_indent=first, subsequent_indent=later) for n in range(4)]
    assert cleaned(Content(gap.join(["A title", *parts]))).exclusions == ()


def test_what_follows_another_exclusion_is_not_indented():
    text = f"{BEFORE}\n\n> Was it hard?\n{QUOTED}\n\n{AFTER}"
    assert cleaned(Content(text)).canonical == f"{BEFORE} {QUOTED} {AFTER}"


def saved(name, paragraphs):
    """From pairs of a paragraph and whether it is a quotation."""
    if name == "a.md":
        return "\n\n".join("> " * quoted + text for text, quoted in paragraphs).encode()
    if name == "a.html":
        forms = ["<p>{}</p>", "<blockquote><p>{}</p></blockquote>"]
        return "".join(forms[quoted].format(html.escape(text)) for text, quoted in paragraphs).encode()
    document, buffer = docx.Document() if name == "a.docx" else odfdo.Document("text"), io.BytesIO()
    for text, quoted in paragraphs:
        if name == "a.docx":
            document.add_paragraph(text, "Quote" if quoted else None)
        else:
            document.body.append(odfdo.Paragraph(text, style="Quotations" if quoted else None))
    document.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.docx", "a.odt"])
def test_a_marked_up_quotation_goes_unless_it_is_the_whole_text(name):
    data = saved(name, [(BEFORE, False), ("Dig early.", True), (AFTER, False)])
    content = examine(Submission(name, data, "compared")).content
    assert_left_out(content, "block quotation")
    assert [content.text[found.start : found.end].strip() for found in content.exclusions] == ["Dig early."]
    assert examine(Submission(name, saved(name, [(BEFORE, True)]), "compared")).content.canonical == BEFORE
