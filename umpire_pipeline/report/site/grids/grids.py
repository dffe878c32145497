"""The site's tables. The first column stays in view as a table scrolls, so it is the one that names the row."""

from dataclasses import replace

from umpire_pipeline.report.site.grids import headings as h

GAME_LOG = (h.GAME, h.DATE, *h.OF_A_GAME)
GAMES = (h.GAME, h.DATE, h.UMPIRE, *h.OF_A_GAME)
LEADERS = (h.UMPIRE, h.RANK, h.SKILL, h.GAMES, h.ACCURACY, h.ABOVE_EXPECTED)
UMPIRES = (*LEADERS, h.CONSISTENCY, h.CAREER_SKILL, h.EXTRA_STRIKES, *h.ZONE_FIGURES)
CAREER = (h.SEASON, h.GAMES, h.SKILL, h.CAREER_SKILL, h.EXTRA_STRIKES)

TEAMS = (h.CLUB, h.GAINS[0], h.BY_CHANCE, *h.GAINS[1:], h.WHILE_BATTING)
PLAYERS = (h.PLAYER, h.TEAM, *h.GAINS)
CATCHERS = (h.PLAYER, h.TEAM, *h.FRAMING, *h.GAINS)

# On a team's own page.
OWN_PLAYERS, OWN_CATCHERS = (
    (replace(h.PLAYER, also=(*h.PLAYER.also, "team")), *each[2:]) for each in (PLAYERS, CATCHERS)
)

UMPIRE_CHALLENGES = (h.UMPIRE, h.GAMES, *h.CHALLENGES_OF_AN_UMPIRE)
TEAM_CHALLENGES = (h.CHALLENGING_CLUB, *h.CHALLENGES_OF_A_CHALLENGER, h.BY_THE_RULE)
PLAYER_CHALLENGES = (h.PLAYER, h.TEAM, *h.CHALLENGES_OF_A_CHALLENGER)
PITCHER_CHALLENGES = (h.PLAYER, h.TEAM, *h.CHALLENGES_OF_A_PITCHER)

_ON_THIS_PAGE = replace(h.INNING, link=lambda call: f"?call={call['call_number']}")
GAME_MISSES = (_ON_THIS_PAGE, h.VIDEO, h.STORY, h.WINS, h.RUNS, h.HELPED, h.SITUATION, h.DUEL)
GAME_CHALLENGES = (_ON_THIS_PAGE, h.VIDEO, *h.OF_A_CHALLENGE, h.SITUATION)
WORST_CALLS = (h.GAME, h.DATE, h.INNING, *h.OF_A_LISTED_MISS, h.HELPED, h.SITUATION, h.DUEL, h.UMPIRE, h.VIDEO)
# For a list whose videos may all be in rows that are loaded later.
WORST_CALLS_WITH_VIDEOS = tuple(replace(each, optional=False) if each is h.VIDEO else each for each in WORST_CALLS)

MONTHS = h.OF_A_MONTH
PARKS = h.OF_A_PARK
DIAGNOSTICS = h.OF_A_SAMPLER
FORECASTS = h.OF_A_FORECAST
