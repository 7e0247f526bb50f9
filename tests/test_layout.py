"""The rules of docs/architecture.md that import-linter cannot state."""

import re
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import grimp

from generator.support.patterns import regex

SOURCE = Path(__file__).parents[1] / "generator"


def test_no_modules_import_one_another_in_a_circle():
    graph = grimp.build_graph("generator", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_no_folder_is_crowded():
    counts = Counter(path.parent for path in SOURCE.rglob("*.py") if path.name != "__init__.py")
    assert {folder.name: count for folder, count in counts.items() if count > 16} == {}


def test_a_possessive_group_ends_in_a_failing_branch():
    bare = re.compile(r"(?<!\\)(?<!\|\(\?!\))\)(?:[*+?]|\{+[0-9,]+\}+)\+(?!,-\./)")
    assert [path.name for path in SOURCE.rglob("*.py") if bare.search(path.read_text("utf-8"))] == []
    assert bare.search("(?:ab)*+")


def test_every_deferred_pattern_compiles():
    modules = [
        import_module(found.name)
        for found in walk_packages([str(SOURCE)], "generator.")
        if "__main__" not in found.name
    ]
    deferred = [
        value for module in modules for value in vars(module).values() if type(value) is type(regex(""))
    ]
    assert len(deferred) > 300
    assert all(pattern.groups >= 0 for pattern in deferred)
