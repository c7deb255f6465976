"""Runs a model on each .npz file of a folder, on the workers of a Dask cluster.

./bazelw run //c_api/python -- examples/score_folder.py MODEL.onnx INPUTS RESULTS [SCHEDULER]

An input file has an array for each of the model's inputs, and its result one for each output. With
no scheduler's address the workers are processes of this machine. All workers must see both folders.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import numpy as np
from distributed import Client, as_completed

import tensorc.onnx as ort


def score(path: Path, session: ort.InferenceSession, results: Path) -> None:
    with np.load(path) as inputs:
        outputs = session.run(None, dict(inputs))
    names = [output.name for output in session.get_outputs()]
    np.savez(results / path.name, allow_pickle=False, **dict(zip(names, outputs)))


def score_folder(client: Client, model: Path, inputs: Path, results: Path) -> int:
    """Gives the number of files that failed. The others are scored all the same."""
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1  # Dask already gives each core a task.
    # Made from bytes, the session pickles with its weights. Each worker receives it once, and
    # compiles it for its own processor.
    session = ort.InferenceSession(model.read_bytes(), options)
    shared = client.scatter(session, hash=False)

    results.mkdir(parents=True, exist_ok=True)
    paths = sorted(inputs.resolve().glob("*.npz"))
    tasks = client.map(score, paths, session=shared, results=results.resolve(), pure=False)
    path_of, failures = dict(zip(tasks, paths)), 0
    for task in as_completed(tasks):
        if task.status != "finished":
            failures += 1
            print(f"{path_of[task]}: {task.exception()}", file=sys.stderr)
    print(f"scored {len(paths) - failures} of {len(paths)} files")
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("model", "inputs", "results"):
        parser.add_argument(name, type=Path)
    parser.add_argument("scheduler", nargs="?")
    args = parser.parse_args()
    if args.inputs.resolve() == args.results.resolve():
        parser.error("the results would replace the inputs; give them another folder")
    local = {} if args.scheduler else {"dashboard_address": None}
    with Client(args.scheduler, **local) as client:
        failures = score_folder(client, args.model, args.inputs, args.results)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
