from builders import zipped
from stylotree.evidence.authors import submissions
from stylotree.evidence.intake import examine
from stylotree.evidence.sources import Delivery


def handed_in(delivery):
    found, refusals = submissions(delivery, "known")
    assert refusals == []
    return [(file.author, file.assignment, examine(file).content.canonical) for file in found]


def test_moodle(tmp_path):
    files = {
        "Ann Reed_11_assignsubmission_file_/my_essay.txt": "one",
        "Ann Reed_11_assignfeedback_file_/marked.txt": "good work",
        "Ben Oak_12_assignsubmission_onlinetext/onlinetext.html": "<p>two</p>",
        "Cy_13_assignsubmission_file_essay.txt": "three",
        "Cy_14_assignsubmission_file_essay.txt": "four",
    }
    (tmp_path / "Essay 1.zip").write_bytes(zipped(files))
    assert handed_in(Delivery.of_paths([tmp_path / "Essay 1.zip"])) == [
        ("Ann Reed", "Essay 1", "one"),
        ("Ben Oak", "Essay 1", "two"),
        ("Cy (13)", "Essay 1", "three"),
        ("Cy (14)", "Essay 1", "four"),
    ]


def test_canvas():
    first = {"oakben_102_text.html": "<h1>Essay 1: Ben Oak</h1><p>två</p>", "reedann_LATE_101_9001_my_essay.txt": "one"}
    uploads = [("Essay 1/submissions.zip", zipped(first)), ("Resit.zip", zipped({"reedann_101_9100_b.txt": "again"}))]
    assert handed_in(Delivery.of_uploads(uploads)) == [
        ("oakben", "Essay 1", "två"),
        ("reedann", "Essay 1", "one"),
        ("reedann", "Resit", "again"),
    ]


def test_numbered_files_in_an_authors_folder_are_no_course():
    uploads = [("Ann/diary_2020_0301_a.txt", b"one"), ("Ann/letter_2021_0402_b.txt", b"two"), ("Bo/c.txt", b"three")]
    assert [author for author, _, _ in handed_in(Delivery.of_uploads(uploads))] == ["Ann", "Ann", "Bo"]


def test_blackboard():
    def receipt(student, typed):
        return (
            f"Name: {student}\r\nAssignment: Essay 1\r\n\r\nSubmission Field:\r\n{typed}\r\n\r\nComments:\r\nSorry\r\n"
        )

    attempt = "attempt_2024-03-14-19-03-00"
    files = {
        f"Essay 1_a_reed_{attempt}.txt": receipt("Ann Reed (a_reed)", "There is no student submission text data."),
        f"Essay 1_a_reed_{attempt}_my essay.txt": "one",
        f"Essay 1_boak_{attempt}.txt": receipt("Ben Oak (boak)", "<p>two</p>"),
    }
    delivery = Delivery.of_uploads([("gradebook.zip", zipped(files))])
    assert handed_in(delivery) == [("Ann Reed", "Essay 1", "one"), ("Ben Oak", "Essay 1", "two")]
    assert (delivery.files[0].sender, delivery.files[0].date) == ("Ann Reed <a_reed>", "2024-03-14 19:03:00")
    assert delivery.left_out == {"receipt": 1}
