"""What a machine or a transcriber puts into a text goes, and the prose around it stays."""

import textwrap

import pytest

from builders import filler
from samples import screened, text_of
from stylotree.evidence.cleaning.rules import cleaned
from stylotree.evidence.content import Content
from stylotree.evidence.document import Submission
from stylotree.evidence.intake import examine

BEFORE = "I went down to the office on Monday, and the thing had stopped again. Nobody could tell me why it did so."
AFTER = "So I turned it off and on. It has run ever since, but I would not trust it with the accounts."
PRINTED = {
    "syslog": """Mar 14 03:12:44 web01 sshd[2211]: Failed password for invalid user admin from 10.0.0.4 port 52211
Mar 14 03:12:47 web01 sshd[2211]: Connection closed by the remote host
Mar 14 03:13:02 web01 cron[880]: session opened for user root""",
    "wordy log": """2024-03-14 10:02:11 ERROR Could not connect to the database, so it will be tried again.
2024-03-14 10:02:16 WARN The pool is full and the request was put in the queue.
2024-03-14 10:02:21 INFO The connection is up.""",
    "levels alone": "[INFO] Scanning for projects\n[WARN] The cache is out of date\n[ERROR] The build has failed",
    "web log": """10.0.0.4 - - [14/Mar/2024:03:12:44 +0000] "GET /index.html HTTP/1.1" 200 5120
10.0.7.9 - - [14/Mar/2024:03:12:49 +0000] "POST /login HTTP/1.1" 302 0""",
    "one entry": "kernel: [8812.204411] usb 1-1.2: USB disconnect, device number 7 pid=4411 addr=0x7ffe12",
    "table": "Region  Spring  Summer\nNorth  1,204  12.5%\nSouth  980  9.1%\nEast  1,115  11.0%",
    "ruled table": "| Item | Count |\n|---|---|\n| Spades | 12 |\n| Rakes | 7 |",
    "rows apart": "Seed 12 4.50\n\nTwine 3 1.20\n\nCanes 40 9.00",
    "comma-separated": "id,plot,rent\n1,north,12.50\n2,south,14.00\n3,east,9.75",
    "traceback": """Traceback (most recent call last):
  File "/usr/lib/rota/main.py", line 12, in main
    rota = load(config)
  File "/usr/lib/rota/files.py", line 88, in load
    return rows[name]
KeyError: 'name'""",
    "stack": """Exception in thread "main" java.lang.NullPointerException
at org.plots.Rota.load(Rota.java:88)
at org.plots.Main.main(Main.java:12)""",
    "listing": "total 24\n-rw-r--r-- 1 ann staff 5120 Mar 14 03:12 rota.txt\ndrwxr-xr-x 2 ann staff 96 Mar 9 11:40 a",
    "json": '{\n"plot": 12,\n"holder": "Reed",\n"paid": false\n}',
    "installer": """Collecting rota
  Downloading rota-1.4.2-py3-none-any.whl (18 kB)
Installing collected packages: rota
Successfully installed rota-1.4.2""",
    "statistics": """Coefficients:
            Estimate Std. Error t value Pr(>|t|)
(Intercept)  37.2851     1.8776  19.858  < 2e-16 ***
wt           -5.3445     0.5591  -9.559 1.29e-10 ***
Residual standard error: 3.046 on 30 degrees of freedom
Multiple R-squared:  0.7528, Adjusted R-squared:  0.7446""",
    "ping": """64 bytes from 10.0.0.4: icmp_seq=1 ttl=64 time=0.41 ms
64 bytes from 10.0.0.4: icmp_seq=2 ttl=64 time=0.39 ms""",
}
FIGURES_IN_PROSE = (
    "The shares rose 3.5 percent to $12.40 on 14 March 2012, from $11.98 in 2011, while 14 of the 20 funds fell by "
    "2.1 to 4.7 percent. Sales were 1,204, 980 and 1,115 in 1994, 1995 and 1996 (see pp. 12-14). At 10:02:11 the "
    "alarm rang, and at 10:02:40 it stopped."
)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("kind", PRINTED)
def test_printed_matter_goes_whole_and_alone(kind, gap):
    content = cleaned(Content(gap.join([BEFORE, PRINTED[kind], AFTER])))
    assert content.canonical == f"{BEFORE} {AFTER}"
    assert {found.reason for found in content.exclusions} - {"line marker"} == {"figures or program output"}


def test_entries_that_stand_apart_go():
    first, second, _ = PRINTED["wordy log"].splitlines()
    assert cleaned(Content("\n".join([first, BEFORE, second, AFTER]))).canonical == f"{BEFORE} {AFTER}"


@pytest.mark.parametrize("kind", ["web log", "ping"])
def test_printed_matter_goes_from_within_a_paragraph(kind):
    printed = " ".join(PRINTED[kind].split()).removesuffix(" ms")
    assert cleaned(Content(f"{BEFORE} {printed} {AFTER}")).canonical == f"{BEFORE} {AFTER}"


def test_a_chat_message_loses_its_log():
    message = Submission("m", f"{BEFORE}\n{PRINTED['syslog']}".encode(), "known", "Ann", format="message", sender="Ann")
    assert examine(message).content.canonical == BEFORE


@pytest.mark.parametrize("change", [str, str.upper])
@pytest.mark.parametrize(
    "text",
    [
        FIGURES_IN_PROSE,
        textwrap.fill(FIGURES_IN_PROSE, 60),
        textwrap.fill(FIGURES_IN_PROSE, 35),
        "c u 2moro at 5\ngr8 <3 <3\nok @ann_reed #plot12 https://example.org/a/b/c?d=1\nb4 6 pls :)",
        "Call load(config) first, then set rows[name] = 1 in /etc/rota/main.conf and it will work.",
        "He left (as ever) early (so they say) and (I think) alone, with his friend(s).",
    ],
)
def test_prose_with_figures_code_or_asides_stays(text, change):
    assert cleaned(Content(change(text))).exclusions == ()


def test_a_writers_own_stamped_lines_stay():
    lines = [filler(n, 8) for n in range(5)]
    text = "\n".join(f"2024-03-14 10:02:1{n} {line}" for n, line in enumerate(lines))
    assert cleaned(Content(text)).canonical == " ".join(lines)


@pytest.mark.parametrize("mark", ["(pause)", "[sighs]", "((coughs twice))", "<unclear>", "(.)", "(0.5)", "{NOISE}"])
@pytest.mark.parametrize("place", [", {} ", " {}, "])
def test_a_mark_that_recurs_throughout_goes(mark, place):
    text = f"{BEFORE} Well, then. {AFTER}"
    assert cleaned(Content(text.replace(", ", place.format(mark)))).canonical == text


def test_a_stock_mark_goes_though_it_stands_once():
    assert cleaned(Content(f"{BEFORE} [inaudible 03:12] {AFTER}")).canonical == f"{BEFORE} {AFTER}"


@pytest.mark.parametrize("last_line", ["States.", "United States, and of the people who have their homes in them."])
def test_a_wrapped_line_is_no_part_of_a_form(last_line):
    def paper(seed):
        wrapped = f"{filler(seed, 14)[:-1]} of the\n{last_line}"
        return f"To the People\n\n{wrapped}\n\n{filler([seed, 1])}\n\nThe Same Subject\n\n{filler([seed, 2])}"

    seen = screened([text_of("A", paper(1)), text_of("B", paper(2))])
    assert seen == [f"{filler(n, 14)[:-1]} of the {last_line} {filler([n, 1])} {filler([n, 2])}" for n in (1, 2)]
