"""The commands. Those that build import Dagster when they run; the others never do."""

import io
import os
import shlex
import sys
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import click
import duckdb

from umpire_pipeline import parallel
from umpire_pipeline.baseball import calendar
from umpire_pipeline.baseball.calendar import Dates
from umpire_pipeline.builds import changes, planning, run_config, systems
from umpire_pipeline.builds import status as statuses
from umpire_pipeline.builds.freshness import Freshness
from umpire_pipeline.cli import live, reading, terminal
from umpire_pipeline.cli.options import FILE, SEASON, DayOrMonth, Ids, window, with_run_config
from umpire_pipeline.errors import UmpireError, storage_failure
from umpire_pipeline.ingest import migration
from umpire_pipeline.ingest.raw import ledger
from umpire_pipeline.ingest.raw.store import RawStore
from umpire_pipeline.live import outbox
from umpire_pipeline.live.cards import club_codes
from umpire_pipeline.report import words
from umpire_pipeline.store.home import DATA_LOCK, DEMO_HOME, Home

# Offline, it only makes the raw assets show what was imported.
_WITH_RAW_ASSETS = "update_season"


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (UmpireError, OSError, duckdb.IOException) as error:
            terminal.complain(f"Error: {error if isinstance(error, UmpireError) else storage_failure(error)}")
            ctx.exit(1)


class _Builds(click.Command):
    """A command that writes to a home. Where it could not finish, it does not start."""

    def invoke(self, ctx: click.Context) -> Any:
        systems.require_one_that_builds()
        return super().invoke(ctx)


@click.group(cls=_Commands, commands=[live.card, live.today, live.watch, reading.export, reading.games, reading.report])
@click.version_option(package_name="umpire-pipeline")
def main() -> None:
    """Grade plate umpires from Statcast pitches. Data and results live in $UMPIRE_HOME, or ./umpire_data."""
    parallel.sweep_seldom()
    # The matrices are small, and BLAS's idle threads spin on the cores that DuckDB needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Redirected output on Windows is in a code page that lacks some of a card's signs.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


@contextmanager
def _building(home: Home, seasons: Collection[int], config: Path | None = None) -> Iterator[list[str]]:
    """Show progress, then the lines that were added to the list, then what is published of these seasons."""
    # Wrong parameters are refused before any work.
    for file in filter(None, (home.run_config, config)):
        if ignored := run_config.load(file).ignored:
            terminal.say(run_config.ignored_message(file, ignored), "yellow")
    lines: list[str] = []
    try:
        with terminal.showing_progress():
            yield lines
    finally:
        for line in lines:
            terminal.say(words.printable(line))
    found = statuses.published(home)
    totals, notes = ([row for row in rows if row["season"] in seasons] for rows in (found.seasons, found.notes))
    terminal.show_seasons(totals, notes, home.is_simulated)
    if totals or notes:
        terminal.say(f"\nDatabase: {home.database}\nSite:     {home.site / 'index.html'}")
    else:
        terminal.say("There are no games to grade yet.")


@main.command(cls=_Builds)
def demo() -> None:
    """Simulate a small league and build everything."""
    from umpire_pipeline.ingest import importing
    from umpire_pipeline.ingest.simulated import season
    from umpire_pipeline.orchestration import runner

    home = Home.from_environment(DEMO_HOME)
    migration.open_home(home, simulated=True)
    with _building(home, season.DEMO_SEASONS):
        season.forget_earlier_demo(RawStore(home))
        with home.scratch() as scratch:
            files = season.write_files(
                (game for year in season.DEMO_SEASONS for game in season.play_season(year)), scratch
            )
            seasons = importing.import_files(home, [files.pitches], files.umpires, files.challenges).seasons
        runner.build(home, seasons, job=_WITH_RAW_ASSETS)
    terminal.say(f"Dagster:  UMPIRE_HOME={shlex.quote(str(home.root))} umpire ui")


@main.command("import", cls=_Builds)
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--umpires", type=FILE, help="A table of game_pk, umpire_name and, if known, umpire_id.")
@click.option(
    "--challenges",
    type=FILE,
    help="A table of game_pk, at_bat_number, pitch_number, challenger, is_overturned and, if known, challenger_id.",
)
@click.option("--players", type=FILE, help="A table of player_id, player_name, or the Chadwick register.")
@click.option("--date-order", type=click.Choice(["mdy", "dmy"]), help="How to read dates such as 4/5/24.")
@with_run_config
def import_(
    paths: tuple[Path, ...],
    umpires: Path | None,
    challenges: Path | None,
    players: Path | None,
    date_order: Any,
    config: Path | None,
) -> None:
    """Store Statcast files, folders or zip archives, and build their seasons."""
    if not (paths or umpires or challenges or players):
        raise click.UsageError("Give at least one file or folder, or --umpires, --challenges or --players.")
    from umpire_pipeline.ingest import importing

    home = migration.open_home(Home.from_environment(), simulated=False)
    seasons: set[int] = set()
    with _building(home, seasons, config) as said:
        with ThreadPoolExecutor() as meanwhile:
            # Loading Dagster takes a second, in which other cores can read files.
            meanwhile.submit(import_module, "umpire_pipeline.orchestration.runner")
            imported = importing.import_files(home, paths, umpires, challenges, date_order, players)
            said += imported.said
            seasons |= imported.seasons or set(planning.known_seasons(home))
            before = changes.snapshot(home, seasons)
        from umpire_pipeline.orchestration import runner

        runner.build(home, imported.seasons, config, _WITH_RAW_ASSETS)
        said += changes.since(before, home) + changes.left_out(home, imported.sources)


def _existing_home() -> Home:
    home = Home.from_environment()
    if not home.exists:
        raise UmpireError(f"Nothing is stored in {home.root} yet. Run `umpire import` or `umpire update` first.")
    return migration.open_home(home)


@main.command()
def imports() -> None:
    """List what was imported or downloaded."""
    home = _existing_home()
    listed = ledger.entries(RawStore(home))
    terminal.show_entries(listed, ledger.sizes(listed), home.is_simulated)


@main.command(cls=_Builds)
@click.argument("ids", nargs=-1, required=True, type=Ids())
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(ids: tuple[range, ...], yes: bool) -> None:
    """Withdraw imports or downloads, and build without them. IDS are those of `umpire imports`, such as 3 or 5-9."""
    home = _existing_home()
    chosen = ledger.chosen(raw := RawStore(home), ids)
    if chosen:
        terminal.show_entries(chosen, ledger.sizes(chosen), home.is_simulated)
    else:
        terminal.say("That is already out of the store. Any build that was left undone follows.")
    if chosen and not yes:
        click.confirm("Delete these from the store? Only importing or downloading them again undoes it.", abort=True)
    from umpire_pipeline.orchestration import runner

    seasons = planning.known_seasons(home)
    with _building(home, seasons) as said:
        before = changes.snapshot(home, seasons)
        ledger.forget(raw, chosen)
        runner.build(home, [])
        said += changes.since(before, home)


@main.command(cls=_Builds)
@click.argument("seasons", nargs=-1, type=SEASON)
@click.option("--since", type=DayOrMonth(), help="Only games from this date or month on.")
@click.option("--until", type=DayOrMonth(), help="Only games through this date or month.")
@click.option("--stored", is_flag=True, help="Only complete the games that are already here.")
@click.option("--again", is_flag=True, help="Download these dates even if they are settled.")
@with_run_config
def update(
    seasons: tuple[int, ...], since: Dates | None, until: Dates | None, stored: bool, again: bool, config: Path | None
) -> None:
    """Download what is missing or may have changed, then build.

    Without SEASONS: those of the dates given, or with --stored those already here, or else the latest with games.
    """
    first, last = window(since, until)
    from umpire_pipeline.orchestration import runner

    home = migration.open_home(Home.from_environment())
    chosen = seasons or planning.seasons_to_update(home, calendar.now().date(), first, last, stored)
    with _building(home, chosen, config):
        dates = {name: str(day) for name, day in (("since", first), ("until", last)) if day}
        runner.update(home, chosen, config, stored=stored, again=again, **dates)


@main.command(cls=_Builds)
@click.argument("seasons", nargs=-1, type=SEASON)
@click.option("--force", is_flag=True, help="Compute everything again, even what is current.")
@with_run_config
def build(seasons: tuple[int, ...], force: bool, config: Path | None) -> None:
    """Build what is out of date, from what is stored; in every season by default."""
    home = Home.from_environment()
    if not (home.exists and (loaded := planning.known_seasons(home))):
        raise UmpireError(f"No pitches are stored in {home.root}. Run `umpire import` or `umpire update` first.")
    migration.open_home(home)
    with _building(home, seasons or loaded, config) as said:
        # A run in progress may leave nothing to do.
        with home.lock(DATA_LOCK):
            now = Freshness(home)
            due = [each for each in seasons or loaded if force or planning.needs_building(now, each, config)]
            is_current = not due and not (seasons and planning.due(home))
        if is_current:
            said.append("Everything is up to date.")
        else:
            from umpire_pipeline.orchestration import runner

            runner.build(home, due, config, force=force)


@main.command(cls=_Builds)
@click.option("--nightly", is_flag=True, help="Turn the nightly schedule on.")
@click.option("--live", "is_live", is_flag=True, help="Store, build and post each game as it ends.")
@click.option("--team", "teams", multiple=True, help="With --live, post only this team's games.")
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
def ui(nightly: bool, is_live: bool, teams: tuple[str, ...], port: int) -> None:
    """Open Dagster's UI and daemon on loopback."""
    from umpire_pipeline.orchestration import ui as dagster_ui

    home = migration.open_home(Home.from_environment())
    if teams and not is_live:
        raise click.UsageError("--team goes with --live.")
    codes = club_codes(teams) or []
    for place in outbox.Outbox.from_environment(home).places if is_live else []:
        terminal.say(f"{'Games of ' + ', '.join(codes) if codes else 'All games'} will be posted to {place.name}.")
    terminal.say(f"Dagster is starting at http://{dagster_ui.HOST}:{port} for {home.root}. Ctrl-C stops it.")
    dagster_ui.serve(home, port, nightly, is_live, codes)


@main.command()
@click.option("--check", is_flag=True, help="Exit with 1 if a run failed, or anything is out of date or missing.")
def status(check: bool) -> None:
    """Say what each season holds, and what is missing, partial or set aside."""
    home = Home.from_environment()
    for doubt in outbox.doubts(home):
        terminal.say(doubt, "yellow")
    if not home.exists:
        for refusal in outbox.refusals(home):
            terminal.say(refusal, "red")
        message = f"Nothing is stored in {home.root} yet. Run `umpire import`, `umpire update` or `umpire demo`."
        if check:
            raise UmpireError(message)
        terminal.say(message)
        return
    found = statuses.read(home, calendar.now())
    terminal.show_seasons(found.seasons, found.notes, home.is_simulated)
    if not (found.seasons or found.notes):
        terminal.say(f"No games are published in {home.root} yet.")
    found.problems.extend(outbox.refusals(home))
    for remark in found.remarks:
        terminal.say(remark, "yellow")
    for problem in found.problems:
        terminal.say(problem, "red")
    if check and found.problems:
        raise SystemExit(1)
