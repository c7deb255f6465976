// Compiles a script when it starts, and calls it.

#include <cstdio>
#include <tensorc/tensorc.hpp>

constexpr char kScript[] = R"(
@T.prim_func
def scale(X: T.Buffer((n,), "float32"), factor: T.float32, Y: T.Buffer((n,), "float32")):
    for i in range(n):
        Y[i] = X[i] * factor
)";

int main() {
  try {
    const tc::Context context;
    const tc::Function scale = tc::Program::Parse(kScript).Compile(context)["scale"];

    const float x[4] = {1, 2, 3, 4};
    float y[4] = {};
    scale(tc::View(x, {4}), 10.0, tc::View(y, {4}));
    std::printf("%g %g %g %g\n", y[0], y[1], y[2], y[3]);
  } catch (const tc::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
