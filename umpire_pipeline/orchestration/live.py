"""Games as they end: a sensor sees them, `raw_feeds` stores them, the graph builds them, and `posts` posts them."""

import os
from collections.abc import Iterator
from functools import cache

import dagster as dg
from pydantic import Field

from umpire_pipeline.baseball import calendar, rules
from umpire_pipeline.builds import database
from umpire_pipeline.ingest import tables
from umpire_pipeline.ingest.mlb import stats_api
from umpire_pipeline.ingest.mlb.http import BadReply
from umpire_pipeline.ingest.mlb.services import Mlb
from umpire_pipeline.ingest.raw import storing
from umpire_pipeline.ingest.raw.season import RawSeason
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.live.cards import Cards
from umpire_pipeline.live.following import POLL_S, Look
from umpire_pipeline.live.outbox import Outbox, is_postable
from umpire_pipeline.orchestration import downloads, history, metadata
from umpire_pipeline.orchestration.build import Build, known_failures
from umpire_pipeline.orchestration.results import Result, materialized
from umpire_pipeline.store.home import Home

GROUP = "live"
# A game whose run has failed is tried again after this long.
_RETRY_S = 300


class Games(dg.Config):
    game_pks: list[int] = Field(default=[], description="Finished games of this season.")


@dg.multi_asset(specs=[metadata.spec(tables.RAW_FEEDS, GROUP, {})], pool="mlb")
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
        for table in (tables.RAW_FEEDS, *(downloads.IN_FEEDS if config.game_pks else ())):
            yield materialized(context, build.freshness, table)


@dg.asset(deps=["published_database"], partitions_def=metadata.SEASONS, group_name=GROUP, kinds={"python"})
def posts(context: dg.AssetExecutionContext, config: Games, build: dg.ResourceParam[Build]) -> dg.MaterializeResult:
    """Post these games' published cards to the places in UMPIRE_POST_URLS, each once, and send any that are due."""
    with known_failures():
        outbox = Outbox.from_environment(build.home)
        owed = outbox.owed(config.game_pks, None) if config.game_pks else {}
        for game_pk, game in Cards(build.home).published(list(owed)).items():
            if is_postable(game):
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
    if now.timestamp() < float(context.cursor or 0):
        return dg.SkipReason("No game can have ended yet.")
    try:
        look = Look.take(mlb.live(home), None)
    except BadReply as error:
        return dg.SkipReason(f"The schedule did not come: {error}.")
    season = max((each.day.year for each in look.finished.values()), default=now.year)
    new = sorted(look.finished.keys() - _stored(home, season))
    owed = outbox.owed(look.finished, None)
    postable = [pk for pk, game in Cards(home).published(list(owed)).items() if is_postable(game)]
    if not (new or postable):
        # A game that is stored may still have to be built before it is posted.
        quiet_s = min(look.seconds_until_the_next, _RETRY_S) if owed else look.seconds_until_the_next
        context.update_cursor(str(now.timestamp() + quiet_s - POLL_S))
        return dg.SkipReason("No game has ended since the last look.")
    games = {"posts": [*postable, *(pk for pk in new if pk in owed)]} | ({"raw_feeds": new} if new else {})
    return dg.RunRequest(
        run_key=f"{new}-{postable}-{now.timestamp() // _RETRY_S:.0f}",
        partition_key=str(season),
        asset_selection=None if new else [posts.key],
        run_config={"ops": {step: {"config": {"game_pks": pks}} for step, pks in games.items()}},
    )


def _stored(home: Home, season: int) -> set[int]:
    """The games that need no feed."""
    feeds = RawSeason(RawStore(home), season).read(tables.RAW_FEEDS).to_dicts()
    whole = database.query(home, f"select game_pk from games where season = {season:d} and is_complete")
    return {row["game_pk"] for row in [*whole, *(feed for feed in feeds if feed["game_state"] in rules.PLAYED_STATES)]}
