"""Answering SPARQL queries. None may change the graph or ask another server."""

import re
import shutil
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pyoxigraph import QueryBoolean, QuerySolutions, QueryTriples, RdfFormat, Store

from ..errors import InputError, ProjectError
from .iris import PREFIXES
from .turtle import batches

if TYPE_CHECKING:
    import rdflib

Answer = QuerySolutions | QueryBoolean | QueryTriples

MAX_CHARACTERS = 200_000
MAX_NESTING, MAX_OPERATORS = 50, 2000  # Oxigraph recurses on both, and far more would overflow its stack
_TEXT = re.compile(
    r"""<[^<>"\s]*+>|#.*|"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
)
_OPERATOR = re.compile(r"\|\|?|&&|[+*/!<{]|(?<![^\W\d])-")
_SERVICE = re.compile("(?<=s)e(?=rvice)", re.I)
_UPDATE = re.compile(r"(?im)(?:^|>)[ \t]*(?:INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)\b")


class Example(NamedTuple):
    title: str
    query: str


def examples() -> list[Example]:
    """Give the worked examples. Each opens with a comment that names it."""
    files = sorted(Path(__file__).with_name("examples").glob("*.rq"))
    texts = (file.read_text(encoding="utf-8") for file in files)
    return [Example(text.partition("\n")[0].removeprefix("# "), text) for text in texts]


def check(query: str) -> None:
    """Refuse whatever is not a query of this graph alone."""
    if len(query) > MAX_CHARACTERS:
        raise InputError(f"The query has more than {MAX_CHARACTERS:,} characters, which is Limner's limit.")
    bare = _TEXT.sub(" ", query)
    steps = (1 if bracket in "({[" else -1 for bracket in re.findall(r"[][(){}]", bare))
    if max(accumulate(steps), default=0) > MAX_NESTING:
        raise InputError(f"The query has brackets more than {MAX_NESTING} deep, which is Limner's limit.")
    if len(_OPERATOR.findall(bare)) > MAX_OPERATORS:
        raise InputError(f"The query has more than {MAX_OPERATORS:,} operators and groups. List values with VALUES.")
    try:
        # Misspelt, "service" is as good as ever in a name or a text, and no longer a keyword.
        Store().query(_SERVICE.sub(lambda found: "q" if found[0] == "e" else "Q", query), prefixes=PREFIXES)
    except RuntimeError as error:
        raise InputError(f"The query cannot be answered: {error}") from error
    except (SyntaxError, UnicodeError) as error:
        cause = " ".join(str(error).split())[:160]
        if _UPDATE.search(query):
            cause = "the graph cannot be updated. Change terms in review."
        elif re.search(r"""(?i)(?<![\w?$:/"'#])service\b""", query):
            cause = f"SERVICE is refused, since Limner asks no other server ({cause})"
        raise InputError(f"The query is not a SPARQL SELECT, ASK, CONSTRUCT or DESCRIBE: {cause}") from error


def opened(snapshot: Path) -> Store:
    try:
        return Store.read_only(str(snapshot))
    except (OSError, RuntimeError) as error:
        shutil.rmtree(snapshot, ignore_errors=True)
        raise ProjectError("The graph on disk was damaged. No data is lost: ask again, and it is made anew.") from error


def ask(query: str, store: Store) -> Answer:
    """Answer a query that has passed `check`."""
    return store.query(query, prefixes=PREFIXES)


def rows(answer: Answer) -> Iterator[list[str]]:
    """Give an answer as a table of text, the header first."""
    if isinstance(answer, QueryBoolean):
        yield from (["answer"], [str(bool(answer)).lower()])
        return
    is_graph = isinstance(answer, QueryTriples)
    yield ["subject", "predicate", "object"] if is_graph else [variable.value for variable in answer.variables]  # type: ignore[union-attr]
    for row in answer:
        yield ["" if value is None else getattr(value, "value", str(value)) for value in row]


def as_rdflib(turtle: Iterable[str]) -> "rdflib.Graph":
    import rdflib
    from oxrdflib import OxigraphStore
    from rdflib.graph import DATASET_DEFAULT_GRAPH_ID

    store = Store()
    for batch in batches(turtle, 1 << 20):
        store.load(batch, RdfFormat.TURTLE)
    graph = rdflib.Graph(OxigraphStore(store=store), DATASET_DEFAULT_GRAPH_ID, bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    return graph
