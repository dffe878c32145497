"""Replace a file or a folder in one step, so that a crash leaves the old one or the new one."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _behind_links(path: Path) -> Path:
    """A symbolic link stays, and what it leads to is replaced."""
    return path.resolve() if path.is_symlink() else path


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    # The name is fixed, so the next writer clears what a killed one left. Writers of one path hold a lock.
    draft = path.with_name(f".{path.name}.draft")
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove(draft)
    try:
        yield draft
    finally:
        _remove(draft)


def move_into_place(draft: Path, path: Path) -> None:
    """Flush a finished file to disk and rename it over `path`."""
    with draft.open("rb+") as finished:
        os.fsync(finished.fileno())
    path.parent.mkdir(parents=True, exist_ok=True)
    draft.replace(path)


@contextmanager
def replacing_file(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which becomes `path` if the block succeeds."""
    with _draft_beside(path := _behind_links(path)) as draft:
        yield draft
        move_into_place(draft, path)


def write_text(path: Path, text: str) -> None:
    with replacing_file(path) as draft:
        draft.write_text(text, encoding="utf-8")


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one system call. False where the system or the file system has none."""
    libc, current_folder, swap = ctypes.CDLL(None), -100, 2
    if sys.platform == "darwin":
        return bool(libc.renamex_np(bytes(first), bytes(second), swap) == 0)
    return hasattr(libc, "renameat2") and not libc.renameat2(
        current_folder, bytes(first), current_folder, bytes(second), swap
    )


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder to fill, which becomes `path` if the block succeeds."""
    path = _behind_links(path)
    with _draft_beside(path) as draft, _draft_beside(path.with_name(f"{path.name}.old")) as retired:
        draft.mkdir()
        yield draft
        if path.exists():
            if _exchange(draft, path):
                return
            path.rename(retired)
        draft.rename(path)


def share(old: str, new: str) -> None:
    """Copy a file that will never be changed in place, as a hard link where the file system has them."""
    try:
        os.link(old, new)
    except OSError:
        shutil.copy2(old, new)
