"""`companion site`: the score pads, the rules and the blank sheets, for any static host."""

from pathlib import Path

import click

from companion.cli.sheaf_options import deck_option
from companion.formats.limits import UserError
from companion.formats.text import printable
from companion.rules.sheaf.deck import Deck
from companion.web import static_site
from companion.web.site.published import Published


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@deck_option
def site(folder: Path, deck: Deck) -> None:
    """Write the score pad, the hand scorer, the final count, the rules and the blank sheets as static files."""
    files = {folder / name: content for name, content in static_site(deck)}
    existing = [path for path in files if path.exists()]
    if existing and not _is_our_site(folder):
        raise UserError(f"{existing[0]} is not part of a site that this command wrote. Choose another folder.")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    click.echo(
        f"Wrote {len(files)} files to {printable(str(folder))}. Publish it on a web host; it does not run from disk."
    )


def _is_our_site(folder: Path) -> bool:
    """Whether this command wrote the folder's index page, and so may overwrite its files."""
    index = folder / "index.html"
    generator = f'<meta name="generator" content="{Published().maker}">'
    return index.is_file() and generator.encode() in index.read_bytes()
