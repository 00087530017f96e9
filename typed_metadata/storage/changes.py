"""Which works have changed, in order, so that what is derived from them need not be made afresh."""

from .matches import Run


class Changes:
    def __init__(self, run: Run) -> None:
        self._run = run

    def last(self) -> int:
        return int(self._run("SELECT max(number) FROM changes", ()).fetchone()[0])

    def stamp(self, number: int) -> int | None:
        """Give a value that no other project, and no other history of this one, has for that change."""
        return next((stamp for (stamp,) in self._run("SELECT stamp FROM changes WHERE number = ?", (number,))), None)

    def since(self, number: int, limit: int) -> list[str] | None:
        """Give the keys of the works that changed after this change, or None if all did, or more than the limit."""
        query = """SELECT DISTINCT key FROM changes LEFT JOIN works ON works.number = work
                   WHERE changes.number > ? LIMIT ?"""
        keys = [key for (key,) in self._run(query, (number, limit + 1))]
        return None if None in keys or len(keys) > limit else keys
