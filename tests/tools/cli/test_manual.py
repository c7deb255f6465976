import os
import re
import subprocess


def test_the_commands_of_the_manual_work(root, monkeypatch):
    os.symlink(root / "examples", "examples")
    monkeypatch.setenv("PATH", str(root), prepend=os.pathsep)
    blocks = re.findall(r"```sh\n(.*?)```", (root / "docs/cli.md").read_text(), re.DOTALL)
    assert blocks
    subprocess.run(["sh", "-ex", "-c", "\n".join(blocks)], check=True)
