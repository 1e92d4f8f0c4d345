import sys

import pytest

from heartstrings.tooling.runtimes import build_runtime
from heartstrings.tooling.targets import host
from tests.ship.support import ROOT, SCRIPTS, blank_game, call


@pytest.fixture
def game(tmp_path):
    return blank_game(tmp_path / "game")


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from the source archive, as a release's is."""
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def pip_install(tmp_path_factory):
    """Installs into a new virtualenv outside the checkout, and gives the command there."""

    def install(source):
        venv = tmp_path_factory.mktemp("user é") / "venv"
        call(sys.executable, "-m", "venv", "--without-pip", venv)
        call(sys.executable, "-m", "pip", "--python", venv, "install", "--no-compile", source)
        return venv / SCRIPTS / "heartstrings"

    return install


@pytest.fixture(scope="session")
def heartstrings(wheel, pip_install):
    """The command, as installed from the wheel."""
    return pip_install(wheel)


@pytest.fixture(scope="session")
def runtime(tmp_path_factory):
    """This machine's runtime. Tests copy it before changing anything."""
    return build_runtime(tmp_path_factory.mktemp("runtime"), host())
