"""Rebuilds the rules' scorer from training/pairs. It needs no model.

Run it from the root of the checkout: python -m training.train_scorer
"""

from __future__ import annotations

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from training.labelled import Example, read_examples

from claimdesk.checks.conflicts.certainties import Signals
from claimdesk.checks.conflicts.comparison import Comparison
from claimdesk.checks.conflicts.lexicon import lexicon_of
from claimdesk.checks.conflicts.scorer import SCORER_FILE, Forest, Tree
from claimdesk.checks.conflicts.signals import signals_of
from claimdesk.checks.conflicts.statement import read
from claimdesk.checks.conflicts.verdict import CLASHES
from claimdesk.model import Relation

Forests = dict[str, list[Tree]]


class Row(NamedTuple):
    relation: Relation
    signals: Signals
    weight: float


class Question(NamedTuple):
    asked_of: Callable[[Row], object]
    is_yes: Callable[[Relation], bool]
    trees: int


QUESTIONS = {
    "clash": Question(lambda row: True, CLASHES.__contains__, 220),
    "duplicate": Question(lambda row: True, Relation.DUPLICATE.__eq__, 80),
    "not-comparable": Question(
        lambda row: row.signals["findings"], Relation.NOT_COMPARABLE.__eq__, 60
    ),
    "evolution": Question(lambda row: row.relation in CLASHES, Relation.EVOLUTION.__eq__, 50),
    "competing": Question(
        lambda row: row.relation in CLASHES - {Relation.EVOLUTION}, Relation.COMPETING.__eq__, 60
    ),
}
# These files are worded as plainly as agents write; most of the others are built to mislead.
_WEIGHTS = {"personal-12": 3, "project-07": 3, "outlines-01": 2}
# What common sense says of a clash, so that the trees cannot learn the reverse from a few pairs.
_FOR_A_CLASH = """shared_of_older shared_of_newer shared_of_both one_valued frame flipped_share
rivals opposites unequal_same_noun newer_changes newer_end newer_change newer_move newer_done
newer_now equal_ended denies_outright covered places one_only letters""".split()
_AGAINST_A_CLASH = """both_subject either_subject both_subject_names either_subject_names
both_condition either_condition other_setting one_setting one_person many_valued within_bound
both_modifier either_modifier one_passing one_past one_wish one_also one_except one_some
subjects_apart both_deny clash_denied both_spare other_construct both_relation""".split()
_DIRECTIONS = dict.fromkeys(_FOR_A_CLASH, 1) | dict.fromkeys(_AGAINST_A_CLASH, -1)


def rows_of(example: Example) -> list[Row]:
    """The pair, and the pair reversed if its order does not matter."""
    older, newer = (read(text, lexicon_of()) for text in (example.older, example.newer))
    weight = _WEIGHTS.get(example.file, 1)
    rows = [Row(example.relation, signals_of(Comparison(older, newer)), weight)]
    if example.relation is not Relation.EVOLUTION and not older.change and not newer.change:
        rows.append(Row(example.relation, signals_of(Comparison(newer, older)), weight))
    return rows


def strangers(examples: list[Example]) -> list[Row]:
    """Sentences of different pairs that share one word. A scan meets mostly these."""
    chooser = random.Random(0)
    holders = defaultdict(list)
    for number, example in enumerate(examples):
        for text in (example.older, example.newer):
            statement = read(text, lexicon_of())
            for term in statement.terms.keys() - lexicon_of().light:
                holders[term].append((number, statement))
    rows = []
    for term in sorted(holders):
        for _ in range(min(len(holders[term]) // 3, 12)):
            (first, older), (second, newer) = chooser.sample(holders[term], 2)
            signals = signals_of(Comparison(older, newer))
            # Those that share much may truly clash, and nobody labelled them.
            is_far = signals["shared_of_both"] < 0.4 and not signals["one_valued"]
            if abs(first - second) > 10 and (is_far or signals["subjects_apart"]):
                rows.append(Row(Relation.COEXISTENCE, signals, 0.3))
    return rows


def fit(rows: list[Row]) -> Forests:
    return {name: _forest(name, rows) for name in QUESTIONS}


def _forest(name: str, rows: list[Row]) -> list[Tree]:
    question = QUESTIONS[name]
    rows = [row for row in rows if question.asked_of(row)]
    names = list(rows[0].signals)
    inputs = np.array([[row.signals[signal] for signal in names] for row in rows], float)
    model = HistGradientBoostingClassifier(
        max_iter=question.trees,
        learning_rate=0.08,
        max_leaf_nodes=10,
        min_samples_leaf=12,
        l2_regularization=4,
        max_features=0.3,
        monotonic_cst=[_DIRECTIONS.get(signal, 0) * (name == "clash") for signal in names],
        early_stopping=False,
        random_state=0,
    ).fit(inputs, [question.is_yes(row.relation) for row in rows], [row.weight for row in rows])
    forest = [round(model._baseline_prediction.item(), 4)]
    forest += [_tree(predictor.nodes, 0, names) for (predictor,) in model._predictors]
    # scikit-learn keeps its trees private, so check that they were read rightly.
    ours = list(map(Forest(forest).chance, (row.signals for row in rows[:200])))
    np.testing.assert_allclose(ours, model.predict_proba(inputs[:200])[:, 1], atol=0.02)
    return forest


def _tree(nodes: Any, at: int, names: list[str]) -> Tree:
    node = nodes[at]
    if node["is_leaf"]:
        return round(float(node["value"]), 4)
    below, above = (_tree(nodes, node[side], names) for side in ("left", "right"))
    return [names[node["feature_idx"]], float(node["num_threshold"]), below, above]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=Path, default=Path(__file__).with_name("pairs"))
    parser.add_argument("--out", type=Path, default=SCORER_FILE)
    given = parser.parse_args()
    examples = read_examples(given.pairs)
    forests = fit([row for example in examples for row in rows_of(example)] + strangers(examples))
    text = json.dumps({"format": 1, "forests": forests}, separators=(",", ":"))
    given.out.write_text(text + "\n", encoding="utf-8")
    print(f"Wrote {given.out}.")


if __name__ == "__main__":
    main()
