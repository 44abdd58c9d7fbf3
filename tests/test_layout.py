"""The source stays small enough, part by part, to be read."""

from collections import Counter
from pathlib import Path

import grimp

import paravent


def test_no_circle_of_imports_has_more_than_six_files():
    """Imports that only name a type count too."""
    imports = grimp.build_graph("paravent", exclude_type_checking_imports=False, cache_dir=None)
    reached = {module: imports.find_upstream_modules(module) | {module} for module in imports.modules}
    circles = {frozenset(other for other in reached[module] if module in reached[other]) for module in reached}
    assert [sorted(circle) for circle in circles if len(circle) > 6] == []


def test_no_folder_has_more_than_twenty_python_files():
    sizes = Counter(file.parent for file in Path(paravent.__file__).parent.rglob("*.py"))
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}
