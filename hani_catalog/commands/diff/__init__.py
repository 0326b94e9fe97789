"""What changed in a tree of scenarios since a git commit, in Markdown for a reviewer."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hani_catalog.commands.diff.changes import ScenarioChange, changes
from hani_catalog.commands.diff.history import Commit
from hani_catalog.commands.diff.markup import MOST_BYTES, code, table
from hani_catalog.commands.diff.summary import ChangeSummary, summarise_change
from hani_catalog.pipeline.publishing import is_listed
from hani_catalog.pipeline.tree import Tree, walk
from hani_catalog.support.git import GitError
from hani_catalog.support.numbers import counted

__all__ = ["GitError", "review"]

_MOST_LISTED = 1_000


def review(ref: str, path: Path, merge_base: bool = False) -> str:
    """Compare the files under `path` with those in a commit, showing only what a site would show of both.

    Raises:
        GitError: There is no such commit, or `path` is a folder on neither side.
    """
    tree = path.resolve()
    commit = Commit.find(ref, tree, merge_base)
    with commit.copy(tree) as top:
        earlier = top / tree.relative_to(commit.top)
        if not earlier.is_dir() and not tree.is_dir():
            raise GitError(f"there is no folder {path}, here or in {ref}.")
        before = walk(earlier, boundary=top) if earlier.is_dir() else Tree(earlier)
    found = changes(before, walk(tree) if tree.is_dir() else Tree(tree))
    return _page(f"## Scenarios since {code(commit.name[:10])}", found)


def _page(heading: str, found: Sequence[ScenarioChange]) -> str:
    summaries = [summarise_change(change) for change in found if is_listed(change.publish)]
    paragraphs = [heading]
    if summaries:
        paragraphs.append(table(["Scenario", "Change"], ([code(a.id), a.verdict] for a in summaries), _MOST_LISTED))
    paragraphs += _withheld([change for change in found if not is_listed(change.publish)])
    if not found:
        paragraphs.append("No scenario changed.")
    room = MOST_BYTES - len("\n\n".join(paragraphs).encode())
    return "\n\n".join([*paragraphs, *_sections(summaries, room)]) + "\n"


def _withheld(hidden: Sequence[ScenarioChange]) -> Iterator[str]:
    if hidden:
        reason = "`publish` is `false` before or after, or an `_info.yaml` cannot be read"
        yield f"Not shown: {counted(len(hidden), 'scenario')} for which {reason}."
    if revealed := [change for change in hidden if change.after and is_listed(change.after.settings.publish)]:
        yield f"**After this change, the site will publish {len(revealed):,} of those.**"


def _sections(summaries: Sequence[ChangeSummary], room: int) -> Iterator[str]:
    left_out = 0
    for each in summaries:
        if not each.paragraphs:
            continue
        section = "\n\n".join([f"### {code(each.id)}", *each.paragraphs])
        size = len(section.encode()) + 2
        if size <= room:
            room -= size
            yield section
        else:
            left_out += 1
    if left_out:
        yield f"There is no room for the details of {counted(left_out, 'scenario')}. Compare a smaller folder."
