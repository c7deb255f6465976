import os
import re
import shutil
import subprocess

import pytest


@pytest.mark.parametrize("page", ["cli.md", "deploying.md"])
def test_the_commands_of_the_manual_work(root, tmp_path, monkeypatch, page):
    package = tmp_path / "package"
    shutil.copytree(root / "c_api/include", package / "include")
    shutil.copytree(root / "../dlpack/include", package / "include", dirs_exist_ok=True)
    os.makedirs(package / "lib/pkgconfig")
    shutil.copy(root / "tools/package/libtensorc_runtime.a", package / "lib")
    shutil.copy(root / "tools/package/tensorc_runtime.pc", package / "lib/pkgconfig")
    os.symlink(root / "examples", "examples")
    monkeypatch.setenv("PKG_CONFIG_PATH", str(package / "lib/pkgconfig"))
    monkeypatch.setenv("PATH", str(root), prepend=os.pathsep)
    blocks = re.findall(r"```sh\n(.*?)```", (root / "docs" / page).read_text(), re.DOTALL)
    assert blocks
    subprocess.run(["sh", "-ex", "-c", "\n".join(blocks)], check=True)
