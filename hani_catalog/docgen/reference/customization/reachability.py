"""Which methods, attributes and module-level names running a class can reach."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import griffe

from hani_catalog.docgen.reference.customization.codebase import Codebase, is_callable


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
