"""`evalkit lab` and the launcher."""

import json
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import lab
import lessons
import pytest


def test_lab_opens_the_course_on_loopback_behind_a_token(tmp_path):
    with lab.server(tmp_path) as address:
        assert "/lab/tree/00_start_here.ipynb" in urlopen(address.format("")).url
        listing = json.load(urlopen(address.format("api/contents")))
        assert "01_churn.ipynb" in [entry["name"] for entry in listing["content"]]
        with pytest.raises(HTTPError, match="403"):
            urlopen(address.format("api/contents").partition("?")[0])
        (record,) = (tmp_path / ".jupyter").glob("jpserver-*.json")
        assert json.loads(record.read_text("utf-8"))["hostname"] == "localhost"


def test_options_replace_the_defaults(tmp_path):
    (tmp_path / "mine.txt").touch()
    with lab.server(
        tmp_path, "--notebook-dir", str(tmp_path), "--allow-root"
    ) as address:
        listing = json.load(urlopen(address.format("api/contents")))
        assert [entry["name"] for entry in listing["content"]] == ["mine.txt"]


def test_the_launcher_needs_only_the_standard_library():
    launcher = lessons.NOTEBOOKS.parent / "tools" / "run.py"
    usage = subprocess.check_output([sys.executable, "-I", "-S", launcher], text=True)
    assert "tools/run.py lab" in usage
