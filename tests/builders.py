"""Trees, prose and archives, built for tests."""

import io
import zipfile

import numpy as np

from stylotree.parsing.tree import Token, Trees


def tree(*rows):
    """One sentence from rows of (word, part of speech, relation, head)."""
    return forest([rows])


def forest(sentences):
    tokens, words, position = [], [], 0
    for sentence in sentences:
        first = len(tokens)
        for number, (word, pos, relation, head) in enumerate(sentence):
            tokens.append(Token(position, position + len(word), pos, pos, relation, first + head, number == 0))
            words.append(word)
            position += len(word) + 1
    return Trees.from_tokens(" ".join(words), tokens)


def random_heads(random, size):
    order = random.permutation(size).tolist()
    heads = {order[0]: order[0]} | {node: order[random.integers(n)] for n, node in enumerate(order) if n}
    return [heads[node] for node in range(size)]


class Writer:
    """Draws words by Zipf's law, bent by habits of the given strength."""

    def __init__(self, seed, habits=0.5):
        self.random = np.random.default_rng(seed)
        weights = np.exp(habits * self.random.normal(size=400)) / np.arange(1, 401)
        self.weights = weights / weights.sum()

    def write(self, words=200):
        sentences = []
        for drawn in self.random.choice(400, (words // 10, 10), p=self.weights).tolist():
            heads = random_heads(self.random, 10)
            sentences.append(
                [
                    (f"w{word}", ("DET", "NOUN", "ADP", "VERB")[word % 4], f"r{word % 5}", head)
                    for word, head in zip(drawn, heads, strict=True)
                ]
            )
        return forest(sentences)


def known_texts(sizes, habits=0.5, words=200, seed=0):
    """Writers, their texts, and each text's author."""
    writers = [Writer(100 * seed + number, habits) for number in range(len(sizes))]
    texts = [writer.write(words) for writer, size in zip(writers, sizes, strict=True) for _ in range(size)]
    return writers, texts, [f"A{number}" for number, size in enumerate(sizes) for _ in range(size)]


SLOTS = (
    ("However,", "So", "Then", "Anyway,", "Indeed,", "And", "Well,", "Still,"),
    ("I", "we", "the owner", "my neighbour", "they", "somebody", "a friend of mine"),
    ("really", "seldom", "just", "always", "certainly", "never", "often"),
    ("moved", "has painted", "will mend", "was cleaning", "had sold", "could find"),
    ("the gate", "a ladder", "those boxes", "our shed", "some old chairs", "this fence"),
    ("on Monday", "before it rained", "with great care", "for the show", "while you were out", "in a hurry"),
    (".", "!", "...", "; that is all.", ", of course.", " (I think)."),
)


def invented_prose(writer, number, sentences=14):
    """English from a small grammar, with choices that depend on the writer."""
    habits, random = np.random.default_rng(writer), np.random.default_rng([writer, number])
    columns = [random.choice(slot, sentences, p=habits.dirichlet([0.8] * len(slot))) for slot in SLOTS]
    return " ".join(" ".join(words[:-1]) + words[-1] for words in zip(*columns, strict=True))


def write_reference(folder, writers, texts=2):
    for writer in range(writers):
        (folder / f"writer {writer}").mkdir(parents=True)
        for number in range(texts):
            (folder / f"writer {writer}/{number}.txt").write_text(invented_prose(writer, number))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def filler(seed, words=60):
    """English words in an order that no other seed repeats."""
    vocabulary = " ".join(word for slot in SLOTS[:-1] for word in slot).lower().replace(",", "").split()
    return " ".join(np.random.default_rng(seed).choice(vocabulary, words)).capitalize() + "."


def retold(text, change):
    """The same trees, with `change` applied to each word and its part of speech."""
    labels, sentences = text.labels, map(text.sentence_range, range(len(text.sentence_starts)))
    return forest(
        [
            [
                (
                    change(labels[text.word[n]], labels[text.pos[n]]),
                    labels[text.pos[n]],
                    labels[text.relation[n]],
                    text.head[n] - tokens[0],
                )
                for n in tokens
            ]
            for tokens in sentences
        ]
    )


def chat_log(*turns):
    """A WhatsApp export, from pairs of sender and message, a minute apart."""
    return "".join(f"25/03/2024, {10 + n // 60}:{n % 60:02} - {who}: {said}\n" for n, (who, said) in enumerate(turns))


def chatter(name, writer, count, number=0):
    """One sentence to a message."""
    return [(name, invented_prose(writer, 1000 * number + n, sentences=1)) for n in range(count)]
