import pathlib
import subprocess

import pytest

ROOT = pathlib.Path.cwd()


class Program:
    def __init__(self, name):
        self.path = ROOT / name

    def __call__(self, *args, status=0, **options):
        """Returns the output, or after a failure the message."""
        done = subprocess.run([self.path, *args], capture_output=True, check=False, **options)
        assert done.returncode == status, done.stderr.decode()
        return (done.stderr if status else done.stdout).decode()


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path.parent / "cache"))


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def tensorc():
    return Program("tensorc")


@pytest.fixture
def tensorc_run():
    return Program("tensorc-run")
