import json
from typing import NamedTuple

import pytest

from companion.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        with pytest.raises(SystemExit) as exit:
            main(list(words))
        return Run(exit.value.code or 0, *capsys.readouterr())

    return run
