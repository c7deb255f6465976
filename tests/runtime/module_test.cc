#include <elf.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <sstream>
#include <string>
#include <vector>

#include "runtime/cpu/host.h"
#include "runtime/format/module_format.h"
#include "tests/runtime/support.h"

namespace tensorc::runtime {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <typename T>
T& At(std::string& bytes, size_t offset) {
  return *reinterpret_cast<T*>(bytes.data() + offset);
}

// Makes the checksum right again, as a faulty or a newer writer would.
void Seal(std::string& bytes) {
  auto& header = At<ModuleHeader>(bytes, 0);
  header.checksum = Checksum(&header + 1, bytes.size() - sizeof(header), header.num_sections);
}

SectionRecord& FindSection(std::string& bytes, SectionTag tag) {
  SectionRecord* section = &At<SectionRecord>(bytes, sizeof(ModuleHeader));
  while (section->tag != tag) ++section;
  return *section;
}

class Modules : public testing::Test {
 protected:
  tc_error* Load(const std::string& bytes, int64_t mode = TC_LOAD_TO_RUN) {
    const tc_load_options options = {.struct_size = sizeof(options), .mode = mode};
    return tc_module_load_bytes(context_, bytes.data(), bytes.size(), &options, module_.Out());
  }

  tc_error* Shift() {
    Held<tc_function> shift;
    if (tc_error* error = tc_module_get_function(module_, "shift", shift.Out())) return error;
    float in[] = {1, 2};
    float out[2] = {};
    if (tc_error* error = CallWith(shift, {View(in, {2}), View(out, {2})})) return error;
    EXPECT_THAT(out, ElementsAre(12, 13));
    return nullptr;
  }

  static VariantSpec Needing(const char* target, const std::vector<std::string>& features) {
    VariantSpec variant = ShiftVariant();
    variant.target = target;
    variant.features = features;
    return variant;
  }

  Held<tc_context> context_ = NewContext();
  Held<tc_module> module_;
  std::string bytes_ = BytesOf({{ShiftVariant()}, {{"note", "hello"}}});
  const std::string path_ = testing::TempDir() + "/shift.tcmod";
};

TEST_F(Modules, RunAfterASaveAndALoad) {
  ASSERT_TRUE(Succeeds(Load(bytes_)));
  ASSERT_TRUE(Succeeds(tc_module_save(module_, path_.c_str())));
  EXPECT_EQ(ReadFile(path_), bytes_);
  ASSERT_TRUE(Succeeds(tc_module_load(context_, path_.c_str(), nullptr, module_.Out())));
  EXPECT_TRUE(Succeeds(Shift()));
  const char* note = nullptr;
  ASSERT_TRUE(Succeeds(tc_module_get_source(module_, "note", &note)));
  EXPECT_STREQ(note, "hello");
  EXPECT_TRUE(Fails(tc_module_get_source(module_, "opencl", &note), TC_NOT_FOUND));
  Held<tc_function> function;
  EXPECT_TRUE(Fails(tc_module_get_function(module_, "main", function.Out()), TC_NOT_FOUND,
                    "no function 'main'; it has 'shift'"));
}

TEST_F(Modules, EveryTruncationIsRefused) {
  for (size_t size = 1; size < bytes_.size(); ++size) {
    const Outcome outcome =
        tc_module_load_bytes(context_, bytes_.data(), size, nullptr, module_.Out());
    ASSERT_TRUE(Fails(outcome, TC_INVALID_MODULE, "truncated")) << size;
  }
  EXPECT_TRUE(Fails(Load(""), TC_INVALID_MODULE, "empty"));
  EXPECT_TRUE(Fails(Load(bytes_ + "x"), TC_INVALID_MODULE, "damaged"));
}

TEST_F(Modules, EveryChangedByteIsRefused) {
  for (size_t i = 0; i < bytes_.size(); ++i) {
    for (int change = 1; change < 256; ++change) {
      bytes_[i] = static_cast<char>(bytes_[i] ^ change);
      ASSERT_FALSE(Succeeds(Load(bytes_))) << i;
      bytes_[i] = static_cast<char>(bytes_[i] ^ change);
    }
  }
}

// A change of a name or a size is harmless, so not all are refused; none may crash the loader.
TEST_F(Modules, RecordsAreCheckedBehindTheChecksum) {
  const SectionRecord variant = FindSection(bytes_, SectionTag::kVariant);
  const size_t code = FindSection(bytes_, SectionTag::kImage).offset;
  int refused = 0;
  for (size_t i = sizeof(ModuleHeader); i < variant.offset + variant.length; ++i) {
    if (i == code + 1024 && variant.offset > i) i = variant.offset;
    std::string changed = bytes_;
    changed[i] = static_cast<char>(changed[i] ^ 0x41);
    Seal(changed);
    if (!Succeeds(Load(changed))) ++refused;
  }
  EXPECT_GT(refused, 300);
}

TEST_F(Modules, ANewerFormatIsRefusedWithBothVersions) {
  At<ModuleHeader>(bytes_, 0).version = 7;
  EXPECT_TRUE(Fails(Load(bytes_), TC_UNSUPPORTED,
                    "format version 7, and this runtime reads up to version 1"));
}

TEST_F(Modules, AnUnknownSectionIsSkippedUnlessItIsRequired) {
  SectionRecord& section = FindSection(bytes_, SectionTag::kSource);
  section.tag = static_cast<SectionTag>(99);
  Seal(bytes_);
  EXPECT_TRUE(Succeeds(Load(bytes_)));
  section.flags = SectionRecord::kRequired;
  Seal(bytes_);
  EXPECT_TRUE(Fails(Load(bytes_), TC_UNSUPPORTED, "section of kind 99"));
}

TEST_F(Modules, WritableCodeIsRefused) {
  VariantSpec variant = ShiftVariant();
  const auto& header = At<Elf64_Ehdr>(variant.image, 0);
  for (int i = 0; i < header.e_phnum; ++i) {
    (&At<Elf64_Phdr>(variant.image, header.e_phoff))[i].p_flags |= PF_W;
  }
  EXPECT_TRUE(Fails(Load(BytesOf({{variant}})), TC_INVALID_MODULE, "writable code"));
}

TEST_F(Modules, TheVariantWithTheMostFeaturesThatRunsIsTaken) {
  std::string present;
  std::istringstream(DetectHostCpu().features) >> present;
  VariantSpec foreign = Needing("foreign", {});
  foreign.architecture = "riscv64";
  const VariantSpec future = Needing("future", {present, "avx9000"});
  ASSERT_TRUE(Succeeds(
      Load(BytesOf({{foreign, Needing("plain", {}), Needing("better", {present}), future}}))));
  EXPECT_EQ(InfoOf(module_).variant, 2);
  EXPECT_THAT(InfoOf(module_).device_reason, HasSubstr("target better is the best"));
  EXPECT_TRUE(Succeeds(Shift()));

  const std::string unfit = BytesOf({{foreign, future}});
  EXPECT_TRUE(
      Fails(Load(unfit), TC_UNSUPPORTED, "target future: this CPU lacks the feature avx9000"));
  ASSERT_TRUE(Succeeds(Load(unfit, TC_LOAD_TO_RUN_IF_ABLE)));
  EXPECT_EQ(InfoOf(module_).variant, -1);
  EXPECT_TRUE(Fails(Shift(), TC_UNSUPPORTED, "cannot run target foreign: it is for riscv64"));
}

TEST_F(Modules, VariantsShareEqualSections) {
  const std::string two = BytesOf({{Needing("a", {}), Needing("b", {})}});
  EXPECT_LT(two.size(), bytes_.size() + ShiftVariant().image.size());
}

TEST_F(Modules, OneLoadedToBeDescribedDoesNotRun) {
  ASSERT_TRUE(Succeeds(Load(bytes_, TC_LOAD_TO_DESCRIBE)));
  tc_variant_info info = {sizeof(info)};
  ASSERT_TRUE(Succeeds(tc_module_get_variant(module_, 0, &info)));
  EXPECT_STREQ(info.architecture, kHostArchitecture);
  EXPECT_EQ(info.constant_bytes, sizeof(float));
  EXPECT_TRUE(Fails(Shift(), TC_UNSUPPORTED, "only to be described"));
}

TEST_F(Modules, FileErrorsNameTheFileAndTheCause) {
  const auto load = [&](const std::string& path) {
    return tc_module_load(context_, path.c_str(), nullptr, module_.Out());
  };
  EXPECT_TRUE(
      Fails(load("absent.tcmod"), TC_IO_ERROR, "absent.tcmod: cannot read the file: No such"));
  EXPECT_TRUE(Fails(load(testing::TempDir()), TC_IO_ERROR, "Is a directory"));
  EXPECT_TRUE(Fails(load("/dev/zero"), TC_INVALID_MODULE, "not a tensorc module"));
  WriteFile(path_, bytes_.substr(0, 100));
  EXPECT_TRUE(Fails(load(path_), TC_INVALID_MODULE, "shift.tcmod: the module is truncated"));
  ASSERT_TRUE(Succeeds(Load(bytes_)));
  EXPECT_TRUE(Fails(tc_module_save(module_, "absent/x.tcmod"), TC_IO_ERROR, "No such file"));
}

TEST_F(Modules, AFailedSaveLeavesTheOldFileAndNoOther) {
  const std::string directory = testing::TempDir() + "/full";
  const std::string path = directory + "/old.tcmod";
  mkdir(directory.c_str(), S_IRWXU);
  WriteFile(path, "old");
  ASSERT_TRUE(Succeeds(Load(bytes_)));
  EXPECT_TRUE(HoldsInChild([&]() -> bool {
    const rlimit small = {100, 100};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    return Fails(tc_module_save(module_, path.c_str()), TC_IO_ERROR, "File too large");
  }));
  EXPECT_EQ(ReadFile(path), "old");
  EXPECT_EQ(unlink(path.c_str()), 0);
  EXPECT_EQ(rmdir(directory.c_str()), 0);
}

TEST_F(Modules, SavingFollowsALinkAndKeepsPermissions) {
  const std::string link = path_ + ".link";
  WriteFile(path_, "old");
  ASSERT_EQ(chmod(path_.c_str(), 0600), 0);
  ASSERT_EQ(symlink(path_.c_str(), link.c_str()), 0);
  ASSERT_TRUE(Succeeds(Load(bytes_)));
  ASSERT_TRUE(Succeeds(tc_module_save(module_, link.c_str())));
  struct stat status = {};
  ASSERT_EQ(stat(path_.c_str(), &status), 0);
  EXPECT_EQ(status.st_mode & 0777, 0600U);
  EXPECT_EQ(ReadFile(path_), bytes_);
}

}  // namespace
}  // namespace tensorc::runtime
