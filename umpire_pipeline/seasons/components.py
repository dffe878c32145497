"""Correlations and principal components of umpires' season figures."""

import numpy as np
import pandas as pd

INDICES = ["i_r1", "i_r10", "i_ch", "i_ach"]
ACCURACIES = ["consensus_accuracy", "rulebook_accuracy"]
FIGURES = [*INDICES, *ACCURACIES, "zone_size_sqft", "walk_rate", "strikeout_rate"]

# The way that each figure must point for a component to earn the name.
MEANINGS = {
    "zone quality": dict.fromkeys(ACCURACIES, 1) | dict.fromkeys(INDICES, -1),
    "pitcher friendliness": {"zone_size_sqft": 1, "strikeout_rate": 1, "walk_rate": -1},
}


def _name(loadings: pd.Series) -> tuple[str | None, float]:
    """A name whose figures all point its way and hold most of the component, and the sign that makes them so."""
    for name, directions in MEANINGS.items():
        aligned = loadings[list(directions)] * pd.Series(directions)
        if abs(np.sign(aligned).sum()) == len(aligned) and (aligned**2).sum() > 0.5:
            return name, np.sign(aligned.iloc[0])
    return None, np.sign(loadings[loadings.abs().idxmax()])


def analyze(umpires: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The correlation matrix, the components' loadings and the umpires' scores.

    All are empty unless more umpires than figures have all nine.
    """
    figures = umpires.set_index("umpire_id")[FIGURES].astype(float).dropna()
    if len(figures) <= len(FIGURES) or (figures.std() == 0).any():
        return pd.DataFrame(), pd.DataFrame(), pd.DataFrame()
    from sklearn.decomposition import PCA

    standardized = (figures - figures.mean()) / figures.std()
    analysis = PCA().fit(standardized)

    components, scores, used_names = [], [], set()
    for number, (share, vector) in enumerate(
        zip(analysis.explained_variance_ratio_, analysis.components_, strict=True), 1
    ):
        loadings = pd.Series(vector, pd.Index(FIGURES, name="figure"), name="loading")
        name, sign = _name(loadings)
        about = {"component": number, "component_name": None if name in used_names else name}
        used_names.add(name)
        components.append((sign * loadings).reset_index().assign(variance_explained=share, **about))
        scores.append((sign * standardized @ loadings).rename("component_score").reset_index().assign(**about))
    pairs = figures.corr().stack().rename_axis(["figure", "other_figure"]).rename("correlation").reset_index()
    return pairs, pd.concat(components, ignore_index=True), pd.concat(scores, ignore_index=True)
