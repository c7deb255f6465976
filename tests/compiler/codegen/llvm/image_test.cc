#include <elf.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

#include "compiler/ir/ops.h"
#include "tests/compiler/codegen/llvm/kernel.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

// Has a parallel loop, a message, and a loop that a compiler would like to make a memset.
NativeVariant Sample(absl::string_view target) {
  const Buffer x = FlatBuffer("X", kUInt8, 1 << 16);
  const Var i = IndexVar("i");
  const Var j = IndexVar("j");
  const Stmt clear = MakeFor(j, Index(4096), MakeStore(x, {i * 4096 + j}, MakeInt(kUInt8, 0)));
  const Stmt check = MakeStmt(Assert{Eq(MakeLoad(x, {Index(0)}), MakeInt(kUInt8, 1)), "not one"});
  return VariantOf({x}, MakeSeq({check, MakeFor(i, Index(16), clear, LoopKind::kParallel)}),
                   target);
}

template <typename T>
T ReadAt(const std::string& image, size_t offset) {
  T value;
  std::memcpy(&value, &image[offset], sizeof value);
  return value;
}

TEST(Image, ImportsNothingAndSuitsLargePages) {
  for (const char* target : {"x86-64", "x86-64-v4", "aarch64"}) {
    const std::string image = OrDie(EmitImage(Sample(target)));
    const auto header = ReadAt<Elf64_Ehdr>(image, 0);
    EXPECT_EQ(header.e_type, ET_DYN);
    for (size_t i = 0; i < header.e_phnum; ++i) {
      const auto segment = ReadAt<Elf64_Phdr>(image, header.e_phoff + i * sizeof(Elf64_Phdr));
      if (segment.p_type == PT_LOAD) EXPECT_EQ(segment.p_align, 65536);
      EXPECT_NE(segment.p_flags & (PF_W | PF_X), PF_W | PF_X);
    }
    for (size_t i = 0; i < header.e_shnum; ++i) {
      const auto section = ReadAt<Elf64_Shdr>(image, header.e_shoff + i * sizeof(Elf64_Shdr));
      // The table starts with a null symbol.
      if (section.sh_type == SHT_DYNSYM) EXPECT_EQ(section.sh_size, sizeof(Elf64_Sym));
    }
  }
}

TEST(Image, NeedsNoLibraryToBoundAFloat16) {
  const Buffer x = FlatBuffer("X", kFloat16, 1024);
  std::vector<Stmt> stores;
  for (const int lanes : {1, 2, 3, 8, 17}) {
    for (const double bound : {0.0, 6.0}) {
      for (const ExprKind kind : {ExprKind::kMin, ExprKind::kMax}) {
        const Expr at = LanesFrom(Index(std::ssize(stores) * 32), lanes);
        const Expr limit = InEachLane(MakeFloat(kFloat16, bound), lanes);
        stores.push_back(MakeStore(x, {at}, MakeBinary(kind, MakeLoad(x, {at}), limit)));
      }
    }
  }
  for (const char* target : {"x86-64", "x86-64-v3", "x86-64-v4", "aarch64"}) {
    EXPECT_OK(EmitImage(VariantOf({x}, MakeSeq(stores), target))) << target;
  }
}

TEST(Image, IsTheSameFromEveryThread) {
  const std::string first = OrDie(EmitImage(Sample("cpu")));
  std::vector<std::string> images(6);
  std::vector<std::thread> threads;
  threads.reserve(images.size());
  for (std::string& image : images) {
    threads.emplace_back([&image] { image = OrDie(EmitImage(Sample("cpu"))); });
  }
  for (std::thread& thread : threads) thread.join();
  for (const std::string& image : images) EXPECT_TRUE(image == first);
}

TEST(Image, CanBeMadeInTheChildOfABusyProcess) {
  const NativeVariant variant = Sample("cpu");
  const std::string want = OrDie(EmitImage(variant));
  std::atomic<bool> done = false;
  std::thread busy([&] {
    while (!done) OrDie(EmitImage(variant));
  });
  for (int round = 0; round < 5; ++round) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(OrDie(EmitImage(variant)) == want ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }
  done = true;
  busy.join();
}

TEST(Image, MalformedInputIsAnErrorAndNoCrash) {
  const Buffer x = FlatBuffer("X", kInt64, 1);
  EXPECT_THAT(EmitImage(VariantOf({x}, MakeStore(x, {Index(0)}, IndexVar("stray")), "cpu")),
              FailsWith(kInternalError, "'stray'"));
}

TEST(LinkedObject, HoldsOneArchitecture) {
  EXPECT_OK(EmitLinkedObject({Sample("x86-64-v2"), Sample("x86-64-v4")}, "bytes", "sample"));
  EXPECT_THAT(EmitLinkedObject({Sample("x86-64"), Sample("aarch64")}, "bytes", "sample"),
              FailsWith(kUnsupportedError, "both x86_64 and aarch64"));
}

}  // namespace
}  // namespace tensorc
