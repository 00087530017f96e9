"""How much each earlier work should count towards a new one's terms, by the words they share.

This is kernel ridge regression. One matrix serves every concept, and it also gives exactly what would be predicted
for each earlier work had it been left out, so the later steps learn from honest predictions without a second fit.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self
from zlib import crc32

import numpy as np
from scipy import linalg, sparse

from .. import words
from ..analysis.network import Array
from ..records import Work

_BUCKETS = 1 << 20
_RIDGE = 0.3


def _counts(works: Sequence[Work]) -> sparse.csr_array:
    columns: list[int] = []
    counts: list[int] = []
    ends = [0]
    for work in works:
        stems = words.key(" ".join(passage.text for passage in work.passages)).split()
        fields = [
            f"{name}:{stem}"
            for name in ("title", "creator", "date", "medium", "culture")
            for stem in words.key(getattr(work, name)).split()
        ]
        own = Counter(
            crc32(gram.encode()) % _BUCKETS for gram in (*stems, *map(" ".join, pairwise(stems)), *fields, *fields)
        )
        columns += own.keys()
        counts += own.values()
        ends.append(len(columns))
    return sparse.csr_array(
        (1 + np.log(np.array(counts, np.float32)), np.array(columns, np.int32), ends), (len(works), _BUCKETS)
    )


def _vectors(counts: sparse.csr_array, rarity: Array) -> sparse.csr_array:
    weighted = sparse.csr_array((counts.data * rarity[counts.indices], counts.indices, counts.indptr), counts.shape)
    weighted.data /= np.repeat(np.sqrt(weighted.power(2).sum(axis=1)) + 1e-6, np.diff(weighted.indptr))
    return weighted


def _kernel(cosines: Array) -> Array:
    return cosines + np.float32(0.05)  # the constant lets every concept have a base rate


@dataclass
class Likeness:
    """`columns` has a column of weighted words for each earlier work."""

    rarity: Array
    columns: sparse.csr_array
    inverse: Array

    @classmethod
    def fit(cls, works: Sequence[Work]) -> Self:
        counts = _counts(works)
        seen = np.bincount(counts.indices, minlength=_BUCKETS)
        rarity = ((1 + np.log((1 + len(works)) / (1 + seen))) * (seen > 1)).astype(np.float32)
        vectors = _vectors(counts, rarity)
        vectors.eliminate_zeros()
        columns = vectors.T.tocsr()
        gram = _kernel((vectors @ columns).toarray()) + _RIDGE * np.eye(len(works), dtype=np.float32)
        return cls(rarity, columns, linalg.inv(gram))

    def of(self, works: Sequence[Work]) -> tuple[Array, Array]:
        """Give for each work its cosine with each earlier one, and the weight of each earlier one's terms."""
        cosines = (_vectors(_counts(works), self.rarity) @ self.columns).toarray()
        return cosines, _kernel(cosines) @ self.inverse

    def left_out(self, rows: slice) -> tuple[Array, Array]:
        """Give the same for some of the earlier works, as if each were new."""
        own = np.arange(len(self.inverse))[rows]
        cosines = (self.columns[:, rows].T @ self.columns).toarray()
        weights = -self.inverse[rows] / self.inverse[own, own][:, None]
        cosines[own - own[0], own] = weights[own - own[0], own] = 0
        return cosines, weights
