"""Chats that are copied from the screen or saved by less common programs. All of the words are invented."""

import json

import pytest

from stylotree.evidence.authors import submissions
from stylotree.evidence.choices import Choices
from stylotree.evidence.document import Submission
from stylotree.evidence.intake import examine
from stylotree.evidence.sources import Delivery

TURNS = [("Ann Reed", "is it locked?"), ("Ben Oak", "Yes\nsince noon"), ("Ann Reed", "ok")]


def delivered(files, **choices):
    texts = {name: data if isinstance(data, str) else json.dumps(data) for name, data in files.items()}
    return Delivery.of_uploads([(name, text.encode()) for name, text in texts.items()], Choices(**choices))


def said(text, name="chat.txt"):
    delivery = delivered({name: text})
    assert delivery.findings == []
    return [(file.sender, file.data.decode()) for file in delivery.files]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "layout",
    [
        "Mar 14, 2024  7:03:00 PM (Read by you after 2 minutes)\n{name}\n{text}\n\n",
        "{name}\n  7:03 PM\n{text}\n\n",
        "{name}\nYesterday 19:03\n\n{text}\n",
        "{name}  [7:03 PM]\n{text}\n",
        "{name}  19:03\n{text}\n\n",
        "{name} — Today at 7:03 PM\n{text}\n",
        "{name} — 14/03/2024 19:03\n{text}\n",
        "{name}, Thu 7:03\u202fPM\n{text}\n",
        "[7:03 PM] {name}\n{text}\n",
        "[3/14 7:03 PM] {name}\n{text}\n",
        "{name} (19:03): {text}\n",
        "[{name}] [7:03 PM] {text}\n",
        "19:03:00 From {name} to Everyone:\n\t{text}\n",
        "2024-03-14 19:03:00 From {name} To Cy(Direct Message):\n\t{text}\n",
        "19:03:00\t From  {name} : {text}\n",
        "00:03:00\t{name}:\t{text}\n",
        "[14/03/2024, 7:03:00\u2009PM] {name}: {text}\n",
    ],
)
def test_each_layout_gives_each_message_its_sender(layout, line_end):
    chat = "".join(layout.format(name=name, text=text) for name, text in TURNS)
    assert said(chat.replace("\n", line_end)) == TURNS


def test_slacks_further_messages_stay_with_their_writer():
    chat = "ann\n  7:03 PM\nok\n7:04\nthe key is here (edited)\n:+1:\n2\n\nben\n  7:05 PM\nthanks\n3 replies\n\n"
    chat += "ann\n  7:06 PM\nsure\n"
    assert said(chat) == [("ann", "ok"), ("ann", "the key is here"), ("ben", "thanks"), ("ann", "sure")]


def test_imessage_loses_tapbacks_attachments_and_the_copies_of_replies():
    stamp = "Mar 14, 2024  7:03:00 PM"
    chat = (
        f"{stamp}\nMe\nshut?\nTapbacks:\nLoved by mum at home\n\n"
        f"{stamp}\nMe\nwell?\n    {stamp}\n    mum at home\n    it is\n\n"
        f"{stamp} You renamed the conversation to Shed\n\n"
        f"{stamp}\nmum at home\nit is\n/Users/ann/Library/Messages/Attachments/1.jpg\n"
        "This message responded to an earlier message.\n"
    )
    owner = "Owner of chat.txt"
    assert said(chat) == [(owner, "shut?"), (owner, "well?"), ("mum at home", "it is")]
    assert {file.date for file in delivered({"chat.txt": chat}).files} == {"2024-03-14 19:03:00"}


@pytest.mark.parametrize("day", ["Thu, 14/03/2024", "2024/03/14(Thu)", "2024.03.14 Thursday"])
def test_line(day):
    chat = f'[LINE] Chat history in Shed\nSaved on: 15/03/2024, 09:00\n\n{day}\n19:03\tAnn\t"one\ntwo"\n'
    chat += "19:04\tBen\t[Sticker]\n19:05\t\tCy joined the group.\n19:06\tBen\tthree\n"
    assert [(file.sender, file.date, file.data) for file in delivered({"chat.txt": chat}).files] == [
        ("Ann", "2024-03-14 19:03:00", b"one\ntwo"),
        ("Ben", "2024-03-14 19:06:00", b"three"),
    ]


def test_zoom_loses_reactions_and_what_a_reply_quotes():
    texts = ['Replying to "is it locked..."\n\t\n\tyes', 'Reacted to "yes" with 👍', 'Removed a 👍 reaction from "yes"']
    assert said("".join(f"19:03:00 From Ann to Everyone:\n\t{text}\n" for text in texts)) == [("Ann", "yes")]


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{day} March 2024 9:00\n{place}\nIt rained.\n\n" for day, place in enumerate(["Ely", "Rye"] * 2, 1)),
        "John 3:16\nA verse.\nLuke 2:14\nAnother.\nJohn 4:24\nA third.\n",
        "9:00 AM Coffee\nIn the hall.\n10:00 AM Talks\nUpstairs.\n11:00 AM Coffee\nIn the hall.\n",
        "".join(f"{name}\n03/14/2001 10:02 AM\nTo: Cy\nSubject: Key\n\n{text}\n\n" for name, text in TURNS),
    ],
)
def test_diaries_verses_programmes_and_mail_are_no_chats(text):
    assert said(text) == [(None, text)]


@pytest.mark.parametrize("line", ["16/03/2024 9:30 - the hall", "16/03/2024, 09:30 - the hall"])
def test_an_agenda_stays_in_its_whatsapp_message(line):
    chat = f"14/03/2024, 19:03 - Ann: plan\n{line}\n14/03/2024, 19:04 - Ben: fine\n14/03/2024, 19:05 - Ann: good\n"
    assert said(chat) == [("Ann", f"plan\n{line}"), ("Ben", "fine"), ("Ann", "good")]


def test_skype_and_teams_lose_their_markup_and_notices():
    sent = {"displayName": "Ann", "from": "8:ann", "originalarrivaltime": "2024-03-14T19:03:00Z"}
    skype = [
        sent | {"id": 1, "messagetype": "RichText", "content": '<quote a="b">his</quote>it&apos;s <ss t="x">:)</ss>'},
        sent | {"id": 2, "messagetype": "Event/Call", "content": "<partlist><name>Ben</name></partlist>"},
    ]
    assert said({"conversations": [{"MessageList": skype}]}, "messages.json") == [("Ann <8:ann>", "it's :)")]
    body = {"contentType": "html", "content": '<blockquote itemscope>his</blockquote><p><at id="0">Ben</at>, no</p>'}
    teams = [
        {"messageType": "message", "from": {"user": {"id": "u1", "displayName": "Ann"}}, "body": body},
        {"messageType": "message", "from": {"application": {"displayName": "Bot"}}, "body": body},
    ]
    assert said({"value": teams}, "teams.json") == [("Ann <u1>", "Ben, no")]


def test_an_x_archive_gives_its_owners_posts_and_no_others():
    posts = [
        {"tweet": {"created_at": "Thu Mar 14 19:03:00 +0000 2024", "full_text": t}} for t in ("mine", "RT @b: his")
    ]
    parts = {
        "tweets": posts,
        "account": [{"account": {"username": "ann", "accountId": "7"}}],
        "like": [{"like": {"fullText": "hers"}}],
    }
    delivery = delivered({f"x/data/{n}.js": f"window.YTD.{n}.part0 = {json.dumps(v)}" for n, v in parts.items()})
    assert [(f.sender, f.date, f.data) for f in delivery.files] == [("ann <7>", "2024-03-14 19:03:00", b"mine")]


@pytest.mark.parametrize("file_format", ["message", "txt"])
@pytest.mark.parametrize(
    "quotation",
    [
        ">his words\n",
        "&gt; his words\n\n",
        "&gt;&gt;his words\n",
        '<blockquote class="x"><p>his <blockquote>own</blockquote> words</p></blockquote>',
        "&lt;blockquote&gt;his words&lt;/blockquote&gt;",
        '[quote="Ben"][QUOTE=Cy;12]her[/QUOTE] his words[/quote]',
    ],
)
def test_each_mark_of_a_quotation_in_a_row(quotation, file_format):
    row = Submission("t.csv/row 2", f"{quotation}Not so.".encode(), "known", format=file_format, container="t")
    assert examine(row).content.canonical == "Not so."


@pytest.mark.parametrize("text", [">.< not so", ">5 came", "&gt;_&lt; not so", "[quote] is a tag"])
def test_faces_and_signs_are_no_quotations(text):
    assert examine(Submission("m", text.encode(), "known", format="message")).content.exclusions == ()


@pytest.mark.parametrize("nobody", ["[deleted]", "Deleted User", "Facebook user", "Anonymous", "Utilisateur Facebook"])
def test_nameless_accounts_are_never_one_person(nobody):
    delivery = delivered({"Ann/t.csv": f"author,text\nAnn,one\n{nobody},two\n{nobody},three\n"})
    known, [finding] = submissions(delivery, "known")
    assert [(file.author, file.data) for file in known] == [("Ann", b"one")]
    assert finding.message.startswith(f'Left out of Ann/t.csv: 2 texts from "{nobody}", which may stand for any')
    senders = [file.sender for file in submissions(delivery, "disputed")[0]]
    assert senders == ["Ann", f"{nobody} (Ann/t.csv/row 3)", f"{nobody} (Ann/t.csv/row 4)"]


def test_a_deleted_facebook_account_is_one_person_within_a_thread_that_has_only_one():
    def thread(number, members):
        sent = {"sender_name": "Facebook user", "timestamp_ms": 1710442980000, "content": f"text {number}"}
        return {"participants": [{"name": "Facebook user"}] * members, "messages": [sent]}

    files = {f"messages/inbox/user_{n}/message_1.json": thread(n, members) for n, members in enumerate([1, 1, 2])}
    known, refused = submissions(delivered(files), "known")
    assert [file.author for file in known] == ["Facebook user <user_0>", "Facebook user <user_1>"]
    assert [finding.kind for finding in refused] == ["no-author"]
