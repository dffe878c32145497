"""The regular season's totals for umpires, teams and players."""

from pathlib import Path

from umpire_pipeline.baseball.season import Season
from umpire_pipeline.seasons import careers, challenge_boards, components, pooling, tables
from umpire_pipeline.store.engine import Rows, Stored
from umpire_pipeline.store.sql import select, subquery
from umpire_pipeline.store.table_asset import ALL_EARLIER, table_asset

HERE = Path(__file__).parent


@table_asset(tables.UMPIRE_SEASONS, kinds={"numpy"}, earlier_seasons={"game_scorecards": ALL_EARLIER})
def umpire_seasons(
    game_scorecards: Stored,
    game_consistency: Stored,
    clean_pitches: Stored,
    umpire_zone_figures: Stored,
    umpire_extras: Stored,
    season: Season,
) -> Rows:
    """Total each umpire's games, and pool accuracy above expected across umpires and over his career."""
    games = select(HERE / "umpire_games.sql", game_scorecards=game_scorecards).to_pandas()
    return select(
        HERE / "umpire_seasons.sql",
        season=season.year,
        game_scorecards=game_scorecards,
        game_consistency=game_consistency,
        clean_pitches=clean_pitches,
        umpire_skill=pooling.skill(games[games["season"] == season.year]),
        career_skill=careers.career_skill(games, season.year),
        umpire_extras=umpire_extras,
        umpire_zone_figures=umpire_zone_figures,
    )


@table_asset(
    tables.UMPIRE_CORRELATIONS, tables.UMPIRE_COMPONENTS, tables.UMPIRE_COMPONENT_SCORES, kinds={"scikitlearn"}
)
def principal_components(umpire_seasons: Stored) -> tuple[Rows, Rows, Rows]:
    """Find the few ways in which umpires mostly differ."""
    return components.analyze(umpire_seasons.to_pandas())


@table_asset(tables.GAINS, monthly=True)
def gains(called_pitches: Stored, games: Stored) -> Rows:
    """Total the misses for and against each player."""
    calls = subquery(HERE / "season_calls.sql", called_pitches=called_pitches, games=games)
    return select(HERE / "gains.sql", season_calls=calls)


@table_asset(tables.TEAM_SEASONS, tables.PLAYER_SEASONS, tables.PLAYER_TEAM_SEASONS)
def who_gained(gains: Stored, players: Stored, framing: Stored) -> tuple[Rows, ...]:
    """Total each team's and player's games."""
    return (
        select(HERE / "team_seasons.sql", gains=gains),
        *(
            select(HERE / "player_seasons.sql", gains=gains, players=players, framing=framing, by_team=by_team)
            for by_team in (False, True)
        ),
    )


@table_asset(
    tables.UMPIRE_CHALLENGES,
    tables.TEAM_CHALLENGES,
    tables.PLAYER_CHALLENGES,
    tables.PLAYER_TEAM_CHALLENGES,
    kinds={"numpy"},
)
def challenges(called_pitches: Stored, games: Stored, players: Stored, challenge_model: Stored) -> tuple[Rows, ...]:
    """Total the ABS challenges against what typical players would have done, and pool the differences."""
    calls = subquery(HERE / "season_calls.sql", called_pitches=called_pitches, games=games)
    parts = subquery(HERE / "challenge_parts.sql", season_calls=calls, challenge_model=challenge_model)
    totals, by_team = (
        select(HERE / "challenge_totals.sql", challenge_parts=parts, by_team=each).to_pandas() for each in (False, True)
    )
    chances = select(HERE / "challenge_chances.sql", challenge_parts=parts).to_pandas()
    return challenge_boards.boards(totals, by_team, chances, players.to_pandas())


@table_asset(tables.FORECAST_RECORD, kinds={"numpy"})
def forecast_record(game_scorecards: Stored, called_pitches: Stored) -> Rows:
    """Score each forward-looking figure on the games that came after it."""
    games = select(HERE / "umpire_games.sql", game_scorecards=game_scorecards).to_pandas()
    return select(
        HERE / "forecast_record.sql",
        game_scorecards=game_scorecards,
        called_pitches=called_pitches,
        earlier_skills=pooling.skill_before_each_month(games),
    )
