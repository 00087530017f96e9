"""Reading the works' free tags, and what was decided on the terms that came from them."""

from .matches import Run


class StoredTags:
    def __init__(self, run: Run) -> None:
        self._run = run

    def of_works(self) -> list[tuple[str, str]]:
        """Give the key and the tags of each work that has some."""
        return self._run("SELECT key, tags FROM works WHERE tags != ''", ()).fetchall()

    def decided(self) -> list[tuple[str, str, str, int]]:
        """Count by tag, role and status the terms that were accepted, rejected or given another role.

        An undecided term that was made mere context is not listed.
        """
        query = """SELECT json_extract(span.value, '$[4]'), coalesce(l.role, 'context'), l.verdict, count(*)
                   FROM (SELECT DISTINCT work, subject FROM decisions
                         WHERE work IN (SELECT key FROM works WHERE tags != '')) d
                   CROSS JOIN terms t ON (t.work, t.key) = (d.work, d.subject) AND instr(t.evidence, '[null,"tags"')
                   CROSS JOIN works w ON w.key = t.work
                   LEFT JOIN listed l ON (l.work, l.key) = (w.number, t.key)
                   CROSS JOIN json_each(t.evidence) span
                   WHERE json_extract(span.value, '$[1]') = 'tags'
                   AND (l.verdict IN ('accepted', 'rejected') OR coalesce(l.role, 'context') != t.role)
                   GROUP BY 1, 2, 3"""
        return self._run(query, ()).fetchall()
