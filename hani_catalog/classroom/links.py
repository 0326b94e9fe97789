"""Each student's private link, and the page that opens it.

A link ends in `#VERSION.LANGUAGE.DATA`, where the data is JSON, compressed with zlib, in URL-safe Base64. A browser
sends no server what follows `#`.
"""

import base64
import json
import zlib
from urllib.parse import urlsplit

from hani_catalog.analysis import Analysis
from hani_catalog.classroom.briefing import briefings
from hani_catalog.classroom.codes import DealCodes
from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import Classroom
from hani_catalog.render.language import language_for
from hani_catalog.render.layout import PACKAGE, Options, file_path
from hani_catalog.render.templating import render
from hani_catalog.render.text import is_web_address
from hani_catalog.support.names import quote

ROLE_PAGE = file_path("", "role.html")
VERSION = 1
LONGEST_LINK = 30_000
"""A spreadsheet's cell holds 32,767 characters."""

_NO_OPTIONS = Options()


def student_links(
    classroom: Classroom, analysis: Analysis, site: str, options: Options = _NO_OPTIONS
) -> dict[str, str]:
    """The link of each student who has a seat, by name. `site` is the address of any site built with this package."""
    if not classroom.fits(analysis.scenario):
        raise ClassError("The scenario's roles or options have changed since this class was made. Make it again.")
    page = _page_address(site)
    language = language_for(analysis.scenario.info.language, options.templates)
    by_role = briefings(analysis, classroom.agenda, language)
    codes = DealCodes(classroom)

    links = {}
    for student in classroom.students:
        if student.group is None or student.role is None:
            continue
        seat = {
            "name": student.name,
            "group": student.group,
            "prefix": codes.prefix(student.group, student.role),
            "key": codes.key(student.group, student.role),
            "width": codes.width,
        }
        link = f"{page}#{VERSION}.{language.story_tag}.{_packed({**by_role[student.role], 'seat': seat})}"
        if len(link) > LONGEST_LINK:
            raise ClassError(
                f"A link may have {LONGEST_LINK:,} characters, and that of the role {quote(student.role)} would have "
                f"{len(link):,}. Shorten the story or the tables, or use the printed sheets."
            )
        links[student.name] = link
    return links


def role_page(options: Options) -> bytes:
    """The page at `ROLE_PAGE`. It knows no scenario, and has its own words in every language of the site."""
    folders = filter(None, [PACKAGE / "templates", options.templates])
    tags = {path.parent.name.replace("_", "-") for folder in folders for path in folder.glob("locale/*/role.po")}
    languages = {}
    for tag in sorted(tags):
        language = language_for(tag, options.templates)
        languages[tag.lower()] = {**language.for_scripts("role"), "direction": language.direction}
    return render("role.html", "", options, languages=languages).encode()


def _page_address(site: str) -> str:
    if not is_web_address(site) or urlsplit(site).query or urlsplit(site).fragment:
        raise ClassError(
            f"{quote(site)} is not the address of a site. Give its home page, such as https://example.org/."
        )
    root = site.removesuffix("index.html").rstrip("/")
    return f"{root}/{ROLE_PAGE}"


def _packed(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    compressed = zlib.compress(text.encode(), level=9)
    return base64.urlsafe_b64encode(compressed).decode().rstrip("=")
