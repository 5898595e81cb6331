"""Drive a real JupyterLab in Chromium, for the browser tests and the benchmarks."""

import ast
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

from tools.lessons.notebooks import METADATA

BROWSERS = [
    *("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge"),
    "chromium-headless-shell",
    # Windows and macOS do not put a browser on PATH.
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


def find_browser() -> str | None:
    """The program named by EVALKIT_BROWSER, or else Chromium, Chrome or Edge."""
    chosen = os.environ.get("EVALKIT_BROWSER")
    places = [chosen] if chosen else map(os.path.expandvars, BROWSERS)
    return next(filter(None, map(shutil.which, places)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=find_browser(), args=QUIET
        )
        yield launched
        launched.close()


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def server(folder: Path, *options: str) -> Iterator[str]:
    """Run `evalkit lab` with its settings in `folder`; yield its address and token."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    home, token = folder / ".jupyter", secrets.token_hex(16)
    for name, values in SETTINGS.items():
        path = home / f"lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"]
    command = [
        *(sys.executable, "-m", "evalkit", "lab", "--no-browser", f"--port={port}"),
        *("--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"),
        *options,
    ]
    environment = (
        os.environ | dict.fromkeys(places, str(home)) | {"JUPYTER_TOKEN": token}
    )
    log = home / "log.txt"
    with log.open("w", encoding="utf-8") as file:
        process = subprocess.Popen(command, env=environment, stdout=file, stderr=file)
    try:
        deadline = time.monotonic() + 120
        while not listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(log.read_text(encoding="utf-8"))
            time.sleep(0.2)
        yield f"http://localhost:{port}/{{}}?token={token}"
    finally:
        process.terminate()
        process.wait(60)


@contextmanager
def watched_page(chromium: Browser) -> Iterator[tuple[Page, list[str]]]:
    """A 1280 x 720 page, and a list of its errors and requests beyond loopback."""
    page = chromium.new_page(viewport={"width": 1280, "height": 720})
    faults: list[str] = []
    page.on("pageerror", lambda error: faults.append(f"error: {error}"))
    page.on(
        "console",
        lambda m: faults.append(f"console: {m.text}") if m.type == "error" else None,
    )

    def outside(url: str) -> bool:
        return urlsplit(url).hostname not in (None, "localhost", "127.0.0.1")

    def refuse(route) -> None:
        faults.append(f"left loopback: {route.request.url}")
        route.abort()

    page.route(outside, refuse)
    yield page, faults
    page.close()


NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"


def open_notebook(page: Page, address: str, name: str) -> None:
    workspace = secrets.token_hex(4)  # a fresh one, so no earlier tab comes back
    page.goto(address.format(f"lab/workspaces/{workspace}/tree/{name}"))
    wait_for_kernel(page)


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(f"{KERNEL}?.status == 'idle'", timeout=120_000)


def command(page: Page, name: str, **arguments: object) -> None:
    """Run one of JupyterLab's commands, and wait for it."""
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def evaluate(page: Page, expression: str) -> object:
    """Evaluate an expression in the notebook's kernel. Its value must fit in JSON."""
    script = f"""async (value) => {{
        const request = {{ code: "", silent: true, user_expressions: {{ value }} }};
        const reply = await {KERNEL}.requestExecute(request).done;
        return reply.content.user_expressions.value;
    }}"""
    reply = page.evaluate(script, f"__import__('json').dumps({expression})")
    if reply["status"] != "ok":
        raise RuntimeError(reply["evalue"])
    return json.loads(ast.literal_eval(reply["data"]["text/plain"]))


def close_notebook(page: Page) -> None:
    page.evaluate(f"{NOTEBOOK}?.sessionContext.shutdown()")


def write_notebook(path: Path, cells: list[str]) -> None:
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=METADATA), path)
