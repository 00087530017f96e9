"""Whether looking time finds wrong labels better than chance: gaze.py SHARED_DIR

The fixations are Mishra, Kanojia and Bhattacharyya's (AAAI 2016), of seven people who judged sentences' sentiment.
AUC is the chance that a wrong label had a longer look than a right one. The intervals draw both readers and sentences
afresh, since one reader's labels are alike, and so are one sentence's.
"""

import gzip
import json
import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

DRAWS = 2000


def beyond(values, *causes):
    """Give what is left of some values after a least-squares fit."""
    known = np.column_stack(causes).astype(float)
    return values - known @ np.linalg.lstsq(known, values)[0]


def main(shared: Path) -> None:
    with gzip.open(shared / "bench/agreement/sentiment-gaze.jsonl.gz", "rt", encoding="utf-8") as file:
        every = list(map(json.loads, file))
    rows = [row for row in every if row["fixations"]]
    wrong = np.array([row["label"] != row["gold"] for row in rows])
    reader, sentence = (
        np.unique([row[name] for row in rows], return_inverse=True)[1] for name in ("annotator", "item")
    )
    readers, sentences = reader.max() + 1, sentence.max() + 1
    time = np.log([row["fixation_ms"] for row in rows])
    length = np.log([len(row["text"].split()) for row in rows])
    who = np.eye(readers)[reader]
    own = beyond(time, who)
    signs = {
        "sentence length alone": length,
        "looking time": time,
        "  for that reader": own,
        "  for that reader and length": (fair := beyond(time, who, who * length[:, None], length**2)),
        "  for that reader and sentence": own - (np.bincount(sentence, own) / np.bincount(sentence))[sentence],
    }
    print(f"{len(rows):,} labels by {readers} readers of {sentences} sentences; {wrong.mean():.1%} are wrong.")
    print(f"Left out: {len(every) - len(rows)} with no fixations.")
    random = np.random.default_rng(0)

    def drawn(groups, count):
        return np.bincount(random.integers(count, size=count), minlength=count)[groups]

    weights = [drawn(reader, readers) * drawn(sentence, sentences) for _ in range(DRAWS)]
    for name, sign in signs.items():
        low, high = np.percentile([roc_auc_score(wrong, sign, sample_weight=each) for each in weights], [2.5, 97.5])
        longest = wrong[np.argsort(-sign, kind="stable")[: len(rows) // 10]].mean()
        auc = f"AUC {roc_auc_score(wrong, sign):.3f} ({low:.3f} to {high:.3f})"
        print(f"{name:<32}{auc}; {longest:.1%} of the longest tenth are wrong")
    each = sorted(roc_auc_score(wrong[reader == one], fair[reader == one]) for one in range(readers))
    print("Each reader's AUC, for that length:", ", ".join(f"{auc:.2f}" for auc in each))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
