"""Runs Dagster's code server, web server and daemon on this machine alone, until one of them stops."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import dagster as dg
import yaml
from dagster._core.scheduler.instigation import InstigatorStatus

from umpire_pipeline.errors import UmpireError
from umpire_pipeline.orchestration import instance
from umpire_pipeline.warehouse.home import Home

HOST = "127.0.0.1"
LOCATION = "umpire_pipeline"
STOP_WITHIN_S = 20


def serve(home: Home, port: int, nightly: bool) -> None:
    if home.is_locked("ui"):
        raise UmpireError(f"`umpire ui` is already running on {home.root}. Use that one, or stop it first.")
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise UmpireError(f"Port {port} cannot be used ({error.strerror}). Choose another with --port.") from error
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
    shared = ["--instance-ref", dg.serialize_value(instance.reference(home)), "--log-level", "warning"]
    servers: list[subprocess.Popen[bytes]] = []
    # systemd stops a service with SIGTERM, and a shell starts a background job with SIGINT ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt), home.lock("ui"), TemporaryDirectory() as folder, ExitStack() as running:

        def start(*arguments: str | Path) -> None:
            servers.append(subprocess.Popen([sys.executable, *arguments, *shared], env=environment, cwd=folder))
            running.callback(_stop, servers[-1])

        # With a code server of its own, the daemon would start a new one, and import everything, every minute.
        address, workspace = Path(folder) / "code.sock", Path(folder) / "workspace.yaml"
        workspace.write_text(
            yaml.dump({"load_from": [{"grpc_server": {"socket": str(address), "location_name": LOCATION}}]})
        )
        start("-m", "dagster", "api", "grpc", "--socket", address, "--module-name", "umpire_pipeline.definitions")
        _wait(servers, until=address.exists)
        start("-m", "dagster_webserver", "--workspace", workspace, "--host", HOST, "--port", str(port))
        start("-c", "from dagster._daemon.cli import main; main()", "run", "--workspace", workspace)
        _wait(servers, until=lambda: False)


def _wait(servers: list[subprocess.Popen[bytes]], until: Callable[[], bool]) -> None:
    while not until():
        if any(server.poll() is not None for server in servers):
            raise UmpireError("Dagster stopped on its own; its messages are above. Run `umpire ui` again.")
        time.sleep(0.2)


def _stop(server: subprocess.Popen[bytes]) -> None:
    server.send_signal(signal.SIGINT)
    try:
        server.wait(STOP_WITHIN_S)
    except subprocess.TimeoutExpired:
        server.kill()
