#include "Source/ScannedText.h"

#include "Project/Dialect.h"
#include "Source/MacroRepair.h"
#include "gmock/gmock.h"

#include <random>

using namespace cudatidy;

TEST(ScannedText, ReadsMacrosInEveryBranch) {
  const ScannedText File =
      scanText("#if A\r\n#define M(x) f(x) \\\r\n  + 1\r\n#else\r\n#define "
               "M(x)\r\n#endif\r\nint i;");
  ASSERT_EQ(File.Macros.size(), 2U);
  EXPECT_EQ(File.Macros[0].Body.size(), 6U);
  EXPECT_TRUE(File.Macros[1].Body.empty());
  EXPECT_EQ(File.Code.size(), 3U);
}

TEST(Dialect, RespellsLaunchesAtTheSameOffsets) {
  EXPECT_EQ(respellLaunches("k<< <g, {x, 1}>> >();"), "k<<< g, (x, 1)>>> ();");
  EXPECT_EQ(respellLaunches("k<<<1, 1>>>(); // << <"), std::nullopt);
}

static void expectInside(StringRef Text, Words All) {
  for (size_t I = 0; I < All.size(); ++I) {
    ASSERT_LE(All[I].end(), Text.size()) << Text.str();
    ASSERT_TRUE(!All[I].ToPartner || partnerOf(All, partnerOf(All, I)) == I)
        << Text.str();
  }
}

TEST(ScannedText, RandomTextYieldsOnlyPlacesInsideIt) {
  const std::vector<std::string> Pieces{"#define ",
                                        "#if ",
                                        "#else",
                                        "#endif",
                                        "#include ",
                                        "M",
                                        "(",
                                        ")",
                                        "{",
                                        "}",
                                        "do",
                                        "while",
                                        "if",
                                        ";",
                                        ",",
                                        "\\",
                                        "\n",
                                        "\r\n",
                                        " ",
                                        "//",
                                        "/*",
                                        "*/",
                                        "\"",
                                        "'",
                                        "<<",
                                        "<",
                                        ">>",
                                        ">",
                                        "...",
                                        "#",
                                        "LINE",
                                        "R\"(",
                                        "\xE9",
                                        "\xEF\xBB\xBF",
                                        "\n#define M(x) "};
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round < 30000; ++Round) {
    std::string Text;
    for (unsigned Count = Random() % 40; Count; --Count)
      Text += Pieces[Random() % Pieces.size()];
    const ScannedText File = scanText(Text);
    expectInside(Text, File.Code);
    ASSERT_LE(File.IncludeSlot, Text.size()) << Text;
    ASSERT_EQ(respellLaunches(Text).value_or(Text).size(), Text.size()) << Text;
    for (const cudatidy::MacroDefinition &Macro : File.Macros) {
      expectInside(Text, Macro.Body);
      if (const auto Repair = repairOf(File, Macro))
        for (const MacroRepair::Change &Change : Repair->Changes)
          ASSERT_LE(Change.Offset + Change.Length, Text.size()) << Text;
    }
  }
}
