#include "compiler/codegen/c_names.h"

#include <string>

#include "gtest/gtest.h"

namespace tensorc {
namespace {

TEST(NameSupply, KeepsAnOrdinaryNameAndNumbersItsRepeats) {
  NameSupply names;
  EXPECT_EQ(names.Claim("A"), "A");
  EXPECT_EQ(names.Claim("row_1"), "row_1");
  EXPECT_EQ(names.Claim("row"), "row");
  EXPECT_EQ(names.Claim("row"), "row_2");
}

TEST(NameSupply, AvoidsKeywordsBuiltInsAndMacros) {
  NameSupply names;
  for (const char* word :
       {"class", "kernel", "float4", "log2", "get_local_id", "size_t", "INT_MAX"}) {
    EXPECT_EQ(names.Claim(word), std::string(word) + "_");
  }
}

TEST(NameSupply, MakesAnIdentifierOfAnyText) {
  NameSupply names;
  EXPECT_EQ(names.Claim("größe"), "gr_e");
  EXPECT_EQ(names.Claim("__x; drop()"), "x_drop_");
  EXPECT_EQ(names.Claim("3d"), "v3d");
  EXPECT_EQ(names.Claim("变量"), "v");
  EXPECT_EQ(names.Claim(""), "v_1");
}

TEST(AsCommentText, CannotEndTheComment) {
  EXPECT_EQ(AsCommentText("a */ b /* c\n\\"), "a * / b / * c  ");
}

}  // namespace
}  // namespace tensorc
