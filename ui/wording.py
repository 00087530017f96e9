"""What the command line and the pages both say."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typed_metadata import Project
    from typed_metadata.backups import Backup
    from typed_metadata.importing.taking import Imported
    from typed_metadata.search.searching import Trial

_MANY_FILES = 12
_CONTROLS = {
    "--combine-rows": "Rows with one id are one work",
    "--file NAME": "Which file",
    "--update": "Known ids: update those works",
    "--separate": "Known ids: other works",
    '--column "HEADER=id"': "Holds: id",
    '--column "HEADER=title"': "Holds: title",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def lines_of(imported: "list[Imported]", *, for_terminal: bool) -> Iterator[str]:
    """Tell what became of each file. Of many files, only those that need a word are named."""
    if len(imported) > _MANY_FILES:
        totals = (sum(getattr(file, name) for file in imported) for name in ("new", "updated", "unchanged"))
        yield "{:,} files: {:,} new works, {:,} updated, {:,} unchanged.".format(len(imported), *totals)
    remedy = "Name their folder with --images." if for_terminal else "Upload them, and they are matched by name."
    for file in imported:
        remarks = [
            (file.matched, "work", "already in the catalog gained its text."),
            (file.adopted, "work", "that came from a book gained a record. Text and decisions stay."),
            (
                file.doubtful,
                "doubtful link",
                f"to cataloged works. Decide in review{', or: limner matches' * for_terminal}",
            ),
            (file.apart, "id", "already stood for other works. Both are kept."),
            (file.absent, "work", "no longer in the file will stay."),
            (file.missing_images, "picture", f"not found. {remedy}"),
            (file.outside_images, "picture", f"outside the file's folder not opened. {remedy}"),
        ]
        lines = [f"{counted(count, noun)} {rest}" for count, noun, rest in remarks if count] + file.notes
        if lines or len(imported) <= _MANY_FILES:
            rest = f"{file.updated:,} updated, {file.unchanged:,} unchanged."
            yield f"{file.path.name}: {counted(file.new, 'new work')}, {rest}"
        yield from (f"  {line}" for line in lines)


def verdict_on(trials: "list[Trial]") -> str:
    first, ten = (sum(0 < each.rank <= most for each in trials) / len(trials) for most in (1, 10))
    mean = sum(1 / each.rank for each in trials if each.rank) / len(trials)
    return f"Of {len(trials):,}: {first:.0%} found first, {ten:.0%} in the first ten. Mean reciprocal rank: {mean:.3f}."


def left_out(project: "Project") -> str:
    count = project.originals.count_left_out()
    return f"The sheet as last imported lacks {counted(count, 'reviewed work')}. Other formats have all." * bool(count)


def backed_up(backup: "Backup") -> str:
    left = f" Left out, because outside the project's folder: {counted(backup.left_out, 'picture')}."
    held = f"{counted(backup.works, 'work')} and {counted(backup.decisions, 'decision')}"
    return f"{backup.path.name} has {held}.{left * bool(backup.left_out)}"


def for_pages(error: Exception) -> str:
    """Name an uploaded file as the user knows it, and an option by what the page calls it."""
    message = re.sub(r"(?:[A-Z]:|(?<!\S))[\\/].*?[\\/]files[\\/]", "", str(error))
    message = re.sub(r"Or run limner vocab add (\w+) with [^.]*\.", r"Or add \1 “From a file…”.", message)
    for option, control in _CONTROLS.items():
        message = message.replace(option, f"“{control}”")
    return message
