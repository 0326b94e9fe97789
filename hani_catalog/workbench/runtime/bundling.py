"""The runtime as the few compressed files that the page downloads, made once for each user.

Python is shipped as bytecode, because compiling it in the browser would take most of the start-up time.
"""

import gzip
import io
import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from filelock import FileLock
from platformdirs import user_cache_path

from hani_catalog.render.layout import PACKAGE
from hani_catalog.support.cache import Cache, digest, fingerprint
from hani_catalog.workbench.runtime import fetching
from hani_catalog.workbench.runtime.fetching import Files, Unavailable

Say = Callable[[str], object]

LAYERS = ("support", "model", "analysis", "diagnostics", "formats", "pipeline", "results", "render", "classroom")
"""The parts of this package that the browser gets, besides the Workbench's own modules."""

_HERE = Path(__file__).parent
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_STDLIB = "python_stdlib.zip"
_LOCALE_DATA = "babel/locale-data/"
_UNUSED_IN_LIBRARIES = re.compile(
    r"/tests/|\.(pyi|pxd|h|c|a|typed)$|-linux-gnu\.so$|_tests\.cpython|\.dist-info/RECORD$"
    r"|^numpy/(f2py|fft|testing|_pyinstaller|_core/include|random/_examples)/"
)
_UNUSED_IN_STDLIB = re.compile(
    r"(_pyrepl|dbm|multiprocessing|pydoc_data|sqlite3|unittest|wsgiref|xml/dom|xmlrpc)/"
    r"|(_pydatetime|_pydecimal|_pyio|bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|pydoc|smtplib)\.py"
)


@dataclass(frozen=True)
class _Bundle:
    files: Files


def runtime_parts(languages: Collection[str], say: Say) -> Files:
    """Pyodide, the libraries, this package's code, and Babel's data for these languages. Each part is gzipped.

    Raises:
        Unavailable: A client or the network is missing, and the cache lacks a part.
    """
    wanted = sorted(languages)
    parts = _cached("pyodide", lambda: _pyodide_parts(say))
    parts |= _cached("libraries", lambda: _library_parts(say))
    parts |= _cached(" ".join(["languages", *wanted]), lambda: _locale_parts(wanted))
    return parts | _cached(f"code {_code_hash()}", lambda: _code_parts(say))


def packed(files: Files, level: int = 9) -> bytes:
    """A zip that is compressed as a whole. That is smaller, and the browser inflates it faster than Python would."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return gzip.compress(buffer.getvalue(), level, mtime=0)


def _cached(name: str, make: Callable[[], Files], recipe: str = "") -> Files:
    """Builds that run side by side wait for the first, and then share its work."""
    folder = user_cache_path("hani-catalog") / "workbench"
    store = Cache(folder)
    key = digest(name, recipe or _recipe_hash())
    if found := store.load(key, _Bundle):
        return found.files
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / f"{key}.lock").acquire()
    except OSError:  # A cache that cannot be written only makes each build slower.
        return make()
    with lock:
        bundle = store.load(key, _Bundle)
        if bundle is None:
            bundle = _Bundle(make())
            store.store(key, bundle)
    return bundle.files


@cache
def _recipe_hash() -> str:
    return fingerprint(_HERE, [*_HERE.glob("*.py"), *_HERE.glob("*.mjs")])


def _code_files() -> list[Path]:
    paths = [PACKAGE / "__init__.py", *_HERE.parent.glob("*.py")]
    for layer in LAYERS:
        paths += (PACKAGE / layer).rglob("*.py")
    return paths


@cache
def _code_hash() -> str:
    return fingerprint(PACKAGE, _code_files())


def pyodide() -> Files:
    """Pyodide's files, as they were fetched."""
    return _cached("npm", fetching.fetch_pyodide, recipe=repr(fetching.PYODIDE))


def libraries() -> Files:
    """The wheels' files, as they were fetched."""
    return _cached("pip", fetching.fetch_libraries, recipe=repr(fetching.WHEELS))


def _pyodide_parts(say: Say) -> Files:
    say("Preparing Pyodide for the Workbench. This is done once.")
    package = pyodide()
    parts = {name: gzip.compress(package[name], mtime=0) for name in _PYODIDE_FILES}
    stdlib = fetching.unzipped(package[_STDLIB])
    used = {name: content for name, content in stdlib.items() if not _UNUSED_IN_STDLIB.match(name)}
    return parts | {_STDLIB: packed(_compiled(used))}


def _library_parts(say: Say) -> Files:
    say("Preparing NumPy and other libraries for the Workbench. This is done once.")
    used = {}
    for name, content in libraries().items():
        if not name.startswith(_LOCALE_DATA) and not _UNUSED_IN_LIBRARIES.search(name):
            used[name] = content
    return {"libraries.zip": packed(_compiled(used))}


def _locale_parts(languages: Collection[str]) -> Files:
    """Babel has a file for each of a thousand locales, which together would double the download."""
    kept = {"root", "en", *(re.split("[-_]", tag)[0].lower() for tag in languages)}
    used = {}
    for name, content in libraries().items():
        if name.startswith(_LOCALE_DATA) and PurePosixPath(name).stem.partition("_")[0] in kept:
            used[name] = content
    return {"locales.zip": packed(used)}


def _code_parts(say: Say) -> Files:
    say("Compiling hani-catalog for the Workbench. This is done once for each version.")
    sources = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in _code_files()}
    return {"code.zip": packed(_compiled(sources))}


def _compiled(files: Files) -> Files:
    """The files, with bytecode in place of each source."""
    node = shutil.which("node")
    if node is None:
        raise Unavailable("Node.js is not installed.")
    sources = {f"sources/{name}": content for name, content in files.items() if name.endswith(".py")}
    others = {name: content for name, content in files.items() if not name.endswith(".py")}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, content in (pyodide() | sources).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        shutil.copy(_HERE / "compile.mjs", folder)
        fetching.run([node, "compile.mjs"], folder, "Node.js could not run Pyodide. It needs version 20 or later.")
        top = folder / "sources"
        return others | {path.relative_to(top).as_posix(): path.read_bytes() for path in top.rglob("*.pyc")}
