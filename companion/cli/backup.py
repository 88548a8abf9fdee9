"""`companion backup` and `companion restore`"""

import json
import os
import tempfile
from datetime import datetime
from pathlib import Path

import click

from companion.cli.common import complain
from companion.cli.database import opened
from companion.formats.files import naming
from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.formats.text import printable
from companion.play import backup as backups
from companion.play.damage import stored_json
from companion.rules.words import counted


@click.command()
@click.argument("file")
def backup(file: str) -> None:
    """Save everything to one file. Safe while serving."""
    with opened(creating=False) as database:
        saved = backups.backup(database)
    sound, causes = backups.check(saved)
    damaged = {game["id"] for game in saved["games"]} - sound
    with naming(file):
        check_replaceable(Path(file), saved)
        kept = keep_if_sounder(Path(file), damaged) if damaged else None
        write_whole(Path(file), json.dumps(saved))
    for cause in causes:
        complain(f"Damaged, and saved as it is; restore will skip it. {cause}")
    if kept:
        complain(f"The earlier backup has a sound copy, and is kept as {kept}")
    click.echo(f"Saved {counted(len(saved['games']), 'game')}. The file holds secret links, so keep it private.")


@click.command()
@click.argument("file")
def restore(file: str) -> None:
    """Add what is missing from a backup, links intact."""
    with naming(file):
        data = Path(file).read_bytes()
    with opened() as database, naming(file):
        report = backups.restore(database, data)
    click.echo(
        f"Added {counted(report.added, 'game')}, extended {report.extended}, and found {report.unchanged} up to date."
    )
    for id in report.differing:
        click.echo(f"Skipped game {id}: the stored game differs from the backup's. Erase it to take the backup's.")
    for cause in report.damaged:
        click.echo(f"Skipped as damaged: {printable(cause)}")


def check_replaceable(path: Path, new: Json) -> None:
    """A slip of the keyboard must not overwrite the database, a game file, or the only copy of the games."""
    if not path.exists():
        return
    if not path.is_file() or _beginning(path) not in (b"", b'{"backup":'):
        raise Refusal("It exists and is not a backup, so it was left alone. Choose another name.")
    if not new["games"] and _may_have_games(path.read_bytes()):
        raise Refusal(
            "It holds games and the database has none, so it was left alone. "
            "Check COMPANION_DATA_DIR and DATABASE_URL, or choose another name."
        )


def keep_if_sounder(path: Path, damaged: set[str]) -> Path | None:
    """An earlier backup may hold the only sound copy of a game that has been damaged since. Gives where it now is."""
    try:
        old = path.read_text(encoding="utf-8")
        earlier = stored_json(old, "Backup").fields()
        sounder = backups.check({part: earlier[part].raw for part in ("games", "friends")}).sound_games & damaged
    except (FileNotFoundError, UnicodeDecodeError, Refusal):
        return None
    if not sounder:
        return None
    kept = path.with_stem(f"{path.stem}-before-damage-{datetime.now():%Y%m%d-%H%M%S}")
    write_whole(kept, old)
    return kept


def _beginning(path: Path) -> bytes:
    with path.open("rb") as old:
        return old.read(10)


def _may_have_games(old: bytes) -> bool:
    try:
        return bool(old and json.loads(old).get("games"))
    except ValueError:
        return True


def write_whole(path: Path, text: str) -> None:
    """An earlier backup stays until the new one is on disk."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".backup-")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
