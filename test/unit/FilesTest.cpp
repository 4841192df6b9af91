#include "Project/FixRun.h"
#include "Project/IgnoreRules.h"
#include "Project/Serialize.h"
#include "gmock/gmock.h"

using namespace cudatidy;

TEST(IgnoreRules, MatchAsGitDoes) {
  IgnoreRules Rules;
  Rules.add("/p", "*.gen.cu\r\n!keep.gen.cu\r\n/top/\r\na/**/z\r\n");
  EXPECT_TRUE(Rules.hides("/p/deep/x.gen.cu", "/p"));
  EXPECT_FALSE(Rules.hides("/p/keep.gen.cu", "/p"));
  EXPECT_TRUE(Rules.hides("/p/top/x.cu", "/p"));
  EXPECT_FALSE(Rules.hides("/p/deep/top/x.cu", "/p"));
  EXPECT_TRUE(Rules.hides("/p/a/b/c/z/x.cu", "/p"));
}

TEST(Serialize, MovesPathsToAnotherRootAndNoticesDamage) {
  std::string Bytes = pack(Place{"/old/a.cu", 7}, "/old");
  EXPECT_EQ(unpack<Place>(Bytes, "/new"), (Place{"/new/a.cu", 7}));
  ++Bytes[3];
  EXPECT_EQ(unpack<Place>(Bytes, "/new"), std::nullopt);
}

TEST(FixWriter, LeavesAFileThatChangedSinceItWasRead) {
  SmallString<128> Path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("changed", "cu", Path));
  llvm::cantFail(writeAtomically(Path, "saved meanwhile"));
  EXPECT_THAT(
      toString(writeFixedFiles({{Path.c_str(), {"as read", {}, "fixed"}}})),
      testing::HasSubstr("changed since it was read"));
  EXPECT_EQ(FileStore().read(Path).value_or("").str(), "saved meanwhile");
  EXPECT_FALSE(llvm::sys::fs::remove(Path));
}
