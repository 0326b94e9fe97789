"""What the package imports, against what it declares."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.scenario_kit import ROOT

# Imported only to document a command that was itself built with it.
OPTIONAL = {"typer"}


def imported_packages():
    for path in (ROOT / "hani_catalog").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_every_imported_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    requirements = [*project["dependencies"], *extras["llm"], *extras["cluster"]]
    declared = {canonicalize_name(Requirement(each).name) for each in requirements}
    providers = packages_distributions()
    libraries = set(imported_packages()) - sys.stdlib_module_names - {"hani_catalog"} - OPTIONAL
    undeclared = [name for name in libraries if not declared & set(map(canonicalize_name, providers[name]))]
    assert "numpy" in libraries
    assert undeclared == []
