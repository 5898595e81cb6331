"""Run the course with Windows Python under Wine, as a check before a release.

    python3 tools/run.py python tools/try_windows.py

It copies the project to a folder with a space and Chinese characters in its name. There
it runs the launcher, the README's test command, and a homework from setting to grading.
It needs Linux, the network, git, micromamba, and Debian's wine, wine64 and
gcc-mingw-w64-x86-64-win32. Wine is not Windows, so a pass is evidence and not proof.
"""

import argparse
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.run import ROOT

COMPILER = "x86_64-w64-mingw32-gcc"
# Programs in Rust, such as uv, ask a library that Wine 8 lacks for random bytes.
RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return SystemFunction036(data, (ULONG)size);
}
"""
CERTIFICATES = ["PIP_CERT", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"]


class Windows:
    """A Wine prefix with Python, and a copy of the project in a user's folder."""

    def __init__(self, prefix: Path) -> None:
        self.drive = prefix / "drive_c"
        self.project = self.drive / "users" / "李四 José" / "evalkit"
        self.python = self.drive / "Python" / "python.exe"
        # Nothing else is passed on: Windows programs cannot use Linux's paths.
        self.settings = {name: os.environ[name] for name in ("PATH", "HOME")} | {
            "LANG": "C.UTF-8",  # for names of files; the code page is still cp1252
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
        }
        for name in set(CERTIFICATES) & set(os.environ):
            self.settings[name] = f"Z:{os.environ[name]}"

    def call(self, *command: object, folder: Path | None = None) -> str:
        """Show a command's output as it comes, through a pipe, and return it."""
        lines = []
        with subprocess.Popen(
            [str(word) for word in command],
            cwd=folder,
            env=self.settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            for line in process.stdout:
                print(line, end="", flush=True)
                lines.append(line)
        if process.returncode:
            sys.exit(f"This failed: {' '.join(process.args)}")
        return "".join(lines)

    def launcher(self, *words: str) -> str:
        print(f"\n> py tools/run.py {' '.join(words)}", flush=True)
        return self.call(
            "wine", self.python, "tools/run.py", *words, folder=self.project
        )

    def set_up(self) -> None:
        self.call("wine", "winecfg", "-v", "win10")
        packages = ["python=3.11", "ucrt", "vc14_runtime"]
        subprocess.run(
            ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64"]
            + ["--prefix", self.python.parent, "--override-channels"]
            + ["--channel", "conda-forge", *packages],
            check=True,
        )
        # micromamba puts pip where Linux would. Windows would take `lib` for `Lib`.
        shutil.rmtree(self.python.parent / "lib", ignore_errors=True)
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        command = [COMPILER, "-shared", "-x", "c", "-", "-ladvapi32", "-o", library]
        subprocess.run(command, input=RANDOM_BYTES, text=True, check=True)
        files = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(files, cwd=ROOT, text=True).split("\0"):
            if (ROOT / name).is_file():
                (self.project / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(ROOT / name, self.project / name)


def require(words: str, text: str) -> None:
    if words not in text:
        sys.exit(f"Expected {words!r} in:\n{text}")


def try_the_launcher(windows: Windows) -> None:
    require("课程 一. Files copied", windows.launcher("lab", "课程 一", "--no-launch"))
    windows.launcher("test", "tests/install/test_servers.py")  # a real JupyterLab


def try_a_homework(windows: Windows) -> None:
    windows.launcher("homework", "3", "4", "--out", "第 2 周.ipynb", "--solutions")
    solved = (windows.project / "第 2 周.solutions.ipynb").read_text(encoding="utf-8")
    work = windows.project / "王五.ipynb"
    typed = solved.replace(r"student_id = \"...\"", r"student_id = \"1001\"")
    work.write_text(typed, encoding="utf-8")
    windows.launcher("jupyter-execute", "--inplace", work.name)
    with zipfile.ZipFile(windows.project / "提交.zip", "w") as archive:
        archive.write(work, work.name)
    windows.launcher("grade", "第 2 周.ipynb", "提交.zip", "--out", "成绩")
    marks = (windows.project / "成绩" / "marks.csv").read_text(encoding="utf-8")
    require("1001,1,1,1,1,1,1,1,7,王五.ipynb", marks)


def main() -> None:
    argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    ).parse_args()
    needed = ["wine", "wineserver", "micromamba", COMPILER]
    if missing := [name for name in needed if not shutil.which(name)]:
        sys.exit(f"This needs {', '.join(missing)} on PATH. See --help.")
    with TemporaryDirectory() as folder:
        windows = Windows(Path(folder))
        try:
            windows.set_up()
            try_the_launcher(windows)
            try_a_homework(windows)
            windows.launcher("test")
            windows.launcher("test", "tests/slow")
        finally:  # this ends the programs of our own prefix only
            subprocess.call(["wineserver", "--kill"], env=windows.settings)
    print("Passed under Wine: the launcher, a homework, the tests and the lessons.")


if __name__ == "__main__":
    main()
