"""The command that translates approved captions, and the lines that `evaluate` prints about them."""

import json
from typing import TYPE_CHECKING, Any

import click

from ..wording import counted
from .terminal import open_project, progress, say

if TYPE_CHECKING:
    from typed_metadata import Project
    from typed_metadata.translation import Translation

_STATUSES = {"approved": "approved", "machine": "machine translation, not approved"}


@click.command()
@click.argument("works", nargs=-1, metavar="[WORK_ID]...")
@click.option("--into", metavar="TAG", help="Switch translation on, into this language, such as de.")
@click.option("--model", metavar="NAME_OR_FOLDER", help="Switch it on with this Marian or T5 model.")
@click.option("--prefix", metavar="TEXT", help="What the model wants before each sentence, if it does not say.")
@click.option("--off", is_flag=True, help="Switch translation off. Approved translations stay.")
@click.option("--again", is_flag=True, help="Replace the machine translations that are not approved.")
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON a work.")
def translate(
    works: tuple[str, ...],
    into: str | None,
    model: str | None,
    prefix: str | None,
    off: bool,
    again: bool,
    as_json: bool,
) -> None:
    """Translate the approved English captions by machine, for post-editing in review. Needs the translation extra."""
    from typed_metadata import InputError

    translations = (project := open_project()).translations
    if off:
        translations.switch_off()
        return say("Translation is off. Approved translations are still exported.")
    if unknown := [key for key in works if key not in project]:
        raise InputError(f'This project has no work "{unknown[0]}". Give its id, as the review page shows it.')
    if (into, model, prefix) != (None, None, None):
        _switch_on(project, into, model, prefix)
    with progress() as report:
        count = translations.translate(works or None, again=again, progress=report)
    found = list(filter(None, map(translations.of, works)) if works else translations)
    for line in (_line(project, each) for each in found):
        if as_json:
            click.echo(json.dumps(line, ensure_ascii=False))
            continue
        lost = "; ".join(dict.fromkeys(loss["words"] for loss in line["lost"]))
        click.echo(f"{line['id']} ({_STATUSES[line['status']]})\n{line['caption']}\nAlt text: {line['alt_text']}")
        click.echo(f"Check: {lost}\n" * bool(lost))
    if not found:
        return say("No English caption is approved yet. Approve some under Captions in: limner review")
    waiting = sum(not each.approved for each in found)
    say(f"Translated {counted(count, 'caption')}; {waiting:,} to approve under Translation in: limner review")


def _switch_on(project: "Project", into: str | None, model: str | None, prefix: str | None) -> None:
    """Keep what the options leave unsaid, and change nothing unless the model loads."""
    from typed_metadata.translation import choose, machine

    old = project.translations.choice
    language = into or (old.language if old else "de")
    if old and old.language == language and model is None:
        model, prefix = old.model, old.prefix if prefix is None else prefix
    chosen = choose(language, model or "", prefix or "")
    with progress() as report:
        machine.loaded(chosen, report)
    project.translations.switch_on(*chosen)
    say(f'Translation into "{chosen.language}" is on, with {chosen.model}.')


def _line(project: "Project", translation: "Translation") -> dict[str, Any]:
    text, alt_text, _ = translation.latest or ("", "", "")
    of_text, of_alt_text = project.translations.losses(translation.work, text, alt_text)
    return {
        "id": project.work(translation.work).id,
        "caption": text,
        "alt_text": alt_text,
        "status": translation.status,
        "language": translation.language,
        "raw": translation.raw and translation.raw._asdict(),
        "lost": [{"kind": loss.kind, "words": loss.words} for loss in of_text + of_alt_text],
    }


def print_comparison(project: "Project", translate_drafts: bool) -> None:
    if not (project.translations.choice or translate_drafts):
        return
    with progress() as report:
        result = project.translations.evaluate(translate_drafts=translate_drafts, progress=report)
    if result.measures:
        drafts = "Machine translations of English drafts" if translate_drafts else "Drafts in the second language"
        say(f"{drafts} against {counted(result.scored, 'translation')}, {result.unedited:,} approved unedited:")
        click.echo(f"{'':<32}{'raw':>8}{'edited':>8}{'Pearson':>10}{'Spearman':>10}")
        for name, (raw, edited, *correlations) in result.measures.items():
            both = "".join(f"{'undefined' if each is None else f'{each:.3f}':>10}" for each in correlations)
            click.echo(f"{f'{name} recall':<32}{raw.recall:>8.3f}{edited.recall:>8.3f}{both}")
        say("Near 1, the works score alike against both. A correlation needs three or more works whose scores differ.")
    if result.without_draft:
        works = counted(result.without_draft, "work")
        say(f"No text in the second language to draft from, in {works}. Attach some, or add --translate-drafts.")
    elif not result.measures:
        say("No machine translation has been approved yet, so no draft is scored against one.")
