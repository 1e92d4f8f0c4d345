import pytest

from tests.editor.game import Game


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)
