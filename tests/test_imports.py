from graphlib import TopologicalSorter

import grimp


def test_no_circle_runs_through_a_package_itself():
    """`lint-imports` compares siblings only, and so misses a circle through an `__init__.py`."""
    graph = grimp.build_graph("s3tui", "ai", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "s3tui.ui.app" in TopologicalSorter(imports).static_order()
