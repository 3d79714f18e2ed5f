from builders import filler
from stylotree.workflow.inspection import inspect


def words(seed, count):
    return " ".join(filler(seed, 2 * count).split()[:count])


def reply(seed, own, quoted, sender="Ann"):
    headers = f"From: {sender} <{sender}@example.org>\nSubject: {words(9, 60)}\nMIME-Version: 1.0\n"
    return f"{headers}\n{words(seed, own)}\n\n> {words(seed + 50, quoted)}\n"


def messages(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    found = inspect([folder / name for name in files]).findings
    return [finding.message for finding in found if finding.kind == "mostly-left-out"]


def test_a_text_that_loses_most_of_its_words_is_named_with_the_amounts(tmp_path):
    text = f"{words(1, 30)}\n\nRegards,\nAnn\n\n> {words(2, 40)}"
    assert messages(tmp_path, {"Ann_note.txt": text}) == [
        "Ann_note.txt keeps 30 of 72 words after cleaning. Left out: quoted reply (40 words) and signature (2 words). "
        "Check its preview, and put back any words that are its writer's."
    ]


def test_headers_and_small_losses_do_not_count(tmp_path):
    assert messages(tmp_path, {"1.eml": reply(1, 30, 30), "2.eml": reply(2, 5, 19)}) == []


def test_one_writers_messages_share_a_finding(tmp_path):
    files = {f"{n}.eml": reply(n, 25, 30 + n) for n in range(1, 6)} | {"bo.eml": reply(7, 25, 40, "Bo")}
    ann, bo = messages(tmp_path, files)
    assert ann == (
        "5 texts by Ann each lose most of their words in cleaning: 5.eml, 4.eml and 3 others. Together they keep 125 "
        "of 290. Left out: quoted reply (165 words). Check the previews of those named, which lose the most, and put "
        "back any words that are the writer's."
    )
    assert bo.startswith("bo.eml keeps 25 of 65 words")
