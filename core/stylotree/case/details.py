"""The details of a case: those that a report prints, and what the log calls each, in earlier formats too."""

UNREAD_AUTHORS = "unread authors"
HEADING = {"title": "Title", "reference": "Case reference", "analyst": "Analyst", "client": "Prepared for"}
STATEMENT = {
    "qualifications": ("Qualifications", "The expert's qualifications, relevant experience and accreditation."),
    "instructions": (
        "Instructions",
        "Who instructed the expert and to what end, the facts that they were given, and which of those they know "
        "for themselves.",
    ),
    "materials": (
        "Materials and assistance",
        "Where the texts came from, how the known writing was shown to be its author's, and who else did any of "
        "the work.",
    ),
    "literature": ("Literature", "Any literature or other information relied on, beyond this report's references."),
    "opinion": (
        "Opinion, and the range of opinion",
        "The expert's own opinion, the range of opinion in the field, and their reasons for taking the view they do.",
    ),
    "reservations": ("Limits of the opinion", "Any qualification without which the opinion cannot be given."),
    "declaration": (
        "Declaration",
        "The expert's statement of their duty to the court, and their declaration of truth, in the words that the "
        "court requires.",
    ),
}
"""What an expert's report must give under rule 19.4 of England's Criminal Procedure Rules: a title, and its scope."""

DETAILS = {
    **{key: f"the expert's statement ({title.lower()})" for key, (title, _) in STATEMENT.items()},
    "known writers": "the name of a verification's known writer",
    "title": "the case's name",
    "created": "the date of opening",
    "reference": "the case reference",
    "analyst": "the analyst's name",
    "client": "the client's name",
    "notes": "the analyst's notes",
    "examples": "the report's examples",
    "explained": "the choice of texts to explain",
    "test labels": "the test texts' authors",
    "grid": "the experiment's grid",
    "pairs": "the list of pairs to verify",
    "requests": "the list of questions",
    "recipe": "the adopted classifier",
    "adopted experiment": "the adopted classifier",
    "preset": "the method that ranks",
    "dialogue": "dialogue",
    "left out": "the list of people who were left out",
    "population": "the kind of the known writing",
    "questioned population": "the kind of the questioned writing",
    "kinds differ": "the analyst's word on whether the kinds of writing differ",
    "encoder": "the choice of whether to use the encoder",
    "archive": "the keeping of this case as an archive",
    "leads": "the number of leads",
    "searched": "the number of accounts that were searched",
    UNREAD_AUTHORS: "the students of the files that could not be read",
    "parser": "the parser",
    "parser model": "the parser's model",
    "language": "the language",
    "verifier": "the verification model",
}
