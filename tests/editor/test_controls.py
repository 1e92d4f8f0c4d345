from tests.editor.driving import SUITES, editor_project, run_editor


def test_the_controls_preview_in_the_editor(tmp_path):
    project = editor_project(tmp_path, SUITES / "controls.gd", "[characters.mira]\n")
    assert run_editor(project).count("== test_") == 3
