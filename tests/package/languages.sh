# shellcheck shell=bash disable=SC2046,SC2154
# Checks of `run`: each language's own tools use the package, or the checkout.

check_c_static() {
  make --silent -C c
  scales c/scale
}

check_cpp_cmake() {
  cmake -S cpp -B cpp/build -DCMAKE_PREFIX_PATH="$work/tensorc" --log-level=WARNING >/dev/null
  cmake --build cpp/build >/dev/null
  encodes cpp/build/encode
}

check_rust() {
  type -P cargo >/dev/null || return "$SKIP"
  encodes cargo run --quiet --offline --manifest-path rust/Cargo.toml
}

check_go() {
  type -P go >/dev/null || return "$SKIP"
  (cd go && go build -o encode)
  LD_LIBRARY_PATH=tensorc/lib encodes go/encode
}

# builds_scale_with_bazel FOLDER OPTION...: with the system's default compiler.
builds_scale_with_bazel() {
  cp c/main.c "$1"
  echo 'cc_binary(name = "scale", srcs = ["main.c"], deps = ["@tensorc//:libtensorc_runtime"])' \
    >"$1/BUILD"
  # The sandbox has a /tmp of its own, which would hide a checkout that is there.
  (cd "$1" && "$ROOT/bazelw" --batch --output_base="$work/$1-output" build --spawn_strategy=local \
    --noshow_progress "${@:2}" //:scale)
  scales "$1/bazel-bin/scale"
}

check_another_workspace_needs_no_llvm() {
  mkdir -p user/no_llvm
  blocks starlark docs/building.md | sed -n "s|path/to/tensorc|$ROOT|; /^local_repository/,/^tensorc_repo/p" \
    >user/WORKSPACE
  touch user/no_llvm/WORKSPACE
  builds_scale_with_bazel user --noenable_bzlmod --override_repository=llvm="$work/user/no_llvm"
}

# So as to need no registry, the modules that Bazel itself asks for come from here, or are empty.
check_another_module() {
  mkdir -p module modules
  blocks starlark docs/building.md | sed -n "s|path/to/tensorc|$ROOT|; /^bazel_dep/,/^local_path/p" \
    >module/MODULE.bazel
  cp -rL /usr/share/bazel/rules/cc modules/rules_cc
  cp -r "$(cd "$ROOT" && ./bazelw info install_base)/platforms" modules
  options=()
  for name in apple_support buildozer platforms protobuf rules_{cc,java,license,proto,python} zlib; do
    mkdir -p "modules/$name"
    echo "module(name = '$name')" >"modules/$name/MODULE.bazel"
    options+=("--override_module=$name=$work/modules/$name")
  done
  echo "use_repo(use_extension('//host:extension.bzl', 'host_platform'), 'host_platform')" \
    >>modules/platforms/MODULE.bazel
  builds_scale_with_bazel module "${options[@]}" --noenable_workspace --define=tensorc_opencl=false
}

# runs_models_in ENVIRONMENT
runs_models_in() {
  "$1/bin/tensorc" build scale.py -o wheel.tcmod
  cmp scale.tcmod wheel.tcmod
  "$1/bin/python" -c "
import numpy, tensorc.onnx
numpy.save('$1/scores', *tensorc.onnx.InferenceSession('net.onnx').run(None, {'image': numpy.load('image.npy')}))"
  has_scores "$1"
}

check_pip_from_git() {
  /usr/bin/python3 -m venv from_git
  from_git/bin/pip install --quiet "git+file://$ROOT"
  runs_models_in from_git
}

check_release() {
  "$ROOT/tools/package/release" dist
  (cd dist && sha256sum --check --quiet SHA256SUMS)
  prints 6 wc -l <dist/SHA256SUMS
  for version in 3.10 3.14; do
    need_conda_in "$work/python$version" python=$version pip
    python$version/bin/python -m pip install --quiet dist/*-cp310-abi3-manylinux_2_28_x86_64.whl
    runs_models_in python$version
  done
  ln -sfn "$ROOT/examples" examples
  for page in README.md docs/opencl.md docs/tuning.md; do
    echo "import numpy; image = numpy.load('image.npy')" >page.py
    # tests/tuning runs Dask, on a cluster of its own.
    blocks python $page | sed 's/"model.onnx"/"net.onnx"/; /^import distributed/,$d' >>page.py
    python3.14/bin/python page.py
  done
}
