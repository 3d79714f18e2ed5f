"""What marks each author, and where does it show in real sentences and trees?"""

from itertools import islice

import streamlit as st

from stylotree.base.phrases import shortened
from stylotree.features.sentences import Example, Sentence
from stylotree.questions.attribution.examination import Examination
from stylotree.report.palette import author_colour
from stylotree.ui import charts, frame, tables, text, widgets
from stylotree.ui.attribution import analysis
from stylotree.ui.profiles import trees

MARKERS_SHOWN = 25
AUTHORS_SHOWN = 10
SENTENCES_SHOWN = 50


def show_profile(examination: Examination) -> None:
    authors = examination.attribution.authors
    if not examination.has_rivals:
        text.notice("A profile shows what sets a candidate apart from the others, and this case has only one.")
        return
    own = widgets.pick("Author", authors)
    author = authors[own]
    hide = st.toggle("Hide sn-grams that hold content words, which may reflect the topic")
    markers = [m for m in examination.profile(author) if not (hide and m.feature.description.has_content_word)]
    markers = markers[:MARKERS_SHOWN]
    if not markers:
        text.notice(f"No structure recurs in the texts of {author}. Add more of their writing.", "caution")
        return
    top = markers[0]
    text.notice(
        f"What most marks {author} is {'how seldom they use ' * top.is_seldom}{top.feature.description.reading}: "
        f"{top.own_rate:.1f} times per 1,000 words, against {top.others_rate:.1f} for the others."
    )
    rows = [
        {
            "Reading": marker.feature.description.reading,
            "They use it": "less" if marker.is_seldom else "more",
            "Sn-gram": marker.feature.description.notation,
            "Weight": marker.feature.contribution,
            "Their rate": marker.own_rate,
            "Others' rate": marker.others_rate,
            "In texts": marker.texts,
            "Content word": "yes" if marker.feature.description.has_content_word else "",
        }
        for marker in markers
    ]
    tables.wrapped("profile", rows, {"Weight": "%.4f", "Their rate": "%.2f", "Others' rate": "%.2f", "In texts": "%d"})
    st.caption("The weight is the mean contribution to this author's score. Rates are per 1,000 words.")

    feature = markers[widgets.pick("Look into", [f"{row['Sn-gram']}: {row['Reading']}" for row in rows])].feature
    by_rate = sorted(range(len(authors)), key=lambda n: (n != own, -feature.rates[n]))
    rates = [(authors[n], feature.rates[n], author_colour(n)) for n in by_rate]
    charts.bars(rates[:AUTHORS_SHOWN], "Uses per 1,000 words", "rates", ".2f")
    if len(rates) > AUTHORS_SHOWN:
        with st.expander("Every author's rate"):
            tables.show("rates", [{"Author": name, "Rate": rate} for name, rate, _ in rates], {"Rate": "%.2f"})

    quotations = list(islice(examination.quotations(feature.key, author), SENTENCES_SHOWN))
    if not quotations:
        return
    text.heading(f"Sentences by {author}" + (f" (the first {SENTENCES_SHOWN})" * (len(quotations) == SENTENCES_SHOWN)))
    trees.show_quotations(quotations)
    labels = [f"{n}. {shortened(quoted.sentence.text, 110)}" for n, quoted in enumerate(quotations, 1)]
    quotation = quotations[widgets.pick("Draw the tree of", labels)]
    trees.show_marked_tree(quotation.sentence, whole=st.toggle("Show the whole sentence"))
    st.caption("Arrows run from a word to the words it governs. The sn-gram is in bold.")
    example = Example(f"{feature.description.notation}, {feature.description.reading}", [quotation])
    analysis.pin_button(
        examination.attribution.parser, "Put this sentence in the report", lambda: example, "pin sentence"
    )


def show_any_sentence(examination: Examination) -> None:
    documents = list(examination.documents.values())
    document = documents[widgets.pick("Document", [document.name for document in documents])]
    parsed = examination.trees(document)
    count = len(parsed.sentence_starts)
    sentence = Sentence.of(
        parsed, st.number_input(f"Sentence (of {count:,})", 1, count) - 1, examination.gaps(document)
    )
    text.sentence(sentence.text)
    trees.show_tree(sentence)


with frame.case_page("Style profiles") as case:
    examination = analysis.examination_or_stop(case)
    if not examination.attribution.has_trees:
        frame.lacking("This case was analysed without a parser, so it has no trees.", "Evidence", "Choose a parser")
    widgets.tabs(examination, {"What marks an author": show_profile, "Any sentence as a tree": show_any_sentence})
