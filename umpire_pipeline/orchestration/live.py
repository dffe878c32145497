"""Games as they end: a sensor sees them, `raw_feeds` stores them, the graph builds them, and `posts` posts them."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import dagster as dg
from pydantic import Field, TypeAdapter

from umpire_pipeline.baseball import calendar
from umpire_pipeline.builds import database
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.ingest import tables
from umpire_pipeline.ingest.mlb import stats_api
from umpire_pipeline.ingest.mlb.http import BadReply
from umpire_pipeline.ingest.mlb.services import Mlb
from umpire_pipeline.ingest.raw import storing
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.live.cards import Cards
from umpire_pipeline.live.following import POLL_S, Look, Retries
from umpire_pipeline.live.outbox import Outbox
from umpire_pipeline.orchestration import downloads, history, metadata
from umpire_pipeline.orchestration.build import Build, known_failures
from umpire_pipeline.orchestration.results import Result, materialized
from umpire_pipeline.store.fingerprint import code_version
from umpire_pipeline.store.home import DATA_LOCK, Home

# In one group, the graph's first asset and its last would be drawn as a loop.
GROUPS = FEEDS_GROUP, POSTS_GROUP = "feeds", "posting"


@dataclass
class Cursor:
    asleep_until: float = 0
    retries: Retries = field(default_factory=Retries)


def _posted_teams() -> list[str] | None:
    return os.environ.get("UMPIRE_POST_TEAMS", "").split() or None


class Games(dg.Config):
    game_pks: list[int] = Field(default=[], description="Finished games of this season.")


@dg.multi_asset(specs=[metadata.spec(tables.RAW_FEEDS, FEEDS_GROUP, {})], pool="mlb")
def raw_feeds(
    context: dg.AssetExecutionContext, config: Games, build: dg.ResourceParam[Build], mlb: dg.ResourceParam[Mlb]
) -> Iterator[Result]:
    """Store these games' feeds. One that fails costs no other, and the sensor asks for it again."""
    raw = RawStore(build.home)
    with known_failures():
        api = cache(lambda: mlb.live(build.home))
        for game_pk in config.game_pks:
            try:
                if (feed := stats_api.feed(api(), game_pk)).is_over:
                    storing.add_live_feed(raw, feed)
                else:
                    context.log.warning(f"The feed of game {game_pk} does not show its end yet.")
            except BadReply as error:
                context.log.warning(f"The feed of game {game_pk} did not come: {error}.")
        touched = (tables.RAW_FEEDS, *(downloads.IN_FEEDS if config.game_pks else ()))
        # Not the run's own view of the home, which would then miss what a later step downloads.
        with build.home.lock(DATA_LOCK):
            freshness = Freshness(build.home)
            results = [materialized(context, freshness, table) for table in touched]
    yield from results


@dg.asset(
    deps=["published_database"],
    partitions_def=metadata.SEASONS,
    group_name=POSTS_GROUP,
    kinds={"python"},
    code_version=code_version("live"),
)
def posts(context: dg.AssetExecutionContext, config: Games, build: dg.ResourceParam[Build]) -> dg.MaterializeResult:
    """Post these games' published cards to the places in UMPIRE_POST_URLS, each once, and send any that are due."""
    with known_failures():
        outbox = Outbox.from_environment(build.home)
        owed = outbox.owed(config.game_pks, _posted_teams()) if config.game_pks else {}
        for game_pk, game in Cards(build.home).published(list(owed)).items():
            if not game.why_unfit_to_post:
                outbox.queue(game, owed[game_pk])
        news = list(outbox.send())
    if troubles := [each.text for each in news if each.is_trouble]:
        raise dg.Failure("\n".join(troubles), allow_retries=False)
    return dg.MaterializeResult(metadata={"sent": metadata.markdown_table({"post": each.text} for each in news)})


grade_finished_games = dg.define_asset_job(
    "grade_finished_games",
    selection=dg.AssetSelection.all() - dg.AssetSelection.groups(downloads.GROUP),
    description="Store the feeds of games that have ended, build and publish their season, and post their cards.",
)


@dg.sensor(
    job=grade_finished_games,
    minimum_interval_seconds=int(POLL_S),
    default_status=dg.DefaultSensorStatus.RUNNING
    if os.environ.get("UMPIRE_LIVE") == "1"
    else dg.DefaultSensorStatus.STOPPED,
)
def finished_games(
    context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home], mlb: dg.ResourceParam[Mlb]
) -> dg.RunRequest | dg.SkipReason:
    """Ask the schedule while games are on, and start a run for those that have ended."""
    outbox, now = Outbox.from_environment(home), calendar.now()
    if history.has_unfinished_runs(context.instance):
        return dg.SkipReason("Waiting for the runs in progress.")
    if outbox.seconds_until_due() == 0:
        return dg.RunRequest(partition_key=str(now.year), asset_selection=[posts.key])
    cursor = TypeAdapter(Cursor).validate_json(context.cursor or "{}")
    if now.timestamp() < cursor.asleep_until:
        return dg.SkipReason("No game can have ended yet.")
    try:
        look = Look.take(mlb.live(home), None)
    except BadReply as error:
        return dg.SkipReason(f"The schedule did not come: {error}.")
    season = max((each.day.year for each in look.finished.values()), default=now.year)
    followed = [pk for pk, each in look.finished.items() if each.is_of(_posted_teams())]
    owed, done = outbox.owed(followed, _posted_teams()), _done(home, season)
    due = cursor.retries.due([pk for pk in look.finished if pk not in done or (pk in owed and done[pk])])
    cursor.asleep_until = now.timestamp() + cursor.retries.sleep_s(look) - POLL_S
    context.update_cursor(TypeAdapter(Cursor).dump_json(cursor).decode())
    if not due:
        return dg.SkipReason("No game has ended since the last look.")
    new = [pk for pk in due if pk not in done]
    games = {"posts": [pk for pk in due if pk in owed]} | ({"raw_feeds": new} if new else {})
    return dg.RunRequest(
        partition_key=str(season),
        asset_selection=None if new else [posts.key],
        run_config={"ops": {step: {"config": {"game_pks": pks}} for step, pks in games.items()}},
    )


def _done(home: Home, season: int) -> dict[int, bool]:
    """The published games that no feed would improve, each with whether it can be posted."""
    select = f"""select game_pk, accuracy is not null and not is_thinly_tracked as is_fit from game_scorecards
        where season = {season:d} and is_complete and (is_fit or pitch_source = 'savant')"""
    return {row["game_pk"]: row["is_fit"] for row in database.query(home, select)}
