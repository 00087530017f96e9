import gzip
import json

import pytest

from typed_metadata import InputError
from typed_metadata.review import agreement
from typed_metadata.storage.labels import Label


def figures(rows):
    """Measure rows of item, reviewer and label, which may be a list."""
    sets = (
        (item, name, value if isinstance(value, list) else [value]) for item, name, value in rows if value is not None
    )
    return agreement.figures(Label(item, str(name), "study", frozenset(labels), None) for item, name, labels in sets)


def of_table(items):
    return figures((item, name, value) for item, row in enumerate(items) for name, value in enumerate(row))


def test_the_statistics_agree_with_published_and_computed_values(shared):
    def read(name, opener=open):
        with opener(shared / "bench/agreement" / name, "rt", encoding="utf-8") as file:
            return list(map(json.loads, file))

    examples, checked = {row["id"]: row for row in read("worked-examples.jsonl")}, 0
    for example in examples.values():
        for name, own in (("alpha_nominal", "alpha"), ("cohen_kappa", "kappa"), ("observed", "f")):
            if name in example["expected"]:
                assert getattr(of_table(example["items"]), own) == pytest.approx(example["expected"][name], abs=0.001)
                checked += 1
    computed = {row["data"].split()[0]: row["values"] for row in read("computed-values.jsonl")}
    video = figures(
        (row["item"], row["annotator"], row["labels"]) for row in read("video-person-types-times.jsonl.gz", gzip.open)
    )
    assert checked > 10 and video.alpha == pytest.approx(computed["video-person-types-times"]["alpha_masi"], abs=1e-5)
    assert of_table(examples["dkpro-sets"]["items"]).alpha == pytest.approx(
        computed["dkpro-sets"]["alpha_masi"], abs=1e-5
    )
    assert of_table(examples["fleiss1971"]["items"]).kappa == pytest.approx(
        computed["fleiss1971"]["multi_kappa"], abs=1e-5
    )


def test_what_is_not_defined_is_none():
    assert of_table([["a", "a"], ["a", "a"]]) == (2, None, None, 1) and of_table([["a", None]]) == (0, None, None, None)
    assert of_table([[["a", "b"], ["a"]]]).f == pytest.approx(2 / 3)


def test_the_one_who_needs_training_stands_out(demo, limner):
    assert "two reviewers" in limner("--project", demo.folder, "agreement").stderr
    study, before = demo.study, [work.terms for work in demo.works(include_proposed=True)]
    assert study.add_works(3) == len(study.items()) and {bool(item.term) for item in study.items()} == {True, False}
    for n, item in enumerate(study.items()):
        choices = ["accepted", "rejected"] if item.term else ["ImgContent", "Biographic"]
        for name, choice in (("One", n), ("Two", n), ("New", n // 2)):
            study.label(item.number, name, [choices[choice % 2]])
    rows = map(json.loads, limner("--project", demo.folder, "agreement", "--json").stdout.splitlines())
    alpha = {(row["by"], row["name"]): row["alpha"] for row in rows if row["of"] == "sentences"}
    assert alpha["without", "New"] == alpha["pair", "One and Two"] == 1 and alpha["overall", ""] < 0.6
    assert {by for by, _ in alpha} == {"overall", "without", "pair", "category", "work"}
    subset = limner("--project", demo.folder, "agreement", "--reviewer", "One", "--reviewer", "Two").stdout
    assert subset.splitlines()[1].split()[-3:] == ["1.000"] * 3
    assert len(study.waiting("Newer", "practice")) == len(study.settled()) == len(study.items()) and not study.waiting(
        "One"
    )
    assert [work.terms for work in demo.works(include_proposed=True)] == before
    with pytest.raises(InputError, match="one or two"):
        study.label(1, "One", ["ImgContent", "Interpret", "Biographic"])
