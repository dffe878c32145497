"""Runs Dagster's web server and daemon on loopback, until either stops."""

import os
import signal
import socket
import subprocess
import sys
import time

import dagster as dg
from dagster._core.scheduler.instigation import InstigatorStatus

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.orchestration import instance
from umpire_pipeline.warehouse.home import Home

HOST = "127.0.0.1"
_DEFINITIONS = ("--module-name", "umpire_pipeline.definitions", "--log-level", "warning")
_DAEMON = "from dagster._daemon.cli import main; main()"


def serve(home: Home, port: int, nightly: bool) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise UmpireError(f"Port {port} cannot be used ({error.strerror}). Choose another with --port.") from error
    if home.is_locked("ui"):
        raise UmpireError(f"`umpire ui` is already running on {home.root}. Use that one, or stop it first.")

    with instance.open_instance(home) as history:
        for state in history.all_instigator_state():
            # A schedule that was once switched off in the UI would otherwise stay off.
            if nightly and state.instigator_name == "nightly" and state.status == InstigatorStatus.STOPPED:
                history.delete_instigator_state(state.instigator_origin_id, state.selector_id)
    environment = os.environ | {
        "UMPIRE_HOME": str(home.root),
        "DAGSTER_HOME": str(instance.dagster_home(home)),
        "UMPIRE_NIGHTLY": str(int(nightly)),
    }
    settings = ("--instance-ref", dg.serialize_value(instance.reference(home)))
    commands = (["-m", "dagster_webserver", "--host", HOST, "--port", str(port)], ["-c", _DAEMON, "run"])
    # systemd stops a service with SIGTERM.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with home.lock("ui"):
        servers = [
            subprocess.Popen(
                [sys.executable, *command, *_DEFINITIONS, *settings], env=environment, cwd=instance.dagster_home(home)
            )
            for command in commands
        ]
        try:
            while all(server.poll() is None for server in servers):
                time.sleep(0.5)
            raise UmpireError("Dagster stopped on its own; its messages are above. Run `umpire ui` again.")
        except KeyboardInterrupt:
            pass
        finally:
            for server in servers:
                server.send_signal(signal.SIGINT)
            for server in servers:
                server.wait()
