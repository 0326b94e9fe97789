"""Finds a class's customization points, and works out whether using each has any effect."""

import ast
from collections.abc import Iterator
from fnmatch import fnmatchcase

import griffe

from hani_catalog.docgen.reference.codebase import Codebase, FunctionNode, Reach, is_callable
from hani_catalog.docgen.reference.project import Project
from hani_catalog.docgen.reference.targets import ClassTarget, Customizable, CustomizationPoint, Kind, TargetError

_SIGNATURE_WIDTH = 80
_VARIADIC = (griffe.ParameterKind.var_positional, griffe.ParameterKind.var_keyword)


def read_class(target: ClassTarget, project: Project) -> tuple[Customizable, set[str]]:
    """The class's points, and the packages that were read to judge them."""
    codebase = Codebase(project)
    try:
        codebase.load(target.package)
    except (ImportError, griffe.LoadingError) as error:
        raise TargetError(target.target, str(error)) from error
    subject = codebase.find(target.target)
    if not isinstance(subject, griffe.Class):
        raise TargetError(target.target, "there is no such class in any source that can be parsed")
    try:
        lineage, unread_bases = codebase.lineage(subject)
    except ValueError as error:
        raise TargetError(target.target, f"its bases have no resolution order: {error}") from error
    survey = _Survey(target, codebase, lineage)
    arguments = list(survey.arguments())
    methods = survey.methods(except_for={argument["name"] for argument in arguments})
    described: Customizable = {
        "release": project.release(target.package),
        "summary": _summary(subject),
        "points": [*methods, *arguments, *survey.handlers()],
        "unread_bases": sorted(set(unread_bases)),
    }
    return described, codebase.packages


class _Survey:
    def __init__(self, target: ClassTarget, codebase: Codebase, lineage: list[griffe.Class]) -> None:
        self._target = target
        self._codebase = codebase
        self._lineage = lineage
        self._own_methods: dict[str, None] = {}
        self._entry_points = dict.fromkeys(target.entry_points, "The class's users call it.")
        for owner in lineage:
            for name in (name for name, member in owner.members.items() if is_callable(member)):
                if owner.package is lineage[0].package:
                    self._own_methods[name] = None
                else:
                    reason = f"It is part of the interface of `{owner.name}`, from `{owner.package.name}`."
                    self._entry_points.setdefault(name, reason)
        for name in self._own_methods:
            if name.startswith("__") and name.endswith("__"):
                self._entry_points.setdefault(name, "Python calls it.")
        self._reach = Reach(codebase, lineage, self._entry_points)
        for name in target.entry_points:
            if self._reach.method(name) is None:
                raise TargetError(target.target, f"its entry point '{name}' is not one of its methods")

    def methods(self, except_for: set[str]) -> Iterator[CustomizationPoint]:
        for name in dict.fromkeys([*self._own_methods, *self._target.advertised]):
            if name == "__init__" or name in except_for:
                continue
            method = self._reach.method(name)
            if method is None:
                point = _point(name, "method", None)
                point["effect"] = "absent"
                point["evidence"] = "Neither the class nor its bases define it."
                yield point
            else:
                evidence = self._entry_points.get(name) or _sentence("Called by", self._reach.users(method.path))
                yield self._function_point(name, "method", method, evidence)

    def arguments(self) -> Iterator[CustomizationPoint]:
        accepted = self._constructor_parameters()
        patterns = self._target.arguments
        for pattern in patterns:
            if not any(fnmatchcase(name, pattern) for name in accepted):
                raise TargetError(self._target.target, f"no constructor argument matches '{pattern}'")
        for name, constructor in accepted.items():
            if any(fnmatchcase(name, pattern) for pattern in patterns):
                yield self._argument(constructor.parameters[name], constructor)

    def _constructor_parameters(self) -> dict[str, griffe.Function]:
        """Each parameter with the constructor that declares it, which `**kwargs` may put in a base."""
        accepted: dict[str, griffe.Function] = {}
        for owner in self._lineage:
            if isinstance(constructor := owner.members.get("__init__"), griffe.Function):
                _, *parameters = constructor.parameters
                for parameter in parameters:
                    if parameter.kind not in _VARIADIC:
                        accepted.setdefault(parameter.name, constructor)
                if not any(parameter.kind in _VARIADIC for parameter in parameters):
                    break
        return accepted

    def _argument(self, parameter: griffe.Parameter, constructor: griffe.Object) -> CustomizationPoint:
        definition = self._codebase.definition(constructor)
        statements = [each for each in definition.body if parameter.name in _names(each)] if definition else []
        readers: set[str] = set()
        for statement in statements:
            stored = _attributes_set_by(statement)
            readers.update(user for name in stored for user in self._reach.users(f"self.{name}"))
            if not stored:
                readers.add(constructor.name)
        constants = []
        for name in dict.fromkeys(name for statement in statements for name in _names(statement)):
            found = self._codebase.resolve(ast.Name(name), constructor.module)
            if isinstance(found, griffe.Attribute):
                constants.append(found.source)
        point = _point(parameter.name, "argument", _sentence("Read by", sorted(readers)))
        point["signature"] = _parameter_text(parameter)
        point["description"] = _parameter_description(parameter.name, [constructor, *self._lineage])
        point["source"] = "\n\n".join([*map(ast.unparse, statements), *constants])
        return point

    def handlers(self) -> Iterator[CustomizationPoint]:
        """Each registering function, then the handlers that its own module registers with it."""
        for path in self._target.registries:
            register = self._codebase.find(path)
            if not isinstance(register, griffe.Function):
                raise TargetError(self._target.target, f"its registry '{path}' is not a function")
            stores = [each for each in self._reach.uses(register) if isinstance(each, griffe.Attribute)]
            readers = {user for store in stores for user in self._reach.users(store.path)} - {register.name}
            evidence = _sentence("Handlers are looked up by", sorted(readers))
            yield self._function_point(register.name, "handler", register, evidence)
            for name, handler in self._registrations(register):
                yield self._function_point(name, "handler", handler, evidence)

    def _registrations(self, register: griffe.Function) -> Iterator[tuple[str, griffe.Object]]:
        """Finds both `register(key, handler)` and the decorator `@register(key)`."""
        for node in ast.walk(self._codebase.tree(register.module)):
            match node:
                case ast.Call(ast.Name(register.name), [key, function]):
                    pass
                case ast.FunctionDef(name, decorator_list=[ast.Call(ast.Name(register.name), [key]), *_]):
                    function = ast.Name(name)
                case _:
                    continue
            handler = self._codebase.resolve(function, register.module)
            if isinstance(handler, griffe.Function):
                constant = self._codebase.resolve(key, register.module)
                spelled = str(constant.value) if isinstance(constant, griffe.Attribute) else ast.unparse(key)
                yield spelled.strip("'\""), handler

    def _function_point(
        self, name: str, kind: Kind, function: griffe.Object, evidence: str | None
    ) -> CustomizationPoint:
        point = _point(name, kind, evidence)
        point["description"] = _summary(function)
        if definition := self._codebase.definition(function):
            point["signature"] = _signature(definition)
        point["path"] = function.path
        point["source"] = function.source
        return point


def _point(name: str, kind: Kind, evidence: str | None) -> CustomizationPoint:
    return {
        "name": name,
        "kind": kind,
        "effect": "live" if evidence else "never called",
        "evidence": evidence or "Nothing that the class runs uses it, so changing it has no effect.",
        "signature": "",
        "description": "",
        "path": None,
        "source": "",
    }


def _sentence(opening: str, names: list[str]) -> str | None:
    return f"{opening} {', '.join(f'`{name}`' for name in names)}." if names else None


def _names(statement: ast.stmt) -> list[str]:
    return [node.id for node in ast.walk(statement) if isinstance(node, ast.Name)]


def _attributes_set_by(statement: ast.stmt) -> list[str]:
    attributes = (node for node in ast.walk(statement) if isinstance(node, ast.Attribute))
    return [node.attr for node in attributes if isinstance(node.ctx, ast.Store)]


def _summary(documented: griffe.Object) -> str:
    """The first paragraph of a docstring, whose line breaks may mark a list."""
    return documented.docstring.value.partition("\n\n")[0] if documented.docstring else ""


def _signature(definition: FunctionNode) -> str:
    keyword = "async def" if isinstance(definition, ast.AsyncFunctionDef) else "def"
    opening, parameters = f"{keyword} {definition.name}(", ast.unparse(definition.args)
    closing = f") -> {ast.unparse(definition.returns)}" if definition.returns else ")"
    if len(opening + parameters + closing) <= _SIGNATURE_WIDTH:
        return opening + parameters + closing
    return f"{opening}\n    {parameters}\n{closing}"


def _parameter_text(parameter: griffe.Parameter) -> str:
    annotation = f": {parameter.annotation}" if parameter.annotation else ""
    return parameter.name + annotation + (f" = {parameter.default}" if parameter.default else "")


def _parameter_description(name: str, documented: list[griffe.Object]) -> str:
    docstrings = (each.docstring for each in documented if each.docstring)
    for docstring in docstrings:
        for parse in (griffe.parse_google, griffe.parse_numpy, griffe.parse_sphinx):
            for section in parse(docstring, warnings=False):
                if isinstance(section, griffe.DocstringSectionParameters):
                    for parameter in section.value:
                        if parameter.name == name:
                            return parameter.description
    return ""
