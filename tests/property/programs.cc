#include "tests/property/programs.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "compiler/ir/traverse.h"
#include "tests/support/script.h"

namespace tensorc {
namespace {

// Each is a parameter list and a body, over the sizes N, M and P. A parameter named K is constant.
constexpr const char* kSources[][3] = {
    {"matmul", "A: T.Buffer((N, P)), B: T.Buffer((P, M)), C: T.Buffer((N, M))", R"(
    for i, j, k in T.grid(N, M, P):
        with T.block("C"):
            vi, vj, vk = T.axis.remap("SSR", [i, j, k])
            with T.init():
                C[vi, vj] = 0
            C[vi, vj] += A[vi, vk] * B[vk, vj])"},

    {"dense", "A: T.Buffer((N, P)), B: T.Buffer((M, P)), K: T.Buffer((2,)), C: T.Buffer((N, M))",
     R"(
    S = T.alloc_buffer((2,))
    D = T.alloc_buffer((N, M))
    for i in range(2):
        with T.block("S"):
            vi = T.axis.spatial(2, i)
            S[vi] = K[vi] * 2
    for i, j, k in T.grid(N, M, P):
        with T.block("D"):
            vi, vj, vk = T.axis.remap("SSR", [i, j, k])
            with T.init():
                D[vi, vj] = S[0]
            D[vi, vj] += A[vi, vk] * B[vj, vk]
    for i, j in T.grid(N, M):
        with T.block("C"):
            vi, vj = T.axis.remap("SS", [i, j])
            C[vi, vj] = T.max(D[vi, vj], S[1]))"},

    {"convolution", "X: T.Buffer((P, N)), W: T.Buffer((M, P, 3)), Y: T.Buffer((M, N))", R"(
    Z = T.alloc_buffer((P, N + 2))
    for c, x in T.grid(P, N + 2):
        with T.block("Z"):
            vc, vx = T.axis.remap("SS", [c, x])
            Z[vc, vx] = T.if_then_else(1 <= vx and vx < N + 1, X[vc, vx - 1], T.float32(0))
    for f, x, c, r in T.grid(M, N, P, 3):
        with T.block("Y"):
            vf, vx, vc, vr = T.axis.remap("SSRR", [f, x, c, r])
            with T.init():
                Y[vf, vx] = 0
            Y[vf, vx] += Z[vc, vx + vr] * W[vf, vc, vr])"},

    {"softmax", "X: T.Buffer((N, P)), Y: T.Buffer((N, P))", R"(
    top = T.alloc_buffer((N,))
    E = T.alloc_buffer((N, P))
    total = T.alloc_buffer((N,))
    for i, k in T.grid(N, P):
        with T.block("top"):
            vi, vk = T.axis.remap("SR", [i, k])
            with T.init():
                top[vi] = T.min_value("float32")
            top[vi] = T.max(top[vi], X[vi, vk])
    for i, k in T.grid(N, P):
        with T.block("E"):
            vi, vk = T.axis.remap("SS", [i, k])
            E[vi, vk] = T.exp(X[vi, vk] - top[vi])
    for i, k in T.grid(N, P):
        with T.block("total"):
            vi, vk = T.axis.remap("SR", [i, k])
            with T.init():
                total[vi] = 0
            total[vi] += E[vi, vk]
    for i, k in T.grid(N, P):
        with T.block("Y"):
            vi, vk = T.axis.remap("SS", [i, k])
            Y[vi, vk] = E[vi, vk] / total[vi])"},

    {"argmax", R"(X: T.Buffer((N, P), "int32"), At: T.Buffer((N,), "int32"))", R"(
    Best = T.alloc_buffer((N,), "int32")
    for i, k in T.grid(N, P):
        with T.block("At"):
            vi, vk = T.axis.remap("SR", [i, k])
            with T.init():
                At[vi] = -1
                Best[vi] = 0
            at: T.int32 = T.Select(Best[vi] >= X[vi, vk], At[vi], T.Cast("int32", vk))
            best: T.int32 = T.Select(Best[vi] >= X[vi, vk], Best[vi], X[vi, vk])
            At[vi] = at
            Best[vi] = best)"},

    {"stencils", "X: T.Buffer((N, M)), Y: T.Buffer((N, M))", R"(
    Z = T.alloc_buffer((N + 2, M + 1))
    H = T.alloc_buffer((N + 2, M))
    for y, x in T.grid(N + 2, M + 1):
        with T.block("Z"):
            vy, vx = T.axis.remap("SS", [y, x])
            Z[vy, vx] = T.if_then_else(0 < vy and vy <= N and vx < M, X[vy - 1, vx], T.float32(1))
    for y, x in T.grid(N + 2, M):
        with T.block("H"):
            vy, vx = T.axis.remap("SS", [y, x])
            H[vy, vx] = Z[vy, vx] - Z[vy, vx + 1]
    for y, x in T.grid(N, M):
        with T.block("Y"):
            vy, vx = T.axis.remap("SS", [y, x])
            Y[vy, vx] = H[vy, vx] + 2 * H[vy + 1, vx] + 3 * H[vy + 2, vx])"},

    {"halo", "X: T.Buffer((N, M)), Y: T.Buffer((M, N)), D: T.Buffer((N, M))", R"(
    S = T.alloc_buffer((N, M))
    for y, x in T.grid(N, M):
        with T.block("D"):
            vy, vx = T.axis.remap("SS", [y, x])
            D[vy, vx] = X[vy, vx] * 2
    for y, x in T.grid(N, M):
        with T.block("S"):
            vy, vx = T.axis.remap("SS", [y, x])
            S[vy, vx] = D[N - 1 - vy, vx] + 1
    for x, y in T.grid(M, N):
        with T.block("Y"):
            vx, vy = T.axis.remap("SS", [x, y])
            Y[vx, vy] = T.if_then_else(vy > 0, S[vy - 1, vx], 0.5) + S[T.min(vy + 1, N - 1), vx // 2])"},

    {"scan", R"(X: T.Buffer((N, M), "int32"), Y: T.Buffer((N, M), "int32"))", R"(
    S = T.alloc_buffer((N, M), "int32")
    for i, j in T.grid(N, M):
        with T.block("S"):
            vi, vj = T.axis.remap("SS", [i, j])
            S[vi, vj] = X[vi, vj] + T.if_then_else(vj > 0, S[vi, vj - 1], 0)
    for i, j in T.grid(N, M):
        with T.block("Y"):
            vi, vj = T.axis.remap("SS", [i, j])
            Y[vi, vj] = S[vi, vj] + T.if_then_else(vi > 0 and vj + 1 < M, Y[vi - 1, vj + 1], 1))"},

    {"scatter",
     R"(I: T.Buffer((N,), "int32"), X: T.Buffer((N, M)), Y: T.Buffer((4, M)), G: T.Buffer((N, M)))",
     R"(
    for i, j in T.grid(N, M):
        with T.block("Y"):
            vi, vj = T.axis.remap("SS", [i, j])
            Y[I[vi], vj] = Y[I[vi], vj] * 0.5 + X[vi, vj]
    for i, j in T.grid(N, M):
        with T.block("G"):
            vi, vj = T.axis.remap("SS", [i, j])
            G[vi, vj] = Y[3 - I[vi], vj])"},

    {"horner",
     R"(X: T.Buffer((N, M, P), "int32"), Y: T.Buffer((N,), "int32"), Z: T.Buffer((), "int32"))",
     R"(
    for i, j, k in T.grid(N, M, P):
        with T.block("Y"):
            vi, vj, vk = T.axis.remap("SRR", [i, j, k])
            with T.init():
                Y[vi] = 7
            Y[vi] = Y[vi] * 3 + X[vi, vj, vk]
    for i, j in T.grid(N, M):
        with T.block("Z"):
            vi, vj = T.axis.remap("RR", [i, j])
            with T.init():
                Z[()] = 5
            Z[()] += Y[vi] * vj)"},

    {"dot",
     R"(X: T.Buffer((N, P, 4), "uint8"), W: T.Buffer((P, 4, 4), "int8"), Y: T.Buffer((N, 4), "int32"))",
     R"(
    for i, c, j, k in T.grid(N, P, 4, 4):
        with T.block("Y"):
            vi, vc, vj, vk = T.axis.remap("SRSR", [i, c, j, k])
            with T.init():
                Y[vi, vj] = 0
            Y[vi, vj] += T.Cast("int32", X[vi, vc, vk]) * T.Cast("int32", W[vc, vj, vk]))"},

    {"plain", "A: T.Buffer((N, P)), B: T.Buffer((P, M)), C: T.Buffer((N, M))", R"(
    for i in range(N):
        total: T.float32 = 1
        for j in range(M):
            C[i, j] = 0
            for k in range(P):
                a = A[i, k]
                C[i, j] += a * B[k, j]
            total += C[i, j] * C[i, j]
        for j in range(M):
            C[i, j] /= total)"},

    {"some_points",
     R"(X: T.Buffer((N, M), "int32"), Y: T.Buffer((N, M), "int32"), Z: T.Buffer((M,), "int32"))",
     R"(
    for i, j in T.grid(N, M):
        Y[i, j] = 1
        for k in range(i + 1):
            if X[k, j] % 3 != 0:
                Y[i, j] += X[k, j]
    for j in range(M):
        for k in range(T.max(j - 1, 0), T.min(j + 2, M)):
            for i in range(N):
                Z[j] = T.max(Z[j], Y[i, k])
    for j, i, k in T.grid(M, N, 3):
        Z[j] += T.if_then_else(1 <= j + k and j + k <= M, X[i, j + k - 1], 5)
    for i, j in T.grid(N, M):
        for k in range(X[i, 0] % 3):
            Y[i, j] = Y[i, j] * 2 + k)"},

    {"in_place", R"(X: T.Buffer((N, M), "int32"), Y: T.Buffer((N, M), "int32"))", R"(
    old = T.alloc_buffer((N, M), "int32")
    for i, j in T.grid(N, M):
        with T.block("old"):
            vi, vj = T.axis.remap("SS", [i, j])
            old[vi, vj] = X[vi, vj] + Y[vi, vj]
    for i, j in T.grid(N, M):
        with T.block("X"):
            vi, vj = T.axis.remap("SS", [i, j])
            T.where(i <= j)
            if vj != 1:
                X[vi, vj] = X[vi, vj] * 2 + 1
            else:
                X[vi, vj] = 7
    for i, j in T.grid(N, M):
        with T.block("Y"):
            vi, vj = T.axis.remap("SS", [i, j])
            Y[vi, vj] += old[vi, vj] * X[vi, M - 1 - vj])"},
};

constexpr const char* kOpenings[][2] = {{"dense", "precompute"},
                                        {"dense", "reverse_compute_inline"},
                                        {"convolution", "compute_at"},
                                        {"convolution", "rolling_buffer"},
                                        {"convolution", "double_buffer"},
                                        {"softmax", "compute_at"},
                                        {"softmax", "double_buffer"},
                                        {"stencils", "compute_at"},
                                        {"stencils", "rolling_buffer"},
                                        {"halo", "merge"},
                                        {"scan", "annotate"},
                                        {"scan", "unannotate"},
                                        {"dot", "tensorize"},
                                        {"plain", "lift_blocks"},
                                        {"some_points", "lift_blocks"}};

constexpr const char* kSizes[][3] = {{"n", "m", "p"}, {"5", "3", "7"}, {"n", "4", "p"},
                                     {"4", "8", "2"}, {"1", "6", "1"}, {"3", "m", "0"}};

// Replaces N, M and P where they stand alone, and declares the symbols that this brings in.
std::string Instantiate(const char* const (&source)[3], const char* const (&sizes)[3]) {
  std::string declarations;
  const auto with_sizes = [&](std::string text) {
    for (size_t at = 1; at < text.size(); ++at) {
      const size_t which = std::string("NMP").find(text[at]);
      if (which == std::string::npos || absl::ascii_isalpha(text[at - 1])) continue;
      text[at] = sizes[which][0];
      if (!absl::ascii_isalpha(text[at])) continue;
      const std::string line = absl::StrCat("\n    ", sizes[which], " = T.int64()");
      if (!absl::StrContains(declarations, line)) declarations += line;
    }
    return text;
  };
  const std::string params = with_sizes(source[1]);
  const std::string body = with_sizes(source[2]);
  return absl::StrCat("@T.prim_func\ndef main(", params, "):", declarations, body, "\n");
}

}  // namespace

std::vector<SampleProgram> SamplePrograms() {
  std::vector<SampleProgram> programs;
  for (const auto& sizes : kSizes) {
    for (const auto& source : kSources) {
      Func func = ParseOrDie(Instantiate(source, sizes));
      for (const Param& param : std::vector(func.params)) {
        if (param.name() != "K") continue;
        BufferNode node = *param.buffer;
        node.scope = Scope::kConstant;
        func = ReplaceBuffers(func, {{param.buffer, Buffer(std::move(node))}});
      }
      programs.push_back({absl::StrCat(source[0], " ", sizes[0], sizes[1], sizes[2]), func});
      for (const auto& [program, primitive] : kOpenings) {
        if (absl::string_view(program) == source[0]) programs.back().openings.push_back(primitive);
      }
    }
  }
  return programs;
}

}  // namespace tensorc
