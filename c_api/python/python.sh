#!/bin/sh
# Starts Python with the package and the repository on its path. Bazel runs it among its runfiles.
export PYTHONPATH="$PWD/c_api/python:$PWD${PYTHONPATH:+:$PYTHONPATH}"
export PYTHONDONTWRITEBYTECODE=1
export PATH="$PWD:$PATH"  # For tensorc-run.
python="$PWD/../python/python"
cd "${BUILD_WORKING_DIRECTORY:-.}" && exec "$python" "$@"
