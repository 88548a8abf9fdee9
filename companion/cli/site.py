"""`companion site`: the score pads, the rules and the blank sheets, for any static host."""

from pathlib import Path

import click

from companion.cli.sheaf_options import deck_option
from companion.formats.limits import Refusal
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
    index, ours = folder / "index.html", f'<meta name="generator" content="{Published().maker}">'.encode()
    if not (index.is_file() and ours in index.read_bytes()) and (taken := next(filter(Path.exists, files), None)):
        raise Refusal(f"{taken} is not part of a site that this command wrote. Choose another folder.")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    click.echo(
        f"Wrote {len(files)} files to {printable(str(folder))}. Publish it on a web host; it does not run from disk."
    )
