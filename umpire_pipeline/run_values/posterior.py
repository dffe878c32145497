"""A season's posterior: fitted where there are games enough, else the one that ships in the package."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from umpire_pipeline.baseball.fits import Fit
from umpire_pipeline.baseball.rules import MIN_GAMES_TO_FIT
from umpire_pipeline.baseball.zone import Floats
from umpire_pipeline.run_values import pitch_chain, sampler, spencer
from umpire_pipeline.run_values.parameters import Sampling

SHIPPED = Path(__file__).parent / "shipped_posterior.npz"
SHIPPED_DRAWS = 400


class Posterior(NamedTuple):
    """The rows of `run_posterior`, `sampler_diagnostics`, `pitch_moves` and `interval_widenings`."""

    draws: pd.DataFrame
    diagnostics: pd.DataFrame
    moves: pd.DataFrame
    widenings: pd.DataFrame


def fit(tallies: pd.DataFrame, settings: Sampling) -> Posterior:
    games = tallies["games"].sum()
    if games < MIN_GAMES_TO_FIT:
        return _load_shipped()
    samples = sampler.sample([spencer.problem(tallies), pitch_chain.problem(tallies)], settings)
    label = Fit.on(games, tallies["first_date"].min(), tallies["last_date"].max())
    chain = samples["pitch_chain"].draws
    moves = pitch_chain.mean_moves(tallies, chain.pop("count_odds"), chain.pop("state_odds"))
    return Posterior(*_tables(samples, label), moves, spencer.widenings(tallies, samples["spencer"].draws))


def _tables(samples: dict[str, sampler.Sample], fit: Fit) -> tuple[pd.DataFrame, pd.DataFrame]:
    rows, diagnostics = [], []
    for model, sample in samples.items():
        quantities = dict(sample.draws)
        if "expected_runs" in quantities:
            quantities["call_value"] = pitch_chain.call_values(quantities["expected_runs"])
        rows += [
            (model, quantity, element, draws)
            for quantity, elements in quantities.items()
            for element, draws in enumerate(elements.astype(np.float32))
        ]
        diagnostics.append({"model": model} | {name: value for name, value in vars(sample).items() if name != "draws"})
    posterior = pd.DataFrame(rows, columns=["model", "quantity", "element", "draws"])
    return posterior.assign(run_values_fit=fit.label), pd.DataFrame(diagnostics).assign(run_values_fit=fit.label)


def draws_of(posterior: pd.DataFrame, quantity: str) -> Floats:
    """A quantity's draws, with the shape (elements, draws)."""
    rows = posterior[posterior["quantity"] == quantity].sort_values("element")
    return np.stack(rows["draws"].to_list()).astype(np.float64)


def save_as_shipped(fitted: Posterior, file: Path = SHIPPED) -> None:
    """Keep exact means, and a thinned sample of the relative deviations from them at half precision."""
    posterior = fitted.draws
    arrays = {
        "moves": fitted.moves.to_records(index=False),
        "widenings": fitted.widenings.to_records(index=False, column_dtypes={"quantity": "U32"}),
    }
    for (model, quantity), _ in posterior[posterior["quantity"] != "call_value"].groupby(["model", "quantity"]):
        draws = draws_of(posterior, quantity)
        thinned = draws[:, np.linspace(0, draws.shape[1] - 1, SHIPPED_DRAWS).astype(int)]
        arrays[f"{model}/{quantity}/mean"] = draws.mean(axis=1, keepdims=True)
        arrays[f"{model}/{quantity}/deviations"] = (thinned / thinned.mean(axis=1, keepdims=True) - 1).astype(
            np.float16
        )
    about = fitted.diagnostics.set_index("model").to_json(orient="index")
    np.savez_compressed(file, allow_pickle=False, about=np.array(about), **arrays)


def _load_shipped() -> Posterior:
    samples = {}
    with np.load(SHIPPED) as saved:
        for model, about in json.loads(str(saved["about"])).items():
            fit = Fit(about.pop("run_values_fit"), is_shipped=True)
            about["draws_per_chain"] = SHIPPED_DRAWS // about["chains"]
            quantities = [name.split("/")[1] for name in saved if name.startswith(model) and name.endswith("/mean")]
            draws = {
                name: saved[f"{model}/{name}/mean"] * (1 + saved[f"{model}/{name}/deviations"].astype(float))
                for name in quantities
            }
            samples[model] = sampler.Sample(draws, **about)
        return Posterior(*_tables(samples, fit), pd.DataFrame(saved["moves"]), pd.DataFrame(saved["widenings"]))
