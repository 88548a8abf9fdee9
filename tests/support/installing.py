"""Installing the package with no network."""

import sysconfig
import venv

OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed")


def borrowing_venv(folder):
    """A new environment that borrows this one's libraries. Returns its own site-packages."""
    venv.create(folder)
    packages = next(folder.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return packages
