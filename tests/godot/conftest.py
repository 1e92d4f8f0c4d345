import pytest

from tests.godot.harness import Project


@pytest.fixture
def project(tmp_path):
    return Project.create(tmp_path)


@pytest.fixture
def piped_project(tmp_path):
    """For tests of the child process itself, whichever transport the others use."""
    return Project.create(tmp_path, py4godot=False)
