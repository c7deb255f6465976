#include "compiler/analysis/region.h"

#include <string>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "tests/compiler/analysis/indices.h"

namespace tensorc {
namespace {

class Regions : public Indices {
 protected:
  void Over(const std::string& name, const std::string& extent) {
    domain.loops.push_back(Declare(name, extent));
  }
  void Where(const std::string& guard) { domain.guards.push_back(Condition(guard)); }

  IndexMap Map(const std::vector<std::string>& values) {
    IndexMap map{domain, {}};
    for (const std::string& value : values) map.values.push_back(Parse(value));
    return map;
  }
  static std::string Text(const Span& span) {
    return absl::StrCat("[", ToScript(span.min), ", ", ToScript(span.max), "]");
  }
  std::string Image(const std::vector<std::string>& values) {
    const auto image = ExactImage(Map(values), facts);
    std::string text = image ? "" : "none";
    for (const Span& span : image.value_or(std::vector<Span>())) text += Text(span);
    return text;
  }
  std::string Region(const std::vector<std::string>& indices) {
    const Buffer buffer({.type = kFloat32, .shape = {Parse("n")}});
    std::vector<Access> accesses;
    for (const Expr& index : Map(indices).values) {
      accesses.push_back({.buffer = buffer, .indices = {index}, .domain = domain});
    }
    const Range range = RegionOf(accesses, facts)[0];
    return absl::StrCat(ToScript(range.extent), " from ", ToScript(range.min));
  }

  Domain domain;
};

TEST_F(Regions, ATileWithATailAndAHalo) {
  Loop("i", "(n + 7) // 8");
  Over("j", "8");
  Where("i * 8 + j < n");
  EXPECT_EQ(Text(SpanOf(Parse("i * 8 + j"), domain, facts)), "[i * 8, T.min(i * 8 + 7, n - 1)]");
  EXPECT_EQ(Image({"i * 8 + j"}), "[i * 8, T.min(i * 8 + 7, n - 1)]");
  EXPECT_EQ(Region({"i * 8 + j - 1", "i * 8 + j + 1"}), "10 from i * 8 - 1");
}

TEST_F(Regions, ALoopThatEndsWithTheData) {
  Loop("i", "(n + 7) // 8");
  Over("j", "T.min(8, n - i * 8)");
  EXPECT_EQ(Region({"i * 8 + j"}), "8 from i * 8");
}

TEST_F(Regions, ATriangle) {
  Over("i", "n");
  Over("j", "i + 1");
  EXPECT_EQ(Text(SpanOf(Parse("i - j"), domain, facts)), "[0, n - 1]");
}

TEST_F(Regions, SymbolicLoopsFusedAndSplit) {
  Over("a", "(n * m * p + 15) // 16");
  Over("b", "4");
  Over("c", "4");
  Where("a * 16 + b * 4 + c < n * m * p");
  const std::string f = "(a * 16 + b * 4 + c)";
  const std::vector<std::string> axes = {f + " // p // m", f + " // p % m", f + " % p"};
  EXPECT_EQ(Image(axes), "[0, n - 1][0, m - 1][0, p - 1]");
  EXPECT_TRUE(IsOneToOne(Map(axes), facts));
  EXPECT_FALSE(IsOneToOne(Map({axes[0], axes[2]}), facts));
}

TEST_F(Regions, SymbolicTilesFused) {
  Over("f", "(n + 3) // 4 * ((m + 7) // 8)");
  Over("i", "4");
  Over("j", "8");
  const std::vector<std::string> axes = {"f // ((m + 7) // 8) * 4 + i",
                                         "f % ((m + 7) // 8) * 8 + j"};
  Where(axes[0] + " < n");
  Where(axes[1] + " < m");
  EXPECT_EQ(Image(axes), "[0, n - 1][0, m - 1]");
  EXPECT_TRUE(IsOneToOne(Map(axes), facts));
}

TEST_F(Regions, ASplitWithASymbolicInnerLoop) {
  Over("i", "4");
  Over("j", "(n + 3) // 4");
  Where("i * ((n + 3) // 4) + j < n");
  EXPECT_EQ(Image({"i * ((n + 3) // 4) + j"}), "[0, n - 1]");
  EXPECT_TRUE(IsOneToOne(Map({"i * ((n + 3) // 4) + j"}), facts));
}

TEST_F(Regions, AnUnevenSplitOfFusedLiterals) {
  Over("a", "2");
  Over("b", "128");
  Where("a * 128 + b < 192");
  EXPECT_EQ(Image({"(a * 128 + b) // 64", "(a * 128 + b) % 64"}), "[0, 2][0, 63]");
}

TEST_F(Regions, AnImageWithGapsIsNotABox) {
  Over("i", "4");
  Over("j", "3");
  EXPECT_EQ(Image({"i * 4 + j"}), "none");
  EXPECT_EQ(Image({"i", "i"}), "none");
  EXPECT_EQ(Image({"i * 2 + j"}), "[0, 8]");
}

TEST_F(Regions, IslSettlesWhatDigitsDoNot) {
  Over("i", "7");
  EXPECT_TRUE(IsOneToOne(Map({"i * 3 % 7"}), facts));
  EXPECT_FALSE(IsOneToOne(Map({"i * 2 % 6"}), facts));
  Loop("k", "n");
  EXPECT_TRUE(ProveExactly(Condition("k % 2 + (k + 1) % 2 == 1"), facts));
  EXPECT_TRUE(ProveExactly(Condition("T.max(k, 3) > 3 or T.Select(k > 5, k, 2) < 3"), facts));
  EXPECT_FALSE(ProveExactly(Condition("k % 2 + (k + 1) % 3 == 1"), facts));
}

}  // namespace
}  // namespace tensorc
