import json
from pathlib import Path

import pytest

from heartstrings.rules import load_rules
from tests.demo.project import demo_project

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    project = demo_project(tmp_path_factory.mktemp("demo"))
    project.write("demo_suite.gd", (HERE / "demo_suite.gd").read_bytes())
    barks = load_rules(project.path / "godot_demo/rules.toml").barks
    project.write("barks.json", json.dumps({id: bark.lines for id, bark in barks.items()}))
    for save in (HERE / "../core/saves/released").glob("*-demo.save"):
        project.write(save.name, save.read_bytes())
    return project


@pytest.fixture
def run_suite(demo):
    return lambda name: demo.run_script((HERE / name).read_text(encoding="utf-8"), timeout=300)
