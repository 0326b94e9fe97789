"""Asking git a question."""

import os
import subprocess
from pathlib import Path


class GitError(ValueError):
    """Git cannot supply what was asked for. The message says why."""


def git(folder: Path, *arguments: str, stdin: str = "", fault: str = "") -> bytes:
    """What a git command prints. If it fails, the error's message is `fault`, or else git's own."""
    # A repository's own settings could name a program to run as its monitor.
    command = ["git", "--literal-pathspecs", "-c", "core.fsmonitor=", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, input=stdin.encode(), capture_output=True, check=False)
    except FileNotFoundError:
        raise GitError("git is not installed, or not on the PATH.") from None
    if done.returncode:
        complaint = os.fsdecode(done.stderr).strip().removeprefix("fatal: ")
        raise GitError(fault or f"git says: {complaint}")
    return done.stdout


def git_text(folder: Path, *arguments: str, fault: str = "") -> str:
    """The same as text, without the line's end."""
    return os.fsdecode(git(folder, *arguments, fault=fault)).rstrip("\r\n")
