"""Who plays: NegMAS's agents by name, a user's classes, and language models."""

import ast
import inspect
import os
import pkgutil
import re
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path

from hani_catalog.results.saved_run import SavedAgent
from hani_catalog.support.cache import digest
from hani_catalog.support.names import match, quote, suggest

BUILT_IN = {
    "Boulware": "negmas.sao:BoulwareTBNegotiator",
    "Linear": "negmas.sao:LinearTBNegotiator",
    "Conceder": "negmas.sao:ConcederTBNegotiator",
    "TitForTat": "negmas.sao:NaiveTitForTatNegotiator",
    "MiCRO": "negmas.sao:MiCRONegotiator",
}
MODEL_PREFIX = "llm:"

_NAMED = re.compile(r"([^=:]+)=(.+)")
_BEFORE_ADDRESS = re.compile("@(?=https?://)", re.IGNORECASE)
"""Some models have an @ in their names."""
_BARE_ADDRESS = re.compile(r".@(localhost|[\w.-]+:[\d/]|[\w.-]+/v1|[\w-]+(\.[\w-]+)+/)", re.IGNORECASE)


class AgentError(ValueError):
    """The agents that were asked for cannot be used."""


@dataclass(frozen=True)
class Agent:
    """A kind of negotiator, and what results call it."""

    name: str
    source: str | type
    """A class, its import path, or `llm:MODEL`."""
    folder: str = ""
    """Where else to look for its module."""
    address: str = field(default="", repr=False)
    """A language model's server."""

    @property
    def is_built_in(self) -> bool:
        """Whether it is one of the five that have short names."""
        return self.source in BUILT_IN.values()

    @property
    def is_model(self) -> bool:
        return bool(self.address)

    @property
    def is_users_class(self) -> bool:
        return not (self.is_built_in or self.is_model)

    def load(self) -> type:
        """Its class. NegMAS is slow to import, so this waits until the class is needed."""
        if isinstance(self.source, type):
            return self.source
        if self.folder and self.folder not in sys.path:
            # Last, so that no file there can stand in for an installed package.
            sys.path.append(self.folder)
        found: type = pkgutil.resolve_name(self.source)
        return found

    def saved(self) -> SavedAgent:
        """What a saved run records of it. A server's address may be private, so it is left out."""
        if not self.is_users_class:
            return SavedAgent(self.name, str(self.source))
        kind = self.load()
        sources = []
        for base in kind.__mro__:
            if base.__module__.partition(".")[0] != "negmas":
                with suppress(OSError, TypeError, SyntaxError):  # It has no file.
                    sources += _code_of(base)
        return SavedAgent(self.name, f"{kind.__module__}.{kind.__qualname__}", digest(*sources)[:12])


def _code_of(kind: type) -> list[str]:
    """A class's source, and that of the functions, classes and constants in its file that it uses.

    The rest of the file is left out, so that a second agent can be added to it.
    """
    lines, _ = inspect.findsource(kind)
    unread = ast.parse("".join(lines)).body
    code = [inspect.getsource(kind)]
    used = {kind.__name__}
    while needed := [statement for statement in unread if not used.isdisjoint(_names_defined(statement))]:
        for statement in needed:
            unread.remove(statement)
            code += lines[statement.lineno - 1 : statement.end_lineno]
            used.update(node.id for node in ast.walk(statement) if isinstance(node, ast.Name))
    return code


def _names_defined(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if not isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
        return []
    return [node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def find_agents(wanted: Iterable[str | type], folder: Path | None = None) -> list[Agent]:
    """An agent for each short name, import path, class or `llm:MODEL@URL`. `NAME=` in front renames one.

    Modules are also looked for in `folder`.

    Raises:
        AgentError: One is unknown or no negotiator, two have one name, or there are none.
    """
    agents = [_found(each, folder) for each in wanted]
    if not agents:
        raise AgentError("Name at least one agent.")
    check_names(agents)
    return agents


def check_names(agents: Iterable[Agent]) -> None:
    """Raises `AgentError` if two have one name."""
    seen = set()
    for agent in agents:
        if agent.name in seen:
            advice = "Leave one out, or give it another name by putting NAME= in front of it."
            raise AgentError(f"Two of the agents are called {quote(agent.name)}. {advice}")
        seen.add(agent.name)


def _found(wanted: str | type, folder: Path | None) -> Agent:
    if isinstance(wanted, type):
        return Agent(_class_name(wanted), wanted)
    typed = wanted.strip()
    if (named := _NAMED.fullmatch(typed)) and named[1].strip():
        return replace(_found(named[2], folder), name=named[1].strip())
    if typed.lower().startswith(MODEL_PREFIX):
        return _model(typed[len(MODEL_PREFIX) :])
    if "." in typed or ":" in typed:
        return _imported(typed, folder)
    if name := match(typed, BUILT_IN):
        return Agent(name, BUILT_IN[name])
    advice = "Give a class of your own by its import path, such as 'my_agents.Haggler', or a model as llm:MODEL@URL."
    raise AgentError(f"There is no agent {quote(typed)}. {suggest(typed, BUILT_IN)} {advice}")


def _model(typed: str) -> Agent:
    model, *addresses = _BEFORE_ADDRESS.split(typed, maxsplit=1)
    address = addresses[0] if addresses else os.environ.get("OPENAI_BASE_URL", "").strip()
    example = "such as llm:llama3.2@http://localhost:11434/v1"
    if not model:
        raise AgentError(f"Name the model, {example}.")
    if not addresses and _BARE_ADDRESS.search(model):
        # Taken as part of the name, it would send the prompts to OPENAI_BASE_URL.
        raise AgentError(f"Begin a model's address with http:// or https://, {example}.")
    if not re.match(r"https?://[^/\s]", address, re.IGNORECASE):
        raise AgentError(f"Give the address of {quote(model)}, {example}, or set OPENAI_BASE_URL to it.")
    if find_spec("openai") is None:
        raise AgentError("Language models need `openai`. In hani-catalog's folder, run: pip install '.[llm]'")
    return Agent(model, MODEL_PREFIX + model, address=address)


def _imported(path: str, folder: Path | None) -> Agent:
    agent = Agent(path, path, str(folder or ""))
    try:
        with redirect_stdout(sys.stderr):  # Standard output is for the results.
            found = agent.load()
    except (Exception, SystemExit) as error:
        raise AgentError(f"The agent {quote(path)} cannot be imported: {type(error).__name__}: {error}") from None
    # A worker process has another `__main__`, so it must be sent the class itself.
    source = found if path.startswith("__main__") else path
    return replace(agent, name=_class_name(found), source=source)


def _class_name(found: object) -> str:
    from negmas.negotiators import Negotiator

    if not isinstance(found, type) or not issubclass(found, Negotiator):
        name = getattr(found, "__name__", found)
        raise AgentError(f"{quote(name)} is not a negotiator. Give a subclass of NegMAS's SAONegotiator.")
    return found.__name__
