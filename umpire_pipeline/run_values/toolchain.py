"""Finds or installs CmdStan, and compiles each program once into the user's cache."""

import asyncio
import hashlib
import os
import platform
import shlex
import shutil
import subprocess
from pathlib import Path

import platformdirs
from filelock import FileLock

from umpire_pipeline import atomic
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.progress import log

PROGRAMS = Path(__file__).parent / "stan"
CMDSTAN_SPEC = "cmdstan >=2.37,<3"
OLDEST_CMDSTAN = (2, 37)


def cache_folder() -> Path:
    return Path(os.environ.get("UMPIRE_CACHE") or platformdirs.user_cache_path("umpire_pipeline")).absolute()


def executable(source: Path) -> Path:
    """The compiled program. A second process that needs it waits for the first."""
    digest = hashlib.sha256(source.read_bytes() + platform.machine().encode()).hexdigest()[:16]
    compiled = cache_folder() / "models" / f"{source.stem}-{digest}" / source.stem
    if not _runs(compiled):
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / "toolchain.lock"):
            if not _runs(compiled):
                _compile(source, compiled)
    return compiled


def _runs(compiled: Path) -> bool:
    # A model stops running if the CmdStan whose libraries it links to is removed.
    return compiled.exists() and subprocess.run([compiled, "info"], capture_output=True).returncode == 0


def _compile(source: Path, compiled: Path) -> None:
    with atomic.replacing_folder(compiled.parent) as draft:
        shutil.copy(source, draft)
        target = draft / source.stem
        configured = _configured_cmdstan()
        if configured is None or _make(configured, target, activation="").returncode != 0:
            if configured is not None:
                log.warning("The CmdStan in %s cannot compile here, so conda-forge's is used.", configured)
            environment = _conda_environment()
            built = _make(environment / "bin" / "cmdstan", target, _activation_script(environment))
            if built.returncode != 0:
                raise UmpireError(
                    f"CmdStan could not compile {source.name}:\n{built.stderr[-1500:]}\n{compile_remedy()}"
                )


def compile_remedy() -> str:
    if " " in str(cache_folder()):
        return "Set UMPIRE_CACHE to a folder with no space in its path, and run this again."
    if platform.system() == "Darwin":
        return "The macOS SDK may be missing. Install it with `xcode-select --install`, and run this again."
    return f"Check the free disk space, delete {cache_folder()}, and run this again."


def _configured_cmdstan() -> Path | None:
    import cmdstanpy

    try:
        folder = Path(cmdstanpy.cmdstan_path())
    except ValueError:
        return None
    return folder if (cmdstanpy.cmdstan_version() or ()) >= OLDEST_CMDSTAN else None


def _make(cmdstan: Path, target: Path, activation: str) -> subprocess.CompletedProcess[str]:
    log.info("Compiling the %s model (once, about a minute)", target.name)
    script = f"{activation}\nmake STANCFLAGS=--O1 {shlex.quote(str(target))}"
    return subprocess.run(["bash", "-c", script], cwd=cmdstan, capture_output=True, text=True)


def _conda_environment() -> Path:
    """conda-forge's CmdStan with its own compiler. It holds absolute paths, so it is installed in place."""
    environment = cache_folder() / "cmdstan"
    finished = environment / ".installed"
    if not finished.exists():
        log.info("Installing CmdStan from conda-forge into %s (once, about 210 MB)", environment)
        shutil.rmtree(environment, ignore_errors=True)
        try:
            asyncio.run(_install(environment))
        except Exception as error:  # rattler's errors share no base class
            raise UmpireError(
                f"CmdStan could not be installed from conda-forge: {error}. Check the network and the free space, "
                "or set CMDSTAN to an installation of version 2.37 or later."
            ) from error
        finished.touch()
    return environment


class _InstallProgress:
    """Told by rattler of each package that it has put in place."""

    done = total = 0

    def on_transaction_start(self, total_operations: int) -> None:
        self.total = total_operations

    def on_transaction_operation_complete(self, operation: int) -> None:
        self.done += 1
        log.info("Installing CmdStan: %d of %d packages", self.done, self.total)


async def _install(environment: Path) -> None:
    import rattler

    reporter = type("Reporter", (_InstallProgress, rattler.InstallerReporter), {})()
    downloads = cache_folder() / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        [CMDSTAN_SPEC],
        gateway=rattler.Gateway(cache_dir=downloads),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, environment, cache_dir=downloads, show_progress=False, reporter=reporter)
    shutil.rmtree(downloads)


def _activation_script(environment: Path) -> str:
    # conda-forge's CmdStan links only with its own compiler's settings.
    from rattler.shell import ActivationVariables, activate

    return activate(environment, ActivationVariables()).script
