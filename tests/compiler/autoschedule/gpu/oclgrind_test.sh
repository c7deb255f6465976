#!/usr/bin/env bash
# Runs the rules' kernels in Oclgrind, which reports races, stray accesses and divergent barriers.
set -euo pipefail

log=$TEST_TMPDIR/oclgrind.log
export TENSORC_CACHE_DIR=$TEST_TMPDIR/cache
oclgrind --data-races --uniform-writes --inst-counts --log "$log" \
  "$1" --gtest_filter='*RunsOnTheDevice*' >"$TEST_TMPDIR/out" || {
  cat "$TEST_TMPDIR/out" "$log"
  exit 1
}
# An empty log proves something only if it was Oclgrind that ran the barriers.
grep -q 'call.*barrier' "$TEST_TMPDIR/out"
if [[ -s $log ]]; then
  cat "$log"
  exit 1
fi
