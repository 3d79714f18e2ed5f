"""The real app in Chromium."""

import pytest
from playwright.sync_api import expect

from browser import HOSTILE, LAUNCHERS, choose, go, settled, upload
from builders import chat_log, chatter
from views import pdf_text


@pytest.mark.parametrize("server", LAUNCHERS, indirect=True)
def test_it_listens_on_loopback_only_and_calls_nobody(server, page):
    assert [address.ip for address in server] == ["127.0.0.1"]
    expect(page.get_by_role("button", name="Open the example").first).to_be_visible()


def test_from_upload_to_downloaded_pdf(page, evidence):
    (evidence / "known/Marjorie").rename(evidence / "known" / HOSTILE)
    (evidence / "known/Dev/empty.txt").touch()
    letter = evidence / "disputed" / f"{HOSTILE}.txt"
    letter.write_text((evidence / "disputed/letter about the treasurer.txt").read_text() + " " + HOSTILE)

    page.get_by_label("Name of the case").fill(HOSTILE)
    page.get_by_role("button", name="Create case").click()
    upload(page, "one sub-folder per person", evidence / "known", "18 texts found")
    expect(page.get_by_text("Dev/empty.txt was refused")).to_be_visible()
    upload(page, "Disputed text files", letter, "1 text found")
    for tab in ("Settings", "Add texts"):
        page.get_by_role("tab", name=tab).click()
        settled(page)
    page.get_by_role("button", name="Add to the case").click()
    expect(page.get_by_text("18 known texts by 3 candidates and 1 disputed text")).to_be_visible()
    expect(page.get_by_text("Added 19 texts. Refused: 1.")).to_be_visible()

    page.get_by_role("button", name="Run the analysis").click()
    page.wait_for_url("**/Attribution*")
    page.reload()
    expect(page.get_by_text(f"Attributed to {HOSTILE}").first).to_be_visible()
    expect(page.locator(".sty-document mark").first).to_be_visible()

    go(page, "Cross-checks")
    expect(page.get_by_text(f"All three methods put {HOSTILE} first")).to_be_visible()
    go(page, "Map")
    expect(page.locator(".legendtext").filter(has_text="leak.png").first).to_be_visible()
    page.get_by_role("tab", name="Dendrogram").click()
    expect(page.locator(".ytick").filter(has_text="(disputed)")).to_be_visible()
    go(page, "Concordance")
    page.get_by_label("A word, a phrase or an sn-gram").fill(HOSTILE)
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"“{HOSTILE}” occurs 1 time")).to_be_visible()
    go(page, "Evidence")
    page.get_by_role("tab", name="Preview and exclusions").click()
    expect(page.locator(".sty-document").first).to_contain_text(HOSTILE)
    go(page, "Style profiles")
    expect(page.get_by_role("img", name="Dependency tree")).to_be_visible()
    go(page, "Validation")
    expect(page.get_by_text("18 of 18 held-out")).to_be_visible()
    go(page, "Verification")
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.get_by_role("heading", name="Side by side")).to_be_visible()
    expect(page.locator(".sty-document mark").first).to_be_visible()
    page.get_by_role("button", name="Withdraw this pair").click()
    page.get_by_role("button", name="Withdraw it").dblclick()
    page.get_by_text("Withdrawn (1)").click()
    page.get_by_role("button", name="Restore it").click()
    expect(page.get_by_role("heading", name="Side by side")).to_be_visible()
    go(page, "Report")
    page.get_by_role("button", name="Write the report").click()
    with page.expect_download(timeout=90_000) as download:
        page.get_by_role("button", name="Download the PDF").click(timeout=90_000)
    report = pdf_text(download.value.path())
    assert f"Attributed to {HOSTILE}" in report
    assert "Did one person write both?" in report

    page.get_by_role("tab", name="The log, export and checks").click()
    page.get_by_role("button", name="Check for alterations").click()
    expect(page.get_by_text("The evidence, the results and the log agree.")).to_be_visible()

    go(page, "Home")
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("None yet.")).to_be_visible()


def test_a_chat_is_seen_and_relabelled_before_it_counts(page, tmp_path):
    (tmp_path / "chat.txt").write_text(
        chat_log(*chatter("Ann", 1, 5), *chatter("Ben", 2, 5), *chatter(HOSTILE[:14], 3, 5))
    )
    page.get_by_label("Name of the case").fill("Chat")
    page.get_by_role("button", name="Create case").click()
    upload(page, "Files, zips, chats, mailboxes", tmp_path / "chat.txt", "15 texts found")
    choose(page, page.get_by_label("Role").first, "disputed")
    page.get_by_label("Name", exact=True).last.fill("ann")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Ann and ann may be one person")).to_be_visible()
    page.get_by_role("button", name="Add to the case").click()
    expect(page.get_by_text("10 known texts by 2 candidates and 1 disputed text")).to_be_visible()
    page.get_by_role("tab", name="People").click()
    page.get_by_role("button", name="Merge", exact=True).click()
    page.get_by_role("button", name="They are one person").click()
    expect(page.get_by_text("10 known texts by 1 candidate and")).to_be_visible()
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name", exact=True).fill("R v. X/2")
    page.get_by_role("button", name="Save the name").click()
    expect(page.get_by_text("R v. X/2")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").first.click()
    assert download.value.suggested_filename == "R v X 2.stylotree"
