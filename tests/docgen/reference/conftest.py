import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import lxml.html
import markdown
import pytest
import yaml
from mkdocs.config import load_config

from hani_catalog.docgen.reference import MARKDOWN_EXTENSIONS, ClassTarget, CliTarget, References
from hani_catalog.support.cache import Cache

ROOT = Path(__file__).parents[3]


class Html:
    """A page as its reader sees it."""

    def __init__(self, html, warnings=()):
        self.tree = lxml.html.fromstring(f"<div>{html}</div>")
        self.warnings = list(warnings)
        self.anchors = self.tree.xpath("//@id")
        self.links = self.tree.xpath("//a/@href")
        self.text = self.words(self.tree)

    def __getitem__(self, anchor):
        return self.words(self.tree.get_element_by_id(anchor))

    def texts(self, xpath):
        return [self.words(element) for element in self.tree.xpath(xpath)]

    @staticmethod
    def words(element):
        return " ".join(element.text_content().split())


class Site:
    def __init__(self, root, cache):
        self.root = root
        self.cache = cache

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def edit(self, path, old, new):
        text = (self.root / path).read_text(encoding="utf-8")
        assert old in text
        self.write(path, text.replace(old, new))

    def references(self, *targets):
        clis = [target for target in targets if isinstance(target, CliTarget)]
        classes = [target for target in targets if isinstance(target, ClassTarget)]
        return References(self.root, Cache(self.cache), clis, classes)

    def page(self, target):
        (page,) = self.references(target).pages()
        html = markdown.markdown(page.markdown, extensions=["tables", "fenced_code", *MARKDOWN_EXTENSIONS])
        return Html(html, page.warnings)

    def effects(self, target):
        return {
            row[0].text_content(): row[1].text_content()
            for row in self.page(target).tree.xpath("//tr[td/span/@data-effect]")
        }

    def build(self, plugins=("mkdocstrings",), **settings):
        self.write("docs/index.md", "# Home")
        config = {
            "site_name": "Bakery",
            "theme": "material",
            "validation": {"anchors": "warn"},
            "plugins": [*plugins, {"hani-catalog": settings}],
        }
        self.write("mkdocs.yml", yaml.safe_dump(config))
        return subprocess.run(
            [sys.executable, "-m", "mkdocs", "build", "--strict", "--config-file", self.root / "mkdocs.yml"],
            env={**os.environ, "NO_MKDOCS_2_WARNING": "1"},
            capture_output=True,
            text=True,
        )

    def built(self, path):
        return Html((self.root / "site" / path / "index.html").read_text(encoding="utf-8"))


def copy_of_bakery(folder):
    shutil.copytree(Path(__file__).parent / "fixture", folder / "project")
    return Site(folder / "project", folder / "cache")


@pytest.fixture
def bakery(tmp_path):
    """A small project that a test may edit."""
    return copy_of_bakery(tmp_path)


@pytest.fixture(scope="session")
def shared_bakery(tmp_path_factory):
    """The same project with a warm cache, for tests that leave its code alone."""
    return copy_of_bakery(tmp_path_factory.mktemp("bakery"))


@pytest.fixture(scope="session")
def our_site(tmp_path_factory):
    return Site(ROOT, tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def our_targets():
    """The targets in this project's own mkdocs.yml, by name."""
    settings = load_config(str(ROOT / "mkdocs.yml")).plugins["hani-catalog"].config
    targets = [
        *map(CliTarget.from_settings, settings.cli_reference),
        *map(ClassTarget.from_settings, settings.customization_reference),
    ]
    return {target.name: target for target in targets}


@pytest.fixture
def recipes(monkeypatch):
    """Makes the files that the docs include importable."""
    monkeypatch.syspath_prepend(ROOT / "docs" / "_recipes")


class StandInModel:
    """Takes the place of `litellm.completion`: records each request and gives the same reply."""

    def __init__(self):
        self.requests = []
        self.propose(100, 1)

    def propose(self, price, days):
        self.reply = json.dumps({"response_type": "reject", "outcome": [price, days]})

    def __call__(self, **request):
        self.requests.append(request)
        return SimpleNamespace(choices=[SimpleNamespace(message=SimpleNamespace(content=self.reply))])

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    @property
    def system_prompts(self):
        return {request["messages"][0]["content"] for request in self.requests}


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("tried to use the network"))
    stand_in = StandInModel()
    monkeypatch.setattr("litellm.completion", stand_in)
    return stand_in


@pytest.fixture
def negotiate(model):
    """Runs three rounds against a carrier whose offers are worth 0.2, 0.4 and 0.6 to the buyer."""
    from negmas import MappingUtilityFunction, ResponseType, SAOMechanism, SAONegotiator, make_issue

    class Carrier(SAONegotiator):
        def propose(self, state, dest=None):
            return (500 - 100 * state.step, 5)

        def respond(self, state, source=None):
            return ResponseType.REJECT_OFFER

    def run(buyer):
        issues = [make_issue([100, 200, 300, 400, 500], "Price"), make_issue([1, 5, 9], "Days")]
        ufun = MappingUtilityFunction(lambda offer: (600 - offer[0]) / 500, issues=issues, reserved_value=0.3)
        mechanism = SAOMechanism(issues=issues, n_steps=3)
        mechanism.add(Carrier())
        mechanism.add(buyer, ufun=ufun)
        mechanism.run()
        assert not mechanism.state.has_error, mechanism.state.error_details
        return mechanism

    return run
