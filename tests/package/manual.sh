# shellcheck shell=bash disable=SC2046,SC2154
# Checks of `run`: the manual's code, as it is written.
set -e

# shellcheck disable=SC2016  # The backticks are those of Markdown.
check_the_c_of_the_manual() {
  {
    cat <<'END'
#include <signal.h>
#include <string.h>
#include <tensorc/compiler.h>
static tc_error* callback(void* data, const tc_value* args, size_t count, tc_value* result) { return NULL; }
END
    grep '^static' "$ROOT/docs/c-api.md"
    cat <<'END'
int main(void) {
  const char* text = "@T.prim_func\ndef matmul(a: T.int32, b: T.int32, c: T.int32):\n  pass";
  tc_value args[] = {{TC_VALUE_INT}, {TC_VALUE_INT}, {TC_VALUE_INT}};
  tc_context* context; tc_program* program; tc_module* module; tc_function* function; tc_builder* b;
  tc_error* error = tc_builder_create(&b);
  void *user_data = NULL, (*destroy)(void*) = NULL;
END
    sed -n '/^```c$/,/^```$/{/^static/d; s/^```c$/{/; s/^```$/if (error || !function) return 1; }/; p}' \
      "$ROOT/docs/c-api.md"
    echo "}"
  } >manual.c
  cc -std=c99 -Wall -Werror -o manual_c manual.c $(pkg-config --cflags --libs tensorc)
  LD_LIBRARY_PATH=tensorc/lib ./manual_c
}

# The board is a folder, whose programs run under QEMU.
check_the_commands_of_the_manual() {
  mkdir -p manual/{bin,board}
  cp net.onnx image.npy manual
  cd manual
  ln -s "$ROOT/examples" examples
  cat >bazelw <<END
#!/bin/sh
cd "$ROOT" && exec ./bazelw "\$@" --symlink_prefix="$PWD/bazel-" --show_result=0
END
  cat >bin/scp <<'END'
#!/usr/bin/env bash
set -- "${@/#board:/board/}"
cp -f "$@"
END
  cat >bin/ssh <<'END'
#!/usr/bin/env bash
cd board && exec qemu-aarch64 -L /usr/aarch64-linux-gnu "${@:2}"
END
  chmod +x bazelw bin/*
  for page in deploying models cli tuning opencl; do blocks sh docs/$page.md; done >commands
  PATH="$PWD/bin:$work/tensorc/bin:$PATH" bash -e commands >printed
  has_scores board/results
  grep -qx "10 20 30 40" printed
  grep -qx "class $("${MODELS[@]}" class)" printed
}

check_kernels_under_emulation() {
  cd "$ROOT"
  ./bazelw build --config=aarch64 --symlink_prefix="$work/aarch64-" --show_result=0 //:tensorc-run
  AARCH64_TENSORC_RUN="$work/aarch64-bin/tensorc-run" \
    X86_64_TENSORC_RUN="$work/tensorc/bin/tensorc-run" \
    ./bazelw run //c_api/python -- -m pytest -q -p no:cacheprovider tests/package/emulated.py
}
