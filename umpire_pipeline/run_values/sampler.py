"""The one boundary around Stan: data in, draws and diagnostics out."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import TYPE_CHECKING, Any

import numpy as np

from umpire_pipeline import parallel
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.progress import log
from umpire_pipeline.run_values import toolchain
from umpire_pipeline.run_values.parameters import Sampling
from umpire_pipeline.run_values.tables import MAX_R_HAT, MIN_BULK_ESS

if TYPE_CHECKING:
    from cmdstanpy import CmdStanModel


@dataclass(frozen=True)
class Problem:
    program: str
    data: Mapping[str, Any]
    start: Mapping[str, Any]
    kept: tuple[str, ...]
    """The quantities whose draws are returned. Diagnostics cover every quantity."""
    is_correlated: bool = False
    """Whether to sample with the curvature at the mode as the metric, in place of one learned in warm-up."""


@dataclass(frozen=True)
class Sample:
    draws: dict[str, Floats]
    """For each kept quantity, an array of shape (elements, draws), with elements in row-major order."""
    chains: int
    draws_per_chain: int
    max_r_hat: float
    min_bulk_ess: float
    divergences: int

    @property
    def has_converged(self) -> bool:
        return self.max_r_hat <= MAX_R_HAT and self.min_bulk_ess >= MIN_BULK_ESS and not self.divergences


def sample(problems: Sequence[Problem], settings: Sampling) -> dict[str, Sample]:
    """Sample each program's posterior. Side by side, one's chains use the cores while the other's draws are checked."""
    import cmdstanpy

    programs = {each.program: toolchain.executable(toolchain.PROGRAMS / f"{each.program}.stan") for each in problems}
    with TemporaryDirectory(prefix="umpire-") as scratch, cmdstanpy.disable_logging():
        samples = parallel.each_in_threads(
            lambda each: _sample_one(programs[each.program], each, settings, Path(mkdtemp(dir=scratch))), problems
        )
    return dict(zip(programs, samples, strict=True))


def _sample_one(program: Path, problem: Problem, settings: Sampling, folder: Path) -> Sample:
    """Among hundreds of R-hats one can be high by chance, so a miss gets one longer run."""
    import cmdstanpy

    log.info("Sampling the %s model", problem.program)
    cmdstanpy.write_stan_json(str(folder / "data.json"), problem.data)
    cmdstanpy.write_stan_json(str(folder / "start.json"), problem.start)
    try:
        model = cmdstanpy.CmdStanModel(exe_file=program)
        options = _metric_from_mode(model, folder) if problem.is_correlated else {"inits": str(folder / "start.json")}
        first = _run_chains(model, problem, settings, folder, options)
        if first.has_converged:
            return first
        log.info("Sampling the %s model again, for twice as long", problem.program)
        longer = {"draws": 2 * settings.draws, "adapt_delta": (1 + settings.adapt_delta) / 2}
        return _run_chains(model, problem, settings.model_copy(update=longer), folder, options)
    except (RuntimeError, ValueError, subprocess.CalledProcessError) as error:
        raise UmpireError(
            f"Stan could not sample the {problem.program} model: {str(error)[:500]}\n"
            "Check the free disk space and the sampler's settings."
        ) from error


def _metric_from_mode(model: "CmdStanModel", folder: Path) -> dict[str, Any]:
    """Sampler options that start at the mode, with the inverse of its curvature as a fixed dense metric."""
    mode = model.optimize(
        str(folder / "data.json"),
        inits=str(folder / "start.json"),
        jacobian=True,
        algorithm="lbfgs",
        history_size=30,
        tol_rel_grad=1,
        tol_rel_obj=1,
        require_converged=False,
        seed=1,
        output_dir=folder,
    )
    # CmdStanPy has no way to ask for the Hessian, which CmdStan's Laplace method writes as a diagnostic.
    [mode_file] = folder.glob("*.csv")
    laplace = (
        f"laplace mode={mode_file.name} draws=1 data file=data.json output file=laplace.txt diagnostic_file=mode.json"
    )
    subprocess.run([str(model.exe_file), *laplace.split()], cwd=folder, check=True, capture_output=True)
    curvatures, directions = np.linalg.eigh(json.loads((folder / "mode.json").read_bytes())["Hessian"])
    covariance = directions / np.maximum(-curvatures, 0.1) @ directions.T
    # Rounding keeps the last bits of BLAS, which vary with the number of cores, out of the chains.
    metric = ((covariance + covariance.T) / 2).round(9)
    no_windows = {"adapt_init_phase": 0, "adapt_metric_window": 0, "adapt_step_size": 0}
    return {"inits": mode.stan_variables(), "metric": "dense_e", "inv_metric": metric, **no_windows}


def _run_chains(
    model: "CmdStanModel", problem: Problem, settings: Sampling, folder: Path, options: dict[str, Any]
) -> Sample:
    fit = model.sample(
        str(folder / "data.json"),
        chains=settings.chains,
        iter_warmup=settings.warmup,
        iter_sampling=settings.draws,
        adapt_delta=settings.adapt_delta,
        seed=settings.seed,
        output_dir=mkdtemp(dir=folder),
        show_progress=False,
        **options,
    )
    is_quantity = [not name.endswith("__") for name in fit.column_names]
    quantities = np.ascontiguousarray(fit.draws().transpose(2, 1, 0)[is_quantity])
    r_hat, bulk_ess = mixing(quantities)
    return Sample(
        draws={name: fit.stan_variable(name).reshape(settings.chains * settings.draws, -1).T for name in problem.kept},
        chains=settings.chains,
        draws_per_chain=settings.draws,
        max_r_hat=float(r_hat.max()),
        min_bulk_ess=float(bulk_ess.min()),
        divergences=int(fit.method_variables()["divergent__"].sum()),
    )


def mixing(draws: Floats) -> tuple[Floats, Floats]:
    """Rank-normalized split R-hat and bulk ESS of each quantity, from draws of shape (quantities, chains, draws)."""
    from arviz_stats.base import array_stats

    return array_stats.rhat(draws), array_stats.ess(draws)
