"""What mail programs, gateways and lists put around a message, and prose that looks like it."""

import pytest

from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content, Exclusion

OWN = "I cut the hedge on Monday, and it took all day."
OTHER = "Kindly move the boat by Friday."
HEADERS = "From: Ann Reed <ann@example.org>\n"


def as_mail(body):
    return cleaned(Content(f"{HEADERS}\n{body}", (Exclusion(0, len(HEADERS), "mail headers"),)))


def as_text(body):
    return cleaned(Content(body))


def reasons(content):
    return {found.reason for found in content.exclusions} - {"mail headers"}


EITHER = pytest.mark.parametrize("read", [as_mail, as_text])
LINE_ENDS = pytest.mark.parametrize("line_end", ["\n", "\r\n"])


@EITHER
@LINE_ENDS
@pytest.mark.parametrize(
    "opening",
    [
        "Fra: Cy Marsh\nSendt: 3. marts 2024 09:30\nTil: Ann\nEmne: Både",
        "De\xa0: Cy Marsh\nEnvoyé\xa0: dimanche 3 mars 2024 09:30\nÀ\xa0: Ann\nObjet\xa0: Bateaux",
        "От: Cy Marsh\nОтправлено: 3 марта 2024 г. 9:30\nКому: Ann\nТема: Лодки",
        "Anfonwr: Cy Marsh <cy@example.com>\nAnfonwyd: 3 Mawrth 2024 09:30\nAt: Ann\nPwnc: Cychod",
        "________________________________\n\nFrom: Cy Marsh\n\nSent: 3 March 2024 09:30\n\nTo: Ann\n\nSubject: Boats",
        "*From:* Cy Marsh\n*Sent:* 3 March 2024 09:30\n*To:* Ann",
        "From: Cy Marsh [mailto:cy@example.com] On Behalf Of\nthe club\nSent: Sunday\nTo: Ann; Bo;\nDi\nSubject: Boats",
        "From: Cy Marsh\nDate: 3 March 2024\nTo: Ann\nSubject: Boats",
        "-------- Messaggio originale --------",
        "---- Cy Marsh wrote ----",
        "From:\nCy Marsh\nTo:\nAnn\nDate:\n03/04/2010 10:02 AM\nSubject:\nBoats",
        "Anfang der weitergeleiteten Nachricht:",
        "Cy Marsh@HARBOUR\n03/04/2001 10:02 AM\nTo: Ann Reed/HOU\ncc: \nSubject: Re: boats",
        "\tCy Marsh\n\tSent by: Di Ash\n\t03/04/2001 10:02 AM\n\t\t\n\t\t To: Ann\n\t\t cc: \n\t\t Subject: boats",
        '"Cy Marsh" <cy@example.com> on 03/04/2001 10:02:11 AM\nPlease respond to Cy\nTo: Ann\ncc:\nSubject: boats',
        "From: Cy Marsh on 03/04/2001 10:02 AM\nTo: Ann\ncc:\nSubject: boats",
        "Cy Marsh/HARBOUR\n03/04/2009 10:02 AM\n\nTo\nAnn Reed/HOU\ncc\n\nSubject\nBoats",
        ">>> Cy Marsh <cy@example.com> 03/04/01 10:02AM >>>",
        "On Sunday, 3 March 2024 at 09:30:11 GMT, Cy Marsh <cy@example.com> wrote:",
        "On 03/03/2024 09:30, Cy Marsh wrote:",
        "Am 03.03.24 um 09:30 schrieb Cy Marsh:",
        "Am Sonntag, 3. März 2024 um 09:30:11 MEZ hat Cy Marsh <cy@example.com> Folgendes geschrieben:",
        "In a message dated 3/3/2004 9:30:11 AM Eastern Standard Time,\ncy@example.com writes:",
    ],
)
def test_an_unmarked_earlier_message_goes(read, line_end, opening):
    content = read(f"{OWN}\n\n{opening}\n\n{OTHER}\n".replace("\n", line_end))
    assert (content.canonical, reasons(content)) == (OWN, {"quoted reply"})


@EITHER
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "attribution",
    [
        "2024-03-03 9:30 GMT+01:00 Cy Marsh <cy@example.com>:",
        "2011/3/3 Cy Marsh <cy@example.com>",
        "Cy Marsh wrote:",
        "Cy Marsh <cy@example.com> writes:",
        "cy wrote:",
        "Quoting Cy Marsh <cy@example.com>:",
        "Zitat von Cy Marsh <cy@example.com>:",
        "* Cy Marsh <cy@example.com> [2024-03-03 09:30]:",
        "Cy Marsh wrote on 03/03/2024 09:30:11 AM:",
        "On Sun, Mar 3, 2024 at 9:30 AM Cy Marsh <\ncy@example.com> wrote:",
        "In article <1@example.com>, cy@example.com\n(Cy Marsh) writes:",
        "Le dim. 3 mars 2024 à 09:30, Cy Marsh <cy@example.com> a\nécrit\xa0:",
        "Am So., 3. März 2024 um 09:30 Uhr schrieb Cy Marsh <\ncy@example.com>:",
        "søn. 3. mar. 2024 kl. 09:30 skrev Cy Marsh <cy@example.com>:",
        "W dniu 3.03.2024 o 09:30, Cy Marsh pisze:",
        "вс, 3 мар. 2024 г. в 09:30, Cy Marsh <cy@example.com>:",
        "Cy Marsh <cy@example.com> ezt írta (időpont: 2024. márc. 3., V, 9:30):",
    ],
)
def test_an_attribution_goes_with_its_quoted_lines(read, gap, attribution):
    assert read(f"{OWN}{gap}{attribution}{gap}> {OTHER}\n\n{OWN}").canonical == f"{OWN} {OWN}"


@pytest.mark.parametrize(
    "introduction", ["This is what the harbour master wrote:", "We meet on 3 March at 9:30, as you can see:", "Look:"]
)
def test_the_writers_own_introduction_stays(introduction):
    assert as_mail(f"{introduction}\n> {OTHER}\n").canonical == introduction


def test_a_message_forwarded_without_a_word_keeps_none():
    assert as_mail(f"From: Cy Marsh\nSent: Sunday\nTo: Ann\n\n{OTHER}").canonical == ""


@pytest.mark.parametrize("note", ["FYI", "Thanks Ann", "See below.", "Agreed", "Memo attached"])
def test_a_short_note_above_a_thread_is_no_title(note):
    thread = f"{note}\n\nFrom: Cy Marsh <cy@example.com>\nSent: Sunday\nTo: Ann\n\n{OTHER}"
    assert as_text(thread).canonical == as_mail(thread).canonical == note


@pytest.mark.parametrize(
    ("title", "headers"),
    [
        ("MEMORANDUM", "To: The committee\nFrom: Colin\nDate: 4 March 2024\nSubject: Water"),
        ("Westfield Society\n14 Smith Street\nLeeds", "TO: All\n\nFROM: Colin\n\nDATE: 4 March\n\nRE: Water"),
        ("Aktenvermerk", "Von: Colin <colin@example.org>\nAn: Vorstand\nBetreff: Wasser"),
        ("Ann Reed", "From: Ann Reed\nSent: 4 March 2024 10:02\nTo: Bo\nSubject: Hedge"),
    ],
)
def test_a_memo_keeps_its_body(title, headers):
    assert as_text(f"{title}\n\n{headers}\n\n{OWN}").canonical == f"{' '.join(title.split())} {OWN}"


def test_a_file_of_memos_keeps_only_its_first_writers():
    memos = [f"To: All\nFrom: {name}\nSubject: Hedge\n\n{OWN}\n\n" for name in ("Colin", "Colin", "Cy")]
    assert as_text("".join(memos)).canonical == f"{OWN} {OWN}"


@EITHER
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "banner",
    [
        "[EXTERNAL]",
        "EXTERNAL: This message was sent from outside the company.",
        "CAUTION:\nThis email originated outside the University.",
        "CAUTION: This email originated from outside of the organization. Do not\nclick links or open attachments.",
        "WARNING: External email. Think before you click",
        "External Email\nDo not click links or open attachments unless you know the sender.",
        "[You don't often get email from ann@example.org. Learn why this is important at https://example.org/a ]",
        "This Message Is From an External Sender\nThis message came from outside your organization.",
        "ACHTUNG: Diese E-Mail stammt von einem externen Absender. Klicken Sie nicht auf Links.\n________________",
        "ATTENTION : Ce courriel provient de l'extérieur de l'organisation.",
    ],
)
def test_a_gateways_banner_goes(read, gap, banner):
    content = read(f"{banner}{gap}{OWN}")
    assert (content.canonical, reasons(content)) == (OWN, {"automatic notice"})


@EITHER
@LINE_ENDS
@pytest.mark.parametrize(
    ("footer", "reason"),
    [
        ("_" * 47 + "\nRowers mailing list\nrowers@example.org\nhttps://example.org/listinfo", "mailing list footer"),
        (
            "-- \nSie erhalten diese Nachricht, weil Sie in Google Groups die Gruppe abonniert haben.\nMehr dazu hier.",
            "mailing list footer",
        ),
        ("-" * 60 + "\nTo unsubscribe, e-mail: leave@example.org", "mailing list footer"),
        (
            "-------------- next part --------------\nAn HTML attachment was scrubbed...\nURL: <x>",
            "mailing list footer",
        ),
        ("Please consider the environment before printing this email.", "automatic notice"),
        (
            "--\nThis email has been checked for viruses by Some antivirus software.\nwww.example.com",
            "automatic notice",
        ),
        (
            "Northwind Ltd is a limited company which is registered in England and\nWales, number 01234567.",
            "disclaimer",
        ),
        ("Nordwind GmbH, Sitz der Gesellschaft: Kiel\nGeschäftsführer: Cy Marsh", "disclaimer"),
        (
            "Diese E-Mail enthält vertrauliche Informationen. Wenn Sie nicht der Adressat sind, löschen Sie sie."
            "\n\nDas unerlaubte Kopieren ist nicht gestattet.",
            "disclaimer",
        ),
        ("Ce message et ses pièces jointes sont confidentiels et réservés à leurs destinataires.", "disclaimer"),
        ("Von meinem iPhone gesendet", "signature"),
        ("-----BEGIN PGP SIGNATURE-----\n\niQEzBAEBCAAdFiEE\n-----END PGP SIGNATURE-----", "signature"),
        ("CAUTION: This email originated from outside of the organisation.", "automatic notice"),
        ("Envoyé de mon iPad", "signature"),
        ("Met vriendelijke groet,\nAnn Reed", "signature"),
        ("Mit freundlichen Grüßen / Best regards\nAnn Reed", "signature"),
        (
            "Regards,\nAnn\nSecretary | Westfield Allotment Society | 14 Smith Street, Leeds | 0113 555 0101",
            "signature",
        ),
    ],
)
def test_a_footer_goes(read, line_end, footer, reason):
    content = read(f"{OWN}\n\n{footer}\n".replace("\n", line_end))
    assert (content.canonical, reasons(content)) == (OWN, {reason})


@pytest.mark.parametrize(
    ("signature", "postscript"),
    [("Ann", "PS The shears are in the shed."), ("Ann\nTreasurer", "And bring the shears.")],
)
def test_a_postscript_outlives_the_signature_above_it(signature, postscript):
    assert as_mail(f"{OWN}\n\nRegards,\n{signature}\n\n{postscript}").canonical == f"{OWN} {postscript}"


def test_a_firms_long_signature_goes():
    offices = "\n\n".join(f"Office {letter}" for letter in "ABCDEFGHIJ")
    assert as_mail(f"{OWN}\nKind regards\nAnn\n\n{offices}\n+44 113 555 0101").canonical == OWN


@pytest.mark.parametrize(
    "mark",
    [
        "<https://example.org/?a=b>",
        " <https://example.org/>",
        "<mailto:office@example.org>",
        "[cid:image001.png@01DA6E12.3F4B5C60]",
        "[image: image.png]",
        "[A boat on a lake\n\nDescription automatically generated]",
        " <<plan of site.doc>>",
    ],
)
def test_a_links_mark_goes_without_parting_a_word_from_its_comma(mark):
    assert as_mail(f"Ask the office{mark}, or me.").canonical == "Ask the office, or me."


@EITHER
@pytest.mark.parametrize(
    "prose",
    [
        'On 3 March at 9:30 the harbour master wrote:\n\n"Move the boat."',
        "On 3 March 2024 at 9:30 the harbour master wrote:\nMove the boat.",
        "On 3 March 2024 at 9:30, Mr Hale wrote:\n“Move the boat.”",
        "From: Leeds\nTo: York\nDate: 4 March",
        "From: Leeds at 9:30\nTo: York at 10:15",
        "Warning: the external door is stuck.",
        "This email came from outside the club, and I do not trust it.",
        "External examiners come on Monday.",
        "I found that the firm is registered in England under the number 01234567.",
        "We looked into the firm last week. It is registered in England as 01234567.",
        "We should all consider the environment when we choose what to print.",
        "To unsubscribe from such a paper would be a pity.",
        "Enviado el paquete, volvió a casa.",
        "Write to Cy Marsh <cy@example.com>: he has the key.",
    ],
)
def test_prose_that_looks_like_mail_stays(read, prose):
    assert reasons(read(f"{prose}\n\n{OWN}")) - {"mail headers"} == set()
    assert reasons(read(f"{OWN}\n\n{prose}\n\n{OWN}")) == set()
