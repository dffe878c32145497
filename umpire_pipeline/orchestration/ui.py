"""Runs `dg dev` on a home, on this machine alone."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import yaml

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.orchestration import history
from umpire_pipeline.store.home import Home

HOST = "127.0.0.1"
WORKSPACE = {
    "load_from": [{"python_module": {"module_name": "umpire_pipeline.definitions", "location_name": "umpire_pipeline"}}]
}


def serve(home: Home, port: int, nightly: bool, is_live: bool, posted_teams: list[str]) -> None:
    if home.is_locked("ui"):
        raise UmpireError(f"`umpire ui` is already running on {home.root}. Use that one, or stop it first.")
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise UmpireError(f"Port {port} cannot be used ({error.strerror}). Choose another with --port.") from error
    with home.lock("ui"), history.dagster_home(home) as dagster_home:
        folder = dagster_home.parent
        (folder / "workspace.yaml").write_text(yaml.dump(WORKSPACE), encoding="utf-8")
        environment = os.environ | {"UMPIRE_HOME": str(home.root), "DAGSTER_HOME": str(dagster_home)}
        environment |= {"UMPIRE_NIGHTLY": str(int(nightly)), "UMPIRE_LIVE": str(int(is_live))}
        environment["UMPIRE_POST_TEAMS"] = " ".join(posted_teams)
        _forget_that_they_were_stopped(home, ["nightly"] * nightly + ["finished_games"] * is_live)
        dg = [sys.executable, "-c", "from dagster_dg_cli.cli import main; main()"]
        options = ["--workspace", "workspace.yaml", "--host", HOST, "--port", str(port), "--log-level", "warning"]
        # systemd stops a service with SIGTERM, and a shell starts a background job with SIGINT ignored.
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, signal.default_int_handler)
        # In a session of its own it is told to stop once, by this process, and not by the terminal too.
        with subprocess.Popen([*dg, "dev", *options], env=environment, cwd=folder, start_new_session=True) as server:
            with suppress(KeyboardInterrupt):
                server.wait()
                raise UmpireError("Dagster stopped on its own; its messages are above. Run `umpire ui` again.")
            server.send_signal(signal.SIGINT)


def _forget_that_they_were_stopped(home: Home, names: list[str]) -> None:
    """A schedule or sensor that was once switched off in the UI would otherwise stay off."""
    with history.open_instance(home) as instance:
        for state in instance.all_instigator_state():
            if state.instigator_name in names and state.status.name == "STOPPED":
                instance.delete_instigator_state(state.instigator_origin_id, state.selector_id)
