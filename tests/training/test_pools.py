import json
import lzma

import pytest

from builders import Writer, filler
from stylotree.base.errors import StylotreeError
from stylotree.training import pool_files
from stylotree.training.pool_files import PoolFile, read_pool
from stylotree.training.pools import FOLDS, MIN_WRITERS, Pool
from stylotree.training.store import open_store


def pool(size, fold=0):
    return Pool("p", "p", [[Writer(0).write(20)] * 2] * size, fold)


@pytest.mark.parametrize("size", [MIN_WRITERS, 25, 63, 700])
@pytest.mark.parametrize("fold", [0, 3])
def test_each_writer_is_in_one_fold_which_is_not_their_genres(size, fold):
    own = pool(size, fold)
    assert sorted(writer for number in own.writer_folds for writer in own.writers_in(number)) == list(range(size))
    assert own.writers_in(fold) == []


def test_too_small_a_pool_is_explained():
    with pytest.raises(StylotreeError, match=f"Add more: it takes {MIN_WRITERS}"):
        pool(MIN_WRITERS - 1)


def test_writers_past_the_first_are_never_cleaned_parsed_or_drawn(tmp_path, monkeypatch):
    rows = [{"author": f"a{99 - w}", "text": f"Number{w} {filler(2 * w + n)}"} for w in range(60) for n in range(2)]
    (path := tmp_path / "pool.jsonl.xz").write_bytes(lzma.compress("\n".join(map(json.dumps, rows)).encode()))
    clean, seen = pool_files.cleaned, set()
    monkeypatch.setattr(pool_files, "cleaned", lambda content: seen.add(content.text.split()[0]) or clean(content))
    with open_store(None) as store:
        found = read_pool(path, PoolFile("p", "p", "", language="de", first=25, writers=None), store)
    assert {text.text.split()[0] for own in found.writers for text in own} == seen == {f"Number{w}" for w in range(25)}


def test_the_shipped_pools_fill_every_fold_and_leave_most_bloggers_unread():
    files = {about.name: about for about in pool_files.pool_files()}
    assert {about.fold for about in files.values()} == set(range(FOLDS))
    assert files["blogs"].writers <= files["blogs"].first <= 800
