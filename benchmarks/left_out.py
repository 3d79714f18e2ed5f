"""The folds' engines with a decision rule, for the benchmarks of grouping, changes of hand and classes."""

from functools import cached_property

from benchmarks.genres import open_folds
from stylotree.base.locations import shipped_engine
from stylotree.likelihood.weights import load_engine
from stylotree.training.pools import FOLDS
from stylotree.training.rules_fit import apart_from
from stylotree.training.store import Store


def add_fold_options(parser):
    parser.add_argument("--fold", type=int, choices=range(FOLDS), help="test only this one")
    parser.add_argument(
        "--shipped-rule",
        action="store_true",
        help="quick, since no rule is fitted for each fold; but the shipped rule has met the writers who are tested",
    )


class LeftOut:
    def __init__(self, corpora, options, tried, fit, shipped):
        """`tried` and `fit` are a question's, from `rules_fit`. `shipped` picks its rule from the shipped ones."""
        self._corpora, self._tried, self._fit = corpora, tried, fit
        self._shipped = shipped(load_engine(shipped_engine()).shipped_rules) if options.shipped_rule else None
        self.chosen, self._rules = range(FOLDS) if options.fold is None else [options.fold], {}

    @cached_property
    def folds(self):
        return open_folds(Store(self._corpora.cache), self._corpora.folder)

    def rule(self, fold):
        """Fitted without that fold's genres and writers."""
        if fold not in self._rules:
            self._rules[fold] = self._shipped or self._fit(apart_from(fold, self._trials))
        return self._rules[fold]

    @cached_property
    def _trials(self):
        return list(self._tried(self.folds))
