"""Where builds can run."""

import platform

from umpire_pipeline.errors import UmpireError


def require_one_that_builds() -> None:
    """A build needs symbolic links, POSIX signals, renames over open files, and bash and make for CmdStan."""
    if platform.system() == "Windows":
        raise UmpireError(
            "Building needs Linux or macOS. On Windows, install umpire-pipeline in WSL (`wsl --install`) and run this "
            "there. Without WSL you can use `umpire_pipeline.grade`, and the commands that only read a home."
        )
