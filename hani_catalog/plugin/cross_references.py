"""What converting a page tells mkdocstrings and autorefs, so that they can be told again without converting it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page


@dataclass
class CrossReferences:
    """One page's anchors, and its documented objects."""

    anchors: list[tuple[tuple[Any, ...], dict[str, Any]]] = field(default_factory=list)
    """The arguments of each call of autorefs' `register_anchor`, less the page."""
    inventory: dict[str, Any] = field(default_factory=dict)
    handler_names: list[str] = field(default_factory=list)
    """A site gets the stylesheet of each handler that was used."""

    @contextmanager
    def recording(self, config: MkDocsConfig) -> Iterator[None]:
        """Note what the plugins are told meanwhile."""
        with self._recording_anchors(config), self._recording_objects(config):
            yield

    def repeat(self, page: Page, config: MkDocsConfig) -> None:
        """Tell this build's plugins the same."""
        autorefs: Any = config.plugins.get("autorefs")
        for arguments, keywords in self.anchors:
            autorefs.register_anchor(page, *arguments, **keywords)
        if handlers := _handlers(config):
            handlers.inventory.update(self.inventory)
            for name in self.handler_names:
                handlers.get_handler(name)

    @contextmanager
    def _recording_anchors(self, config: MkDocsConfig) -> Iterator[None]:
        autorefs: Any = config.plugins.get("autorefs")
        if autorefs is None:
            yield
            return
        register = autorefs.register_anchor

        def note_and_register(page: Page, *arguments: Any, **keywords: Any) -> None:
            self.anchors.append((arguments, keywords))
            register(page, *arguments, **keywords)

        autorefs.register_anchor = note_and_register
        try:
            yield
        finally:
            autorefs.register_anchor = register

    @contextmanager
    def _recording_objects(self, config: MkDocsConfig) -> Iterator[None]:
        handlers = _handlers(config)
        if handlers is None:
            yield
            return
        before = dict(handlers.inventory)
        yield
        self.inventory = {name: item for name, item in handlers.inventory.items() if before.get(name) is not item}
        self.handler_names = [handler.name for handler in handlers.seen_handlers]


def _handlers(config: MkDocsConfig) -> Any:
    mkdocstrings: Any = config.plugins.get("mkdocstrings")
    if mkdocstrings is None or not mkdocstrings.plugin_enabled:
        return None
    return mkdocstrings.handlers
