import numpy as np
import pytest
from helpers import lines, term

from typed_metadata import InputError, ProjectError
from typed_metadata.learning.likeness import Likeness
from typed_metadata.records import Passage, Work

PLACES = [
    "river",
    "castle",
    "village",
    "valley",
    "bridge",
    "church",
    "forest",
    "harbour",
    "meadow",
    "tower",
    "inn",
    "mill",
]


def history(rode="Cavalry", hunted="Field sports"):
    for i, place in enumerate(PLACES):
        yield {
            "id": f"r{i}",
            "title": f"At the {place}",
            "description": f"A knight rides a horse past the {place}.",
            "subjects": rode,
        }
        yield {
            "id": f"h{i}",
            "title": f"Near the {place}",
            "description": f"Hunters and dogs cross the snow by the {place}.",
            "subjects": hunted,
        }


NEW = {
    "id": "new",
    "title": "The Ford",
    "creator": "Mary Cassatt",
    "description": "A knight rides a horse through the water.",
}


def test_learns_the_catalogs_own_terms_and_can_forget(project, sheet):
    project.import_files(sheet(*history(), NEW))
    project.propose()
    untrained = lines(project, include_proposed=True)
    assert project.learn() == (24, 2, 0, 0)
    project.propose()
    cavalry = term(project, "new", "Cavalry")
    assert cavalry.score > 0.6 and cavalry.reason.startswith("Given to similar works, such as “At the")
    assert "Field sports" not in {t.label for t in project.work("new").terms}
    assert term(project, "new", "Cassatt").score > 0.9
    project.forget()
    project.propose()
    assert lines(project, include_proposed=True) == untrained


def test_learns_senses_and_rejections_from_decisions(project, sheet):
    project.import_files(sheet(*history("", ""), NEW))
    project.propose()
    other_sense, before = term(project, "new", "Equus").rivals[0], term(project, "new", "knights").score
    for key in (f"r{i}" for i in range(len(PLACES))):
        project.review(key).choose_sense(term(project, key, "Equus").key, other_sense)
        project.review(key).reject(term(project, key, "knights").key)
    project.learn()
    project.propose()
    assert [t.uri for t in project.work("new").terms if "horse" in {s.words for s in t.evidence} and not t.reason] == [
        other_sense
    ]
    assert term(project, "new", "knights").score < before / 2


def test_learns_category_corrections(project, sheet):
    project.import_files(
        sheet(*({"id": place, "description": f"The back shows a {place} stamp."} for place in PLACES[:4]))
    )
    project.propose()
    assert project.work("valley").passages[0].sentences[0].categories[0] != "Significance"
    for key in PLACES[:3]:
        project.review(key).set_sentence_categories(project.work(key).passages[0].key, 0, ["Significance"])
    assert project.learn().sentences == 3
    project.propose()
    assert project.work("valley").passages[0].sentences[0].categories[0] == "Significance"


def test_evaluation_holds_works_out_and_saves_nothing(project, sheet):
    project.import_files(sheet(*history()))
    result = project.evaluate()
    assert (result.learned_from, result.held_out, result.untrained.recall, result.trained.recall) == (19, 5, 0, 1)
    assert not (project.folder / "learned.npz").exists()


def test_too_little_to_learn_from(demo):
    with pytest.raises(InputError, match="2 of the 10 works"):
        demo.learn()
    with pytest.raises(InputError, match="needs 20 works"):
        demo.evaluate()


def test_a_damaged_file_says_how_to_make_it_again(demo):
    (demo.folder / "learned.npz").write_text("damaged")
    with pytest.raises(ProjectError, match="limner learn"):
        demo.propose()


def test_left_out_weights_equal_those_of_a_fit_without_the_work():
    works = [Work("", passages=[Passage("paragraph", row["description"])]) for row in history()]
    likeness = Likeness.fit(works)
    others = np.arange(len(works)) != 3
    gram = np.linalg.inv(likeness.inverse)
    expected = np.linalg.solve(gram[others][:, others], gram[others, 3])
    assert likeness.left_out(slice(3, 4))[1][0][others] == pytest.approx(expected, abs=1e-3)


def test_review_by_one_term_teaches_nothing_until_the_works_are_done(project, sheet):
    project.import_files(sheet(*({"id": n, "title": f"A dog and a horse by a bridge, {n}"} for n in range(12))))
    project.propose()
    keys = project.keys()
    project.together.decide([(key, term(project, key, "Canis").key) for key in keys], accept=True)
    with pytest.raises(InputError, match=r"0 of the 10.*mark them done"):
        project.learn()
    for key in keys:
        project.review(key).mark_done()
    assert project.learn().works == 12
