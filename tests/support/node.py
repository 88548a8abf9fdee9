"""Runs the browser's modules that need no page, in Node."""

import json
import shutil
import subprocess

import pytest

from tests.support.server import ROOT


def node(*arguments, given=None):
    if not shutil.which("node"):
        pytest.skip("Script tests did not run: install nodejs")
    done = subprocess.run(["node", *arguments], cwd=ROOT, input=json.dumps(given), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def answer(script, given):
    """What a module in tests/scripts prints as JSON, given JSON."""
    return json.loads(node(f"tests/scripts/{script}.mjs", given=given))
