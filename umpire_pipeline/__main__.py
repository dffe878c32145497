"""`python -m umpire_pipeline` is the `umpire` command."""

from umpire_pipeline.cli.main import main

main(prog_name="umpire")
