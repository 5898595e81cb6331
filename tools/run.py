"""Open the course or run its tests, with nothing installed but Python 3.11 or later.

    python3 tools/run.py lab           open the course in JupyterLab
    python3 tools/run.py lab FOLDER    copy it to FOLDER, and open it there
    python3 tools/run.py report ...    the same as evalkit report; also homework, grade
    python3 tools/run.py test          run the unit tests and the lessons' tests
    python3 tools/run.py test --all    add students' copies, browsers and installs
    python3 tools/run.py ...           run any command in the project's environment

Further arguments are passed on. The environments are .launcher and .venv, in the clone.
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".launcher"
BIN, EXE = ("Scripts", ".exe") if os.name == "nt" else ("bin", "")
OF_EVALKIT = {
    name: ["evalkit", name] for name in ("lab", "report", "homework", "grade")
}
COMMANDS = OF_EVALKIT | {"test": ["pytest", "--numprocesses=auto"]}

# Windows allows paths of 259 characters. The longest in .venv adds 162 to the clone's.
LONGEST_ROOT = 97


def has_long_paths() -> bool:
    if os.name != "nt":
        return True
    import winreg

    place = r"SYSTEM\CurrentControlSet\Control\FileSystem"
    try:
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, place) as key:
            return winreg.QueryValueEx(key, "LongPathsEnabled")[0] == 1
    except OSError:
        return False


def private_uv() -> Path:
    """Install uv where it disturbs nothing, unless it is there already."""
    uv = HOME / BIN / f"uv{EXE}"
    if uv.exists():
        return uv
    print("First run: setting up. This needs the network, once.", flush=True)
    try:
        venv.create(HOME, with_pip=True, clear=True)
        install = [HOME / BIN / f"python{EXE}", "-m", "pip", "install"]
    except (subprocess.CalledProcessError, SystemExit):
        # Debian's Python has no ensurepip. A system pip can still fill a folder.
        install = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--upgrade",
            "--target",
            HOME,
        ]
    if subprocess.call([*install, "--quiet", "uv"]):
        sys.exit(
            "Could not install uv. Check the network. On Debian or Ubuntu, "
            "also run: sudo apt install python3-venv"
        )
    return uv


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before any set-up
        sys.exit("evalkit needs Python 3.11 or later.")
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    if len(str(ROOT)) > LONGEST_ROOT and not has_long_paths():
        sys.exit(
            f"The path of this folder has {len(str(ROOT))} characters, and Windows "
            f"cannot install the course below one of more than {LONGEST_ROOT}. Move "
            "the folder to a shorter path, such as C:\\evalkit."
        )
    name, *rest = arguments
    uv = [str(private_uv()), "run", "--frozen", "--python", sys.executable]
    if name in OF_EVALKIT:
        # Skip the test tools, but do not remove them. Stay in the user's directory,
        # where a relative path means what they expect.
        uv += ["--no-dev", "--project", str(ROOT)]
    else:
        os.chdir(ROOT)
    command = [*uv, *COMMANDS.get(name, [name]), *rest]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child to handle
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
