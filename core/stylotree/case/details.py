"""What the log and the check call each detail of a case, those of earlier formats included."""

DETAILS = {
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
    "population": "the kind of writing",
    "parser": "the parser",
    "parser model": "the parser's model",
    "language": "the language",
    "verifier": "the verification model",
}
