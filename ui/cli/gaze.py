"""The command that lays an eye tracker's samples over the log of study mode."""

import json
import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..wording import counted
from .terminal import open_project, say

if TYPE_CHECKING:
    from typed_metadata.gaze import Report

_POSITIVE = click.FloatRange(0, min_open=True)
_HEADER = "reviewer at work decision label seconds_since_first_look first_look_in seconds_on_term words".split()


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.option("--reviewer", metavar="NAME", help="Whose samples these are, or whose log to list or erase.")
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each decision, with each look's times.")
@click.option("--columns", nargs=3, metavar="TIME X Y", help="The headers of these three.")
@click.option("--start", type=datetime.fromisoformat, metavar="MOMENT", help="When the first row was recorded.")
@click.option("--unit", type=click.Choice(["s", "ms", "us", "ns"]), help="The unit of the times.")
@click.option("--offset", type=click.FloatRange(-1e9, 1e9), metavar="SECONDS", help="Add this to each time.")
@click.option("--scale", nargs=2, type=float, metavar="X Y", help="Multiply positions by these, to get pixels.")
@click.option("--shift", nargs=2, type=float, metavar="X Y", help="Then add these pixels.")
@click.option("--dispersion", type=_POSITIVE, metavar="PIXELS", help="A fixation's width plus height.  [default: 16]")
@click.option("--duration", type=_POSITIVE, metavar="MS", help="The shortest fixation.  [default: 100]")
@click.option("--gap", type=_POSITIVE, metavar="MS", help="The longest gap within a fixation.  [default: 75]")
@click.option("--erase", is_flag=True, help="Erase the log. Decisions stay.")
@click.option("--yes", is_flag=True, help="Erase without asking.")
def gaze(file: Path | None, reviewer: str | None, as_json: bool, erase: bool, yes: bool, **options: Any) -> None:
    """Tell what a reviewer looked at before each decision.

    FILE has an eye tracker's samples (time, x and y), taken during `limner review --gaze`. Without it, the logged
    sittings are listed.
    """
    from typed_metadata.gaze import Thresholds, Tracker, moment

    def given(names: tuple[str, ...]) -> dict[str, Any]:
        return {name: options[name] for name in names if options[name] is not None}

    if file and erase:
        raise click.UsageError("Give either a FILE or --erase.")
    own = open_project().gaze
    if file:
        tracker, thresholds = Tracker(**given(Tracker._fields)), Thresholds(**given(Thresholds._fields))
        _show(own.report(file, reviewer, tracker, thresholds), as_json)
    elif not (sittings := own.sittings(reviewer)):
        say("Nothing is logged. Study mode is: limner review --gaze")
    elif erase:
        what = f"the log of {counted(len(sittings), 'sitting')}"
        if yes or click.confirm(f"Erase {what}?", abort=True, err=True):
            own.erase(reviewer)
            say(f"Erased {what}. Backups of the project still have theirs.")
    else:
        for sitting in sittings:
            click.echo(f"{moment(sitting.since)}  {moment(sitting.until)}  {sitting.reviewer}")


def _show(report: "Report", as_json: bool) -> None:
    from exporters.table import write_rows
    from typed_metadata.gaze import moment

    rows = [_HEADER]
    for each in report.decisions:
        made, first = each.decision, each.on_term[0].word.pane if each.on_term else None
        cells = [made.reviewer, moment(each.at), made.work, made.action, made.label]
        cells_on_term = [each.seconds_since_first_look, first, each.seconds_on_term]
        row = [*cells, *cells_on_term, " ".join(look.word.text for look in each.looks)]
        rows.append(["" if cell is None else str(cell) for cell in row])
        if as_json:
            looks = [
                {"at": moment(look.start), "ms": round(look.end - look.start), **look.word._asdict()}
                for look in each.looks
            ]
            click.echo(json.dumps(dict(zip(_HEADER, row, strict=True)) | {"looks": looks}, ensure_ascii=False))
    if not as_json:
        write_rows(rows, sys.stdout.buffer, "utf-8-sig")
    found, looked = counted(len(report.fixations), "fixation"), counted(len(report.looks), "look")
    say(f"{report.reviewer}: {found}, {looked} at words, {counted(len(report.decisions), 'decision')}.")
    if not report.fixations:
        say("A noisy tracker needs a larger --dispersion, and a slow one a larger --gap.")
    elif len(report.looks) < len(report.fixations) / 5:
        say("Few fixations fell on words. Check the clock (--offset) and the positions (--scale, --shift).")
