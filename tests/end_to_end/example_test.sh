#!/bin/sh
set -eu
test "$(examples/matmul "$TEST_TMPDIR/matmul.tcmod")" = "[[58, 64], [139, 154]]"
