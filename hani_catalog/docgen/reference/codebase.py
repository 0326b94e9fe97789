"""A package's source, parsed and never imported, and what running one of its classes can reach."""

import ast
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import griffe

from hani_catalog.docgen.reference.project import Project

GriffeMember = griffe.Object | griffe.Alias
FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef


class Codebase:
    """Loads each package when a name first leads into it."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._loader = griffe.GriffeLoader(search_paths=project.search_path, allow_inspection=False)
        self._trees: dict[Path, ast.Module] = {}
        self.packages: set[str] = set()

    def load(self, package: str) -> None:
        self.packages.add(package)
        for place in self._project.locate(package):
            self._loader.finder.append_search_path(place.parent)
        self._loader.load(package, try_relative_path=False)

    def find(self, path: str) -> griffe.Object | None:
        """The definition that a dotted path leads to, through any imports."""
        followed = set()
        while path not in followed:
            followed.add(path)
            package, *names = path.split(".")
            if package not in self.packages:
                with suppress(ImportError, griffe.LoadingError):
                    self.load(package)
            found: GriffeMember | None = self._loader.modules_collection.members.get(package)
            while names and isinstance(found, griffe.Object):
                found = self._member(found, names.pop(0))
            if not isinstance(found, griffe.Alias):
                return found
            path = ".".join([found.target_path, *names])
        return None

    def _member(self, owner: griffe.Object, name: str) -> GriffeMember | None:
        if name not in owner.members and isinstance(owner, griffe.Module):
            self._loader.expand_wildcards(owner, external=False)
        return owner.members.get(name)

    def resolve(self, node: ast.expr, module: griffe.Module) -> griffe.Object | None:
        """What a name such as `Tag.NMI` means in a module, if its own package defines that."""
        first, *rest = ast.unparse(node).split(".")
        member = module.members.get(first)
        if member is None or not all(name.isidentifier() for name in rest):
            return None
        path = member.target_path if isinstance(member, griffe.Alias) else member.path
        return self.find(".".join([path, *rest])) if path.split(".")[0] == module.package.name else None

    def lineage(self, subject: griffe.Class) -> tuple[list[griffe.Class], list[str]]:
        """The class and its ancestors in resolution order, and the bases that have no source to read.

        Raises:
            ValueError: If the bases have no such order, so that Python would refuse the class.
        """
        unread: list[str] = []
        visited: set[str] = set()
        pending = [subject]
        while pending:
            heir = pending.pop()
            if heir.path in visited:
                continue
            visited.add(heir.path)
            bases, missing = self._bases(heir)
            # Griffe loads no package by itself, so it is told where each base is defined.
            heir.bases = [base.path for base in bases]
            pending += bases
            unread += missing
        return [subject, *subject.mro()], unread

    def _bases(self, heir: griffe.Class) -> tuple[list[griffe.Class], list[str]]:
        """The direct bases that can be read, and the paths of those that cannot."""
        bases: list[griffe.Class] = []
        unread: list[str] = []
        for base in heir.bases:
            path = base if isinstance(base, str) else base.canonical_path
            found = self.find(path) if "." in path else None
            if isinstance(found, griffe.Class) and found is not heir:
                bases.append(found)
            elif path not in ("object", "typing.Generic", "typing.Protocol"):
                unread.append(path)
        return bases, unread

    def tree(self, module: griffe.Module) -> ast.Module:
        file = module.filepath
        if not isinstance(file, Path):  # A namespace package has no code of its own.
            return ast.Module([], [])
        if file not in self._trees:
            self._trees[file] = ast.parse(file.read_bytes())
        return self._trees[file]

    def definition(self, member: griffe.Object) -> FunctionNode | None:
        """The syntax of a function, method or property getter."""
        if not is_callable(member):
            return None
        # Indented, not dedented: a string inside may have lines that start at the margin.
        lines = member.lines
        wrapped = "if True:\n" + textwrap.indent("\n".join(lines), " ")
        return next((node for node in ast.walk(ast.parse(wrapped)) if isinstance(node, FunctionNode)), None)


def is_callable(member: GriffeMember) -> bool:
    return isinstance(member, griffe.Function) or (
        isinstance(member, griffe.Attribute) and bool({"property", "cached"} & member.labels)
    )


class Reach:
    """Follows `self.name`, `super().name` and the package's own names outward from the entry points.

    A name counts once it is read, called or not, since a method passed as a callback runs later.
    """

    def __init__(self, codebase: Codebase, lineage: Sequence[griffe.Class], entry_points: Iterable[str]):
        self._codebase = codebase
        self._lineage = lineage
        self._users: dict[str, list[griffe.Object]] = defaultdict(list)
        pending = [method for name in entry_points if (method := self.method(name))]
        visited = {method.path for method in pending}
        while pending:
            user = pending.pop()
            for used in self.uses(user):
                self._users[used if isinstance(used, str) else used.path].append(user)
                if not isinstance(used, str) and used.path not in visited:
                    visited.add(used.path)
                    pending.append(used)

    def users(self, name: str) -> list[str]:
        """The names of the reachable functions that use a dotted path, or an attribute `self.name`."""
        return sorted({user.name for user in self._users.get(name, ()) if user.path != name})

    def method(self, name: str, after: griffe.Class | None = None) -> griffe.Object | None:
        """The method that `self.name` means, or that `super().name` means inside the class `after`."""
        start = self._lineage.index(after) + 1 if after is not None else 0
        for owner in self._lineage[start:]:
            member = owner.members.get(name)
            if isinstance(member, griffe.Object) and is_callable(member):
                return member
        return None

    def uses(self, function: griffe.Object) -> Iterator[griffe.Object | str]:
        definition = self._codebase.definition(function)
        if definition is None:
            return
        owner = next((each for each in self._lineage if each is function.parent), None)
        parameters = [*definition.args.posonlyargs, *definition.args.args]
        receiver = parameters[0].arg if owner is not None and parameters else None
        for node in (node for statement in definition.body for node in ast.walk(statement)):
            match node:
                case ast.Attribute(ast.Name(holder), name, ast.Load()) | ast.Call(
                    ast.Name("getattr"), [ast.Name(holder), ast.Constant(str(name)), *_]
                ) if holder == receiver:
                    yield self.method(name) or f"self.{name}"
                case ast.Call(ast.Name(holder)) if holder == receiver:
                    yield self.method("__call__") or "self.__call__"
                case ast.Attribute(ast.Call(ast.Name("super")), name) if owner is not None:
                    yield self.method(name, after=owner) or f"self.{name}"
                case ast.Name(ctx=ast.Load()) | ast.Attribute(ast.Name(), ctx=ast.Load()):
                    if (found := self._codebase.resolve(node, function.module)) is not None:
                        yield found
