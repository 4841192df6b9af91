#include "Project/NameSearch.h"

#include <gtest/gtest.h>
#include <random>

namespace cudatidy {
namespace {

TEST(NameSearch, FindsWholeNamesOfAnyLengthAnywhere) {
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  const auto RandomName = [&] {
    std::string Name(1 + (Random() % (Random() % 2 ? 6 : 80)), 'a');
    for (char &Letter : Name)
      Letter = "ab_"[Random() % 3];
    return Name;
  };
  for (int Round = 0; Round < 5000; ++Round) {
    const std::vector<std::string> Wanted{RandomName(), RandomName()};
    const std::vector<std::string> Pool{Wanted[0],       Wanted[1],
                                        Wanted[0] + "x", "x" + Wanted[1],
                                        RandomName(),    RandomName()};
    std::string Text(Random() % 9, ' ');
    bool Present = false;
    for (int Count = 0; Count < 2; ++Count) {
      const std::string &Name = Pool[Random() % Pool.size()];
      Present |= llvm::is_contained(Wanted, Name);
      Text += std::string(Count, '(') + Name;
    }
    ASSERT_EQ(NameSearch({Wanted[0], Wanted[1]}, {}).match(Text) !=
                  NameSearch::None,
              Present)
        << Text;
  }
}

TEST(NameSearch, TellsDefinitionsFromCalls) {
  const NameSearch Search({}, {"finishStep"});
  EXPECT_EQ(Search.match("finishStep(1);"), NameSearch::None);
  EXPECT_EQ(Search.match("void finishStep(int) {\n  ++steps;\n}"),
            NameSearch::IdleDefinition);
  EXPECT_EQ(Search.match("void finishStep(int) {\n  checkLaunch();\n}"),
            NameSearch::Likely);
}

} // namespace
} // namespace cudatidy
