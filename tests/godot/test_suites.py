"""Reports each test_ method of the GDScript files in suites/. A file takes one run of Godot."""

import re
from functools import cache
from pathlib import Path

import pytest

from tests.godot.harness import Project

SUITES = Path(__file__).with_name("suites")
TESTS = [
    (suite.stem, name)
    for suite in sorted(SUITES.glob("*.gd"))
    for name in re.findall(r"^func (test_\w+)", suite.read_text("utf-8"), re.MULTILINE)
]
# These kill or hang the child process, so they run on the pipe whatever the others use.
PIPE_ONLY = {"recovery"}


@pytest.fixture(scope="module")
def run_suite(tmp_path_factory):
    @cache
    def run(suite):
        options = {"py4godot": False} if suite in PIPE_ONLY else {}
        project = Project.create(tmp_path_factory.mktemp(suite), **options)
        source = (SUITES / f"{suite}.gd").read_text("utf-8")
        return project, project.output(project.script_arguments(source), timeout=600)

    return run


@pytest.mark.parametrize(("suite", "name"), TESTS)
def test_in_godot(run_suite, suite, name):
    project, output = run_suite(suite)
    project.judge(project.section(output, name), ["^ERROR: Heartstrings: "])
