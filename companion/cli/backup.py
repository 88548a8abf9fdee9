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
from companion.formats.limits import UserError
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
    intact, causes = backups.check(saved)
    damaged = {game["id"] for game in saved["games"]} - intact
    with naming(file):
        _check_replaceable(Path(file), saved)
        copy = _preserve_earlier_backup(Path(file), damaged) if damaged else None
        _write_atomically(Path(file), json.dumps(saved))
    for cause in causes:
        complain(f"Damaged, and saved as it is; restore will skip it. {cause}")
    if copy:
        complain(f"The earlier backup has a sound copy, and is kept as {copy}")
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


def _check_replaceable(path: Path, new: Json) -> None:
    """Refuse to overwrite a file that is not a backup, or to replace a backup of games with an empty one."""
    if not path.exists():
        return
    if not path.is_file() or _beginning(path) not in (b"", b'{"backup":'):
        raise UserError("It exists and is not a backup, so it was left alone. Choose another name.")
    if not new["games"] and _may_have_games(path.read_bytes()):
        raise UserError(
            "It holds games and the database has none, so it was left alone. "
            "Check COMPANION_DATA_DIR and DATABASE_URL, or choose another name."
        )


def _preserve_earlier_backup(path: Path, damaged: set[str]) -> Path | None:
    """Copy the earlier backup aside if it has an intact copy of a game that is now damaged. Return the copy's path."""
    try:
        old = path.read_text(encoding="utf-8")
        earlier = stored_json(old, "Backup").fields()
        report = backups.check({part: earlier[part].raw for part in ("games", "friends")})
    except (FileNotFoundError, UnicodeDecodeError, UserError):
        return None
    if not report.intact_games & damaged:
        return None
    copy = path.with_stem(f"{path.stem}-before-damage-{datetime.now():%Y%m%d-%H%M%S}")
    _write_atomically(copy, old)
    return copy


def _beginning(path: Path) -> bytes:
    with path.open("rb") as old:
        return old.read(10)


def _may_have_games(old: bytes) -> bool:
    try:
        return bool(old and json.loads(old).get("games"))
    except ValueError:
        return True


def _write_atomically(path: Path, text: str) -> None:
    """Write a file atomically, so that an earlier backup stays until the new one is on disk."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".backup-")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
