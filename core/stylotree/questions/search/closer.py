"""A lead beside the text that it was found for."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stylotree.evidence.document import Document
from stylotree.questions.habits import PICKED_AFTERWARDS, Habits
from stylotree.questions.search.collection import Collection
from stylotree.questions.search.weighing import reference_for
from stylotree.questions.side_by_side.view import SideBySide
from stylotree.questions.texts import Text
from stylotree.questions.verification.preparation import Cleaned

_SHARED, _DIFFERING = 8, 5


def beside(collection: Collection, title: str, questioned: Sequence[Document], lead: str) -> SideBySide:
    evidence, absent = collection.evidence, {lead, str(questioned[0].author)}
    others = [document for name in reference_for(collection.names, absent) for document in collection.accounts[name]]
    sides = questioned, collection.accounts[lead], others
    habits = Habits([evidence.trees(Text(tuple(side)), collection.parser) for side in sides if side])
    here, known, usual = np.arange(3)[:, None]
    found = habits.shared([known, here], _SHARED, usual) if others else []
    found += habits.differing(known, here, _DIFFERING, usual if others else None)
    first, second, third = ([Cleaned(document, evidence.content(document)) for document in side] for side in sides)
    names, language = (title, lead, f"by {lead}"), collection.method.language
    view = SideBySide.of_pair(evidence.cache, collection.parser, language, (first, second, third), names, found)
    return replace(view, model=PICKED_AFTERWARDS)
