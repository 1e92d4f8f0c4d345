"""The command that imports a Character Card."""

from pathlib import Path
from typing import Annotated

import tomlkit
import typer

from heartstrings.cards.converting import convert, convert_book, id_for
from heartstrings.cards.reading import MAX_BYTES, Book, Card, read_card
from heartstrings.cli.terminal import write_output
from heartstrings.errors import HeartstringsError
from heartstrings.rules import load_rules
from heartstrings.rules.names import PLAYER

app = typer.Typer()


@app.command("import-card")
def import_card(
    file: Annotated[Path, typer.Argument(help="A Character Card as PNG or JSON, or a lorebook.")],
    into: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("characters"),
    id: Annotated[str, typer.Option(help="The character's id; else made from the name.")] = "",
    force: Annotated[bool, typer.Option(help="Replace the files of an earlier import.")] = False,
) -> None:
    """Make a Character Card into rules: a persona, a greeting, lore and a portrait."""
    with file.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    try:
        source = read_card(data)
        id = id or id_for(file.stem if isinstance(source, Book) else source.card.name)
        if id in ("", PLAYER) or id != id_for(id):
            raise HeartstringsError(f'"{id}" cannot be its id. Give one such as mira with --id.')
        imported = convert_book(source, id) if isinstance(source, Book) else convert(source, id)
    except HeartstringsError as error:
        raise HeartstringsError(f"{file}: {error}") from None
    rules, text = into / f"{id}.toml", tomlkit.dumps(imported.tables).encode()
    load_rules(rules.as_posix(), lambda _: text)
    written = {into / id / name: picture for name, picture in imported.portraits.items()}
    written[rules] = text
    if not force and (taken := next(filter(Path.exists, written), None)):
        raise HeartstringsError(
            f"{taken} is there already. Replace it with --force, or give an --id."
        )
    for path, contents in written.items():
        write_output(path, contents)
    if not isinstance(source, Book):
        _credit(source.card)
    print(*imported.notes, f'Add "{rules.as_posix()}" to `extends` in your rules.', sep="\n")


def _credit(card: Card) -> None:
    for title, said in ("By", card.creator), ("Its maker's notes", card.creator_notes):
        if said.strip():
            print(f"{title}: {''.join(c if c.isprintable() else ' ' for c in said[:1000])}")
