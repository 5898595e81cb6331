"""The `evalkit` command."""

import argparse
import re

from evalkit._files import bundled


def main() -> None:
    """Run `evalkit lab [JUPYTERLAB OPTIONS]`."""
    parser = argparse.ArgumentParser(prog="evalkit", allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser(
        "lab",
        help="open the course in JupyterLab",
        description="Open the course in JupyterLab. Other options go on to JupyterLab.",
        allow_abbrev=False,
    )
    _, options = parser.parse_known_args()

    from jupyterlab.labapp import LabApp  # slow, and `--help` does not need it

    LabApp.launch_instance([*_defaults(options), *options])  # type: ignore[no-untyped-call]


def _defaults(options: list[str]) -> list[str]:
    """Our settings, less any that the options make: Jupyter refuses one given twice.

    The token and the address stay Jupyter's own.
    """
    ours = {
        "(notebook|root)[-_]dir": f"--ServerApp.root_dir={bundled('notebooks')}",
        "default[-_]url": "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
        "allow[-_]root": "--allow-root",  # root is the usual user in a container
    }
    given = " ".join(option.partition("=")[0] for option in options)
    return [flag for name, flag in ours.items() if not re.search(name, given)]
