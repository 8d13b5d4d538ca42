import importlib
import shutil

import pytest


@pytest.fixture
def script(request, monkeypatch):
    """A function that imports a script from packaging/, as running that script would."""
    monkeypatch.syspath_prepend(request.config.rootpath / "packaging")
    return importlib.import_module


@pytest.fixture
def needs():
    """A function that skips the test unless the named programs are installed."""

    def check(*programs):
        for program in programs:
            if shutil.which(program) is None:
                pytest.skip(f"{program} is not installed")

    return check
