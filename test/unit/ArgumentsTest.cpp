#include "Project/Arguments.h"

#include "Project/Toolkit.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "gmock/gmock.h"

#include <random>

using namespace cudatidy;
using testing::ElementsAre;

static Expected<Flags> translate(StringRef Line) {
  llvm::vfs::InMemoryFileSystem Files;
  Files.addFile("/build/a.rsp", 0,
                llvm::MemoryBuffer::getMemBuffer("-I\"with space\" -DFILE"));
  Files.addFile("/build/self.rsp", 0,
                llvm::MemoryBuffer::getMemBuffer("@self.rsp"));
  return translateCommand(splitLikeShell(Line), "/build", Files);
}

TEST(Arguments, ReadsNvccBehindALauncher) {
  const Flags With = llvm::cantFail(translate(
      "ccache /opt/nvcc -x cu --options-file a.rsp -DA,B=1 "
      "-Xcompiler=-fPIC,-DHOST -rdc=true "
      "--default-stream per-thread -isystem=/sys --std c++20 -c a.cu"));
  EXPECT_EQ(With.Lang, cudatidy::Language::Cuda);
  EXPECT_EQ(With.Standard, "c++20");
  EXPECT_THAT(With.Folders, ElementsAre("/build/with space"));
  EXPECT_THAT(With.SystemFolders, ElementsAre("/sys"));
  EXPECT_THAT(With.Macros,
              ElementsAre("-DFILE", "-DA", "-DB=1", "-DHOST",
                          "-D__CUDACC_RDC__",
                          "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"));
}

TEST(Arguments, DoesNotTakeAValueForAnOption) {
  EXPECT_THAT(
      llvm::cantFail(translate("nvcc -Xptxas -DNO -o -DNO -DYES")).Macros,
      ElementsAre("-DYES"));
  EXPECT_THAT(llvm::cantFail(translate("g++ -Werror -DA,B")).Macros,
              ElementsAre("-DA,B"));
}

TEST(Arguments, RefusesResponseFilesThatCannotBeRead) {
  EXPECT_THAT(toString(translate("nvcc @self.rsp").takeError()),
              testing::HasSubstr("includes itself"));
  EXPECT_THAT(toString(translate("nvcc -optf none").takeError()),
              testing::HasSubstr("is missing"));
}

TEST(Arguments, NoRandomCommandMakesClangLoadOrWriteAnything) {
  const std::vector<std::string> Pieces{
      "-Xclang",   "-load", "-fplugin=x", "-o",   "-MF", "-Xcompiler",
      "-I",        "-D",    "-include",   "-std", "-x",  "@a.rsp",
      "@self.rsp", "-optf", "--sysroot",  ",",    "=",   "\"",
      "\\",        "-",     "x",          " ",    " ",   " "};
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round < 20000; ++Round) {
    std::string Line = Round % 2 ? "nvcc " : "clang ";
    for (unsigned Count = Random() % 16; Count; --Count)
      Line += Pieces[Random() % Pieces.size()];
    const std::optional<Flags> With = llvm::expectedToOptional(translate(Line));
    const std::vector<std::string> Words =
        Toolkit().clangArguments(With.value_or(Flags()));
    for (size_t I = 1; I < Words.size(); ++I) {
      if (Words[I] == "-Xclang" && Words[I + 1] == "-include")
        I += 3;
      else
        ASSERT_THAT(Words[I], testing::Not(testing::MatchesRegex(
                                  "-load|-fplugin.*|-o|-MF|@.*")))
            << Line;
    }
  }
}
