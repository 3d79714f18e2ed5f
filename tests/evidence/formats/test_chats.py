import json

import pytest

from builders import zipped
from stylotree.evidence.authors import submissions
from stylotree.evidence.choices import Choices
from stylotree.evidence.document import Refusal, Submission, sha256
from stylotree.evidence.intake import examine
from stylotree.evidence.sources import Delivery


def delivered(files, **choices):
    texts = {name: json.dumps(data) if isinstance(data, list | dict) else data for name, data in files.items()}
    uploads = [(name, text.encode() if isinstance(text, str) else text) for name, text in texts.items()]
    return Delivery.of_uploads(uploads, Choices(**choices))


def said(delivery):
    assert delivery.findings == []
    return [(file.sender, file.date, file.data.decode()) for file in delivery.files]


@pytest.mark.parametrize(
    "opening",
    [
        "3/14/24, 7:03 PM - ",
        "3/14/24, 7:03\u202fpm - ",
        "14/03/2024, 19:03 - ",
        "14/03/2024 à 19:03 - ",
        "14/3/24, 7:03 p.\u00a0m. - ",
        "14.03.24, 19:03 - ",
        "14.03.24, 7:03 abends - ",
        "14-03-2024 19:03 - ",
        "14.3.2024 klo 19.03 - ",
        "2024-03-14, 7:03 p.m. - ",
        "2024/3/14 下午7:03 - ",
        "2024. 3. 14. 오후 7:03 - ",
        "١٤\u200f/٣\u200f/٢٠٢٤، ٧:٠٣ م - ",
        "[14/03/2024, 19:03:00] ",
        "\u200e[3/14/24, 7:03:00\u202fPM] ~\u202f",
        "[19:03, 14/03/2024] ",
        "[2024-03-14 19:03] ",
        "2024-03-14 19:03:00 ",
        "Mar 14, 2024, 7:03 PM - ",
    ],
)
def test_each_form_of_time_stamp(opening):
    delivery = delivered({"c.txt": f"{opening}Ann Reed: Note: it's\r\nlocked\r\n{opening}Ben: Again?\r\n"})
    date = "2024-03-14 19:03:00"
    assert said(delivery) == [("Ann Reed", date, "Note: it's\nlocked"), ("Ben", date, "Again?")]


def test_whatsapp_on_android_keeps_only_what_was_typed():
    lines = [
        "Messages and calls are end-to-end encrypted. Tap to learn more.",
        'Ann changed the subject from "Club" to "Club: 2024"',
        "Ann: <Media omitted>",
        "Ann: <Medien ausgeschlossen>",
        "Ann: IMG-20240314-WA0001.jpg (file attached)\nour gate",
        "Ben: This message was deleted",
        "Ben: null",
        "Ben: 👍",
        "Ben: https://example.org/a",
        "Ben: POLL:\nLunch?\nOPTION: yes (1 vote)",
        "Ben: he sent this\n[13/03, 10:00] Cy: pay up\n[13/03, 10:01] Cy: now",
        "+44 7700 900123: see you <This message was edited>",
    ]
    text = "".join(f"14/03/2024, 00:05 - {line}\n" for line in lines)
    delivery = delivered({"chat.txt": text})
    assert [(file.name, file.sender, file.data) for file in delivery.files] == [
        ("chat.txt/message 1", "Ann", b"our gate"),
        ("chat.txt/message 2", "Ben", b"he sent this"),
        ("chat.txt/message 3", "+44 7700 900123", b"see you"),
    ]
    assert {(file.format, file.container) for file in delivery.files} == {("message", sha256(text))}
    assert delivery.left_out == {
        "system line": 3,
        "media mark": 4,
        "deleted message": 1,
        "wordless message": 1,
        "bare link": 1,
        "quoted message": 2,
    }


def test_whatsapp_on_ios_and_the_attachments_in_its_zip():
    lines = [
        "Club: \u200eNachrichten und Anrufe sind verschlüsselt.",
        "Ann: \u200eimmagine omessa",
        "Ann: our gate \u200eimage omitted",
        "Ann: Rules.pdf • \u200e2 pages \u200e<attached: 00000003-Rules.pdf>",
        "Ben: \u200e<Anhang: 00000004-notes.txt>",
        "Ben: yes \u200e<Tämä viesti on muokattu>",
    ]
    chat = "".join(f"[14.03.24, 19:03:05] {line}\r\n" for line in lines)
    files = {"_chat.txt": chat, "00000003-Rules.pdf": "x", "00000004-notes.txt": "y", "00000005-AUDIO.opus": "z"}
    delivery = delivered({"WhatsApp Chat - Club.zip": zipped(files), "Cy/essay.txt": "An essay."})
    found, refusals = submissions(delivery, "known")
    assert [(file.author, file.data) for file in found] == [("Cy", b"An essay."), ("Ann", b"our gate"), ("Ben", b"yes")]
    assert (delivery.left_out["attachment"], refusals) == (3, [])


def test_a_chats_ambiguous_dates_wait_for_the_analyst():
    files = {"c.txt": "1/2/24, 12:05 AM - Ann: one\n1/2/24, 12:06 PM - Ben: two\n"}
    assert [file.date for file in delivered(files).files] == [None, None]
    assert [remark.kind for remark in delivered(files).remarks] == ["dates"]
    assert [date for _, date, _ in said(delivered(files, day_first=False))] == [
        "2024-01-02 00:05:00",
        "2024-01-02 12:06:00",
    ]


@pytest.mark.parametrize(
    "log",
    [
        "[10:02] <ann> so: no\n[10:02] *** cy has joined\n[10:03] <Ben Oak> why\n",
        "--- Log opened Thu\n10:02 <@ann> so: no\n10:02 -!- cy has quit\n10:03 <+Ben Oak> why\n",
        "[10:02:00] ann: so: no\n[10:02:30] * cy waves: hi\n[10:03:00] Ben Oak: why\n",
    ],
)
def test_plain_logs(log):
    assert said(delivered({"club.log": log})) == [("ann", None, "so: no"), ("Ben Oak", None, "why")]


@pytest.mark.parametrize(
    "log",
    [
        "[2024-03-14T11:02:00+01:00] <ann> no\n[2024-03-14T10:03:00Z] <ben> why\n",
        "2024-03-14 10:02:00\tann\tno\n2024-03-14 10:02:30\t-->\tcy joined\n2024-03-14 10:03:00\tben\twhy\n",
        "ann, [14.03.24 10:02]\nno\n\nben, [14.03.24 10:03]\nwhy\n",
    ],
)
def test_dated_logs(log):
    wanted = [("ann", "2024-03-14 10:02:00", "no"), ("ben", "2024-03-14 10:03:00", "why")]
    assert said(delivered({"club.log": log})) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "[00:01] <laughs> No.\n[00:05] Ann: Tell me.\n[00:09] Ben: Dark.\n[00:15] <laughs> Yes.\n",
        "HAMLET: Who is there?\nHORATIO: A friend.\nHAMLET: Come in.\n",
        "[00:00:05] Ann: Tell me.\n[00:00:09] Ben: It was dark.\n[00:00:15] Ann: Go on.\n",
        "[10:02:05] Interviewer: Tell me.\n[10:02:09] Ben: It was dark.\n",
        "[10:02:05] MR. OAK: Tell me.\n[10:02:09] MS. REED: It was dark.\n",
        "14/03/2024, 09:00 - Monday: went rowing.\n15/03/2024, 09:00 - Tuesday: it rained.\n",
        "14/03/2024 09:00 - Went rowing.\n15/03/2024 09:00 - It rained.\n16/03/2024 09:00 - One thing: sleep.\n",
        "9:00 Welcome: the chair\n9:30 Talk: the harbour\n10:00 Break: coffee\n",
        "3:16 And he said: Go down.\n3:17 And she said: I will.\n3:18 And he said: Now.\n",
        "He wrote:\n14/03/2024, 09:00 - Ann: hi\n14/03/2024, 09:01 - Ben: no\nI did not answer either of them.\n",
        "[10:02] <ann> one\n[10:03] <ann> two\n[10:04] <ann> three\n",
    ],
)
def test_plays_transcripts_diaries_and_one_writers_lines_stay_whole(text):
    assert [(file.name, file.data.decode()) for file in delivered({"a.txt": text}).files] == [("a.txt", text)]


def test_a_pasted_chat_is_split_and_one_inside_a_document_is_refused():
    chat = "[14/03/2024, 19:03:00] Ann: one\n[14/03/2024, 19:04:00] Ben: two\n"
    assert [file.sender for file in Delivery.of_text("Pasted", chat).files] == ["Ann", "Ben"]
    with pytest.raises(Refusal, match="it holds a chat between Ann and Ben"):
        examine(Submission("a.html", chat.replace("\n", "<br>").encode(), "disputed"))


def test_a_message_loses_its_quotations_and_nothing_else():
    message = b"> is it paid?\nYes.\n\nThanks,\nAnn 0113 555 0101"
    assert examine(Submission("m", message, "disputed", format="message")).content.canonical == (
        "Yes. Thanks, Ann 0113 555 0101"
    )


@pytest.mark.parametrize("is_whole", [False, True])
def test_telegram(is_whole):
    sent = {"type": "message", "date": "2024-03-14T19:03:00", "from": "Ann", "from_id": "user1"}
    pieces = [{"type": "blockquote", "text": "his"}, "a ", {"type": "bold", "text": "new"}, " lock"]
    messages = [
        {"type": "service", "date": "2024-03-14T19:00:00", "actor": "Ann", "text": ""},
        sent | {"text": pieces, "file": "files/rules.txt"},
        sent | {"text": "news", "forwarded_from": None},
        sent | {"text": "gone", "from": None, "from_id": "user2"},
    ]
    chat = {"name": "Club", "messages": messages}
    delivery = delivered({"result.json": {"chats": {"list": [chat]}} if is_whole else chat, "files/rules.txt": "x"})
    assert said(delivery) == [
        ("Ann <user1>", "2024-03-14 19:03:00", "a new lock"),
        ("user2", "2024-03-14 19:03:00", "gone"),
    ]
    assert delivery.left_out == {
        "system line": 1,
        "media mark": 1,
        "quotation": 1,
        "forwarded message": 1,
        "attachment": 1,
    }


def test_facebook_and_instagram():
    def sent(seconds, content, **more):
        return {"sender_name": "RenÃ©e", "timestamp_ms": 1710442980000 + 1000 * seconds, "content": content, **more}

    messages = [
        sent(5, "I sent a link."),
        sent(4, "RenÃ©e sent an attachment.", share={"share_text": "a caption"}),
        sent(3, "Reacted â\x9d¤ to your message "),
        sent(2, "You missed a call.", call_duration=0),
        sent(1, "", photos=[{"uri": "messages/inbox/ben_1/photos/1.jpg"}]),
        sent(0, "itâ\x80\x99s shut"),
    ]
    thread = "fb/your_facebook_activity/messages/inbox/ben_1"
    files = {f"{thread}/message_1.json": {"messages": messages}, f"{thread}/photos/1.jpg": "x", "fb/ads/a.json": {}}
    delivery = delivered(files)
    assert said(delivery) == [
        ("Renée", "2024-03-14 19:03:00", "it’s shut"),
        ("Renée", "2024-03-14 19:03:05", "I sent a link."),
    ]
    assert {file.author for file in submissions(delivery, "known")[0]} == {"Renée"}


def test_slack():
    def sent(user, text, **more):
        return {"type": "message", "user": user, "ts": "1710442980.000200", "text": text, **more}

    users = [{"id": "U1", "name": "ann", "profile": {"real_name": "Ann Reed"}}, {"id": "U2", "name": "ben"}]
    day = [
        sent("U2", "<@U2> has joined the channel", subtype="channel_join"),
        sent("U1", "<@U2> see <https://example.org|the *new* rules> &amp; <#C1|boats>"),
        sent("U3", "Build passed", bot_id="B1"),
        sent("U2", "&gt; the new rules"),
    ]
    files = {
        "users.json": users,
        "channels.json": [],
        "general/2024-03-14.json": day,
        "x/2024-03-14.json": [sent("U2", "ok")],
    }
    delivery = delivered({f"club/{name}": data for name, data in files.items()})
    found, refusals = submissions(delivery, "known")
    assert [(file.author, file.sender, file.date, file.data) for file in found] == [
        ("Ann Reed", "Ann Reed <U1>", "2024-03-14 19:03:00", b"@ben see the new rules & #boats"),
        ("ben", "ben <U2>", "2024-03-14 19:03:00", b"ok"),
    ]
    assert (delivery.left_out, refusals) == ({"system line": 2, "quoted message": 1, "data file": 2}, [])


STAMP = "2024-03-14T20:03:00.120+01:00"
EXPORTED = {"type": "Default", "timestamp": STAMP, "author": {"id": "7", "name": "ann"}}


@pytest.mark.parametrize(
    "files",
    [
        {
            "c.json": {
                "channel": {},
                "messages": [
                    EXPORTED | {"content": "Pinned a message.", "type": "ChannelPinnedMessage"},
                    EXPORTED | {"content": "Beep", "author": {"id": "8", "name": "bot", "isBot": True}},
                    EXPORTED | {"content": "**no**, <@12>"},
                ],
            }
        },
        {
            "c.csv": "\ufeffAuthorID,Author,Date,Content,Attachments,Reactions\n"
            f'"7","ann","{STAMP}","Pinned a message.","",""\n"7","ann","{STAMP}","**no**, <@12>","",""\n'
        },
        {
            "Account/user.json": {"id": "7", "username": "ann"},
            "Messages/c1/channel.json": {"id": "1"},
            "Messages/c1/messages.json": [{"ID": 1, "Timestamp": "2024-03-14 19:03:00", "Contents": "no, <@!12>"}],
        },
        {
            "account/user.json": {"id": "7", "username": "ann"},
            "messages/c1/messages.csv": f'ID,Timestamp,Contents,Attachments\n1,{STAMP},"no, <@12>",\n',
        },
    ],
)
def test_discord(files):
    assert said(delivered(files)) == [("ann <7>", "2024-03-14 19:03:00", "no, @user")]


BACKUP = """<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><smses count="5">
<sms address="07700 900123" date="1710442980000" type="1" body="hi &#55357;&#56832;&#10;you" contact_name="Ben" />
<sms address="+447700900123" date="1710442981000" type="2" body="mine" contact_name="Ben" />
<sms address="+447700900123" date="1710442982000" type="3" body="unsent" contact_name="Ben" />
<sms address="+447700900123" date="1710442983000" type="1" body="Liked “mine”" contact_name="Ben" />
<mms address="+447700900123~+447700900456" date="1710442984000" msg_box="1" contact_name="Ben, Cy">
<parts><part ct="application/smil" text="x" /><part ct="text/plain" text="all" /></parts>
<addrs><addr address="+447700900123" type="151" /><addr address="+447700900456" type="137" /></addrs></mms></smses>"""


def test_an_sms_backup_tells_sent_from_received():
    assert said(delivered({"sms.xml": BACKUP})) == [
        ("Ben <+447700900123>", "2024-03-14 19:03:00", "hi 😀\nyou"),
        ("Owner of sms.xml", "2024-03-14 19:03:01", "mine"),
        ("+447700900456", "2024-03-14 19:03:04", "all"),
    ]


@pytest.mark.parametrize(("folder", "owner"), [("Ann", "Ann"), ("Ben", "Owner of Ben/sms.xml")])
def test_a_phone_is_its_folders_unless_that_person_wrote_to_it(folder, owner):
    found, _ = submissions(delivered({f"{folder}/sms.xml": BACKUP}), "known")
    assert [file.author for file in found] == ["Ben", owner, "+447700900456"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("sms.xml", BACKUP[:300], "is damaged or was edited"),
        ("messages.html", '<div class="message default clearfix">Ann</div>', "Export it again as JSON"),
        ("WhatsApp.txt", "14/03/2024, 19:03 - Ann: <Media omitted>", "none of its messages has words"),
    ],
)
def test_an_export_that_cannot_be_used_is_named(name, data, cause):
    [finding] = delivered({name: data}).findings
    assert finding.file == name
    assert cause in finding.message
