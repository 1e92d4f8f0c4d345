"""Starts the slow tests first, so that those run side by side end at about the same time."""

SLOWEST_FIRST = (
    "tests/godot/test_suites.py",
    "tests/ship/",
    "tests/web/",
    "tests/godot/",
    "tests/demo/",
    "tests/editor/",
    "",
)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [*map(item.nodeid.startswith, SLOWEST_FIRST)].index(True))
