"""From a question as a user types it to its answer."""

from umpire_pipeline.baseball import clubs
from umpire_pipeline.baseball.calendar import Dates
from umpire_pipeline.baseball.rules import FIRST_ABS_SEASON
from umpire_pipeline.errors import UmpireError
from umpire_pipeline.report import names, queries, words
from umpire_pipeline.report.answers import challenging, club, league, rosters, scouting, umpire
from umpire_pipeline.report.answers.answer import Answer
from umpire_pipeline.store.engine import Connection, literal


def _find_club(connection: Connection, typed: str, season: int | None = None) -> tuple[str, int]:
    """Its code, and that season or else its latest."""
    codes = literal(names.find_team(typed, queries.teams(connection)))
    played = connection.sql(
        f"""select distinct * from (select season, unnest([home_team, away_team]) as code from game_scorecards)
        where list_contains({codes}, code) order by all"""
    ).fetchall()
    if not (found := [(code, year) for year, code in played if season in (None, year)]):
        seasons = words.listed([str(year) for year, _ in played])
        raise UmpireError(
            f"No {season} game of the {words.team(played[-1][1], played[-1][0])} is published. Try {seasons}."
        )
    return found[-1]


def about_a_club(connection: Connection, team: str, season: int | None, dates: Dates | None) -> Answer:
    """Without dates, that season or its latest."""
    code, season = _find_club(connection, team, season)
    its_club = clubs.club_of(code)
    games = club.games(connection, dates or Dates.of_season(season))
    if not (found := club.load(connection, games, only=[its_club])):
        when = words.date_span(*dates) if dates else f"in {season}"
        raise UmpireError(
            f"The {words.team(code, season)} have no complete, graded game {when}. "
            f"`umpire games --team {code}` lists those that are published."
        )
    return found[its_club]


def about_challenges(connection: Connection, team: str, season: int | None, is_simulated: bool) -> Answer:
    code, season = _find_club(connection, team, season)
    if season < FIRST_ABS_SEASON:
        has_later = max(queries.seasons(connection)) >= FIRST_ABS_SEASON
        remedy = "Leave out --season." if has_later else f"`umpire update {FIRST_ABS_SEASON}` fetches a later season."
        raise UmpireError(f"Calls could not be challenged in {season}. {remedy}")
    if not (found := challenging.load(connection, season, is_simulated).get(code)):
        raise UmpireError(
            f"The {words.team(code, season)} have no complete, graded ABS game in the {season} regular season. "
            "`umpire status` says what is missing."
        )
    return found


def about_an_umpire(connection: Connection, name: str, team: str | None) -> Answer:
    if name.upper() in clubs.CODES:
        raise UmpireError(f'"{name}" is a club, so give it with --team.')
    umpire_id, seasons = names.find(name, queries.umpires(connection), "umpire"), queries.seasons(connection)
    if not (report := scouting.load(connection, seasons).get(umpire_id)):
        raise UmpireError(f'"{name}" has no complete, graded regular-season game, so there is nothing to report yet.')
    for_the_club = []
    if team is not None:
        code, season = _find_club(connection, team)
        if not (roster := rosters.load(connection, seasons).get(clubs.club_of(code))):
            raise UmpireError(
                f"None of the {words.team(code, season)} has {rosters.LEAST_GAMES} graded games yet. Leave out --team."
            )
        for_the_club = roster.sections(rosters.shifts_of(report))
    return umpire.answer(report, umpire.extreme_games(connection, seasons)[umpire_id], for_the_club)


def about_the_league(connection: Connection, is_simulated: bool) -> Answer:
    return league.answer(league.months(connection, queries.seasons(connection)), is_simulated)
