"""The other tests mean something only if these kinds of failure are noticed."""

import pytest


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("var nothing: Variant = null\nnothing.explode()", "SCRIPT ERROR"),
        ("this does not parse", "Parse Error"),
        ("same(1, 1.0)", "got 1, expected 1.0"),
        ('Heartstrings.state("nobody")', "unexpected mistakes"),
    ],
)
def test_a_bad_run_fails(project, script, complaint):
    with pytest.raises(AssertionError, match=complaint):
        project.run_script(script)


def test_a_run_that_hangs_fails(project):
    with pytest.raises(AssertionError, match="still running"):
        project.run_script("await tree_exited", timeout=1)


def test_a_run_that_ends_early_fails(project):
    with pytest.raises(AssertionError, match='no "passed" line'):
        project.judge("== test_script\n")
