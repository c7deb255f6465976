import pathlib
import re
import runpy

import tensorc as tc


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch):
    manual = (pathlib.Path(__file__).parents[2] / "docs" / "python.md").read_text()
    script = tmp_path / "manual.py"
    script.write_text("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)))
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(str(script))["tc"] is tc
