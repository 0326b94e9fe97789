"""A class's ancestors come in the order in which Python itself searches them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hani_catalog.docgen.reference import ClassTarget, TargetError
from hani_catalog.docgen.reference.codebase import Codebase
from hani_catalog.docgen.reference.project import Project
from hani_catalog.support.cache import Cache

# Moving each shared ancestor after its last descendant puts Fan before Timer. Python puts Timer first.
DIAMONDS = """\
class Timer:
    def start(self):
        self._count_down()

    def _count_down(self): ...

class Fan:
    def start(self):
        self._spin()

    def _spin(self): ...

class Convection(Timer, Fan): ...

class Grill(Timer): ...

class Combi(Convection, Grill): ...
"""


def test_the_method_that_python_would_run_is_the_live_one(bakery):
    bakery.write("combi.py", DIAMONDS)
    effects = bakery.effects(ClassTarget("combi.Combi", entry_points=["start"]))
    assert effects == {"start": "live", "_count_down": "live", "_spin": "never called"}


@st.composite
def hierarchies(draw):
    """The source of up to seven classes, without those that Python refuses."""
    source = "class C0: ...\n"
    classes = {"C0": type("C0", (), {})}
    for number in range(1, 7):
        bases = draw(st.lists(st.sampled_from(list(classes)), max_size=3, unique=True))
        try:
            classes[f"C{number}"] = type(f"C{number}", tuple(classes[base] for base in bases), {})
        except TypeError:
            continue
        source += f"class C{number}({', '.join(bases)}): ...\n"
    return source, classes


@settings(max_examples=100)
@given(hierarchies())
def test_any_hierarchy_has_python_s_order(tmp_path_factory, hierarchy):
    source, classes = hierarchy
    folder = tmp_path_factory.mktemp("family")
    (folder / "family.py").write_text(source)
    codebase = Codebase(Project(folder, Cache(folder / "cache")))
    for name, real in classes.items():
        lineage, unread = codebase.lineage(codebase.find(f"family.{name}"))
        assert [each.name for each in lineage] == [each.__name__ for each in real.__mro__[:-1]]
        assert unread == []


@pytest.mark.parametrize(
    "source",
    ["class A: ...\nclass B(A): ...\nclass C(A, B): ...", "class A(C): ...\nclass C(A): ..."],
    ids=["inconsistent", "circular"],
)
def test_bases_that_have_no_order_are_one_clear_error(bakery, source):
    bakery.write("tangle.py", source)
    with pytest.raises(TargetError, match="its bases have no resolution order"):
        bakery.page(ClassTarget("tangle.C"))
