"""Writes a template, and brings a translation up to date with one."""

import polib

from heartstrings.rules.phrases import NAME_CONTEXTS, PRONOUNS, Message
from heartstrings.translations.files import Catalogue, forms_of

_THEIR = "{their}"


def template_file(template: dict[Message, str]) -> str:
    """The text of a `.pot` file."""
    file = polib.POFile(wrapwidth=0)
    file.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    file.extend(_blank(message, comment, 2) for message, comment in template.items())
    return str(file)


def updated_file(catalogue: Catalogue, template: dict[Message, str]) -> polib.POFile:
    """The template's entries, filled in as far as they can be, and then all its other entries."""
    old = {(each.msgctxt or "", each.msgid): each for each in catalogue.file if not each.obsolete}
    obsolete = {(each.msgctxt or "", each.msgid): each for each in catalogue.file if each.obsolete}
    wanted = {(message.context, message.text) for message in template}
    strays = {key[1]: each for key, each in old.items() if key[0] and key not in wanted}
    file = polib.POFile(wrapwidth=0)
    file.metadata, file.header = catalogue.file.metadata, catalogue.file.header
    file.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    for message, comment in template.items():
        entry = _blank(message, comment, catalogue.forms or 2)
        # gettext's tools refuse a file that has an entry both as current and as obsolete.
        revived = obsolete.pop((message.context, message.text), None)
        if own := old.pop((message.context, message.text), revived):
            entry.flags, entry.tcomment = own.flags, own.tcomment
            _fill(entry, forms_of(own))
        elif texts := _with_no_context(catalogue, message):
            _fill(entry, texts)
        elif (moved := strays.get(message.text)) and moved.translated():
            _fill(entry, forms_of(moved))
            entry.flags = ["fuzzy"]
        file.append(entry)
    file.extend([*old.values(), *obsolete.values()])
    return file


def _blank(message: Message, comment: str, forms: int) -> polib.POEntry:
    entry = polib.POEntry(msgid=message.text, msgctxt=message.context or None, comment=comment)
    if message.number:
        entry.msgid_plural, entry.msgstr_plural = message.plural, dict.fromkeys(range(forms), "")
    return entry


def _fill(entry: polib.POEntry, texts: list[str]) -> None:
    """Puts translated texts into an entry. A single text fills every plural form."""
    if not entry.msgid_plural:
        entry.msgstr = texts[-1]
    elif len(texts) == 1:
        entry.msgstr_plural = dict.fromkeys(entry.msgstr_plural, texts[0])
    else:
        entry.msgstr_plural = dict(enumerate(texts))


def _with_no_context(catalogue: Catalogue, message: Message) -> list[str]:
    """The translation from entries with no context.

    Separate entries for "her", "his" and so on are merged into one that selects by pronouns.
    """
    if message.context in NAME_CONTEXTS.values():
        return []
    if entry := catalogue.find("", message.text):
        return forms_of(entry)
    found = {
        pronouns: entry.msgstr
        for pronouns, word in PRONOUNS["their"].items()
        if (entry := catalogue.find("", message.text.replace(_THEIR, word)))
    }
    usual = found.get("they") or next(iter(found.values()), "")
    cases = "".join(f"{key} {{{text}}} " for key, text in found.items() if text != usual)
    return [f"{{pronouns, select, {cases}other {{{usual}}}}}" if cases else usual] * bool(usual)
