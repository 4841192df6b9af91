#include "Project/LeadingIncludes.h"

#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/Lexer.h"

namespace cudatidy {

namespace scan = dependency_directives_scan;

/// As in "#ifdef _WIN32". The parse confirms that these macros are not defined.
static bool isForAnotherSystem(const scan::Directive &If, StringRef Text) {
  return (If.Kind == scan::pp_if || If.Kind == scan::pp_ifdef) &&
         llvm::all_of(If.Tokens.drop_front(2), [&](const scan::Token &Each) {
           const StringRef Word =
               Text.substr(Each.Offset, Each.Length).trim('_');
           return Each.is(tok::eod) ||
                  llvm::is_contained({"defined", "(", ")", "||", "&&", "APPLE",
                                      "MACOSX", "MSC_VER", "WIN32", "WIN64"},
                                     Word);
         });
}

const LeadFinder::Head &LeadFinder::headOf(StringRef File) {
  const auto [Known, IsNew] = Heads.try_emplace(File);
  Head &Result = Known->second;
  if (!IsNew)
    return Result;
  const StringRef Whole = Store.read(File).value_or("");
  LangOptions Language;
  Language.LineComment = true;
  const std::string Text =
      Whole.take_front(Lexer::ComputePreamble(Whole, Language).Size).str();
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Directives;
  if (scanSourceForDependencyDirectives(Text, Tokens, Directives))
    return Result;
  int SkippedDepth = 0;
  for (const scan::Directive &Each : Directives) {
    if (SkippedDepth || isForAnotherSystem(Each, Text)) {
      if (SkippedDepth == 1 && Each.Kind >= scan::pp_elif &&
          Each.Kind <= scan::pp_else)
        break;
      SkippedDepth +=
          (Each.Kind >= scan::pp_if && Each.Kind <= scan::pp_ifndef) -
          (Each.Kind == scan::pp_endif);
      continue;
    }
    const StringRef Operand =
        Each.Tokens.size() > 2 ? StringRef(Text).substr(Each.Tokens[2].Offset,
                                                        Each.Tokens[2].Length)
                               : "";
    // The fourth token is the end of the line.
    const bool NothingFollows = Each.Tokens.size() <= 4;
    if (Each.Kind == scan::pp_ifndef && Result.Guard.empty() &&
        Result.Includes.empty())
      Result.Guard = Operand;
    else if (Each.Kind == scan::pp_pragma_once ||
             (Each.Kind == scan::pp_define && Operand == Result.Guard))
      Result.Guarded = true;
    else if (Each.Kind == scan::pp_include && NothingFollows &&
             Operand.size() > 2 && StringRef("<\"").contains(Operand.front()) &&
             (Result.Guard.empty() || Result.Guarded))
      Result.Includes.push_back(Operand.str());
    else
      break;
  }
  return Result;
}

std::vector<Lead>
LeadFinder::leadsOf(const Command &Unit,
                    llvm::function_ref<bool(StringRef)> IsGiven) {
  std::vector<Lead> Leads;
  Lead Here;
  llvm::StringSet<> Entered;
  const std::function<void(const std::string &)> Enter =
      [&](const std::string &File) {
        const Head &Top = headOf(File);
        Entered.insert(File);
        Here.OpenFiles.push_back(File);
        Here.OpenGuards.push_back(Top.Guard);
        for (const StringRef Written : Top.Includes) {
          const StringRef Name = Written.drop_front().drop_back();
          const std::string Header =
              Graph.resolve(Name, Written.starts_with("<"), File, Unit.With);
          if (Header.empty()) {
            if (!IsGiven(Name))
              Here.Headers.push_back(Name.str());
            continue;
          }
          if (Entered.contains(Header)) {
            if (headOf(Header).Guarded)
              continue;
            break;
          }
          const size_t Before = Here.Headers.size();
          Enter(Header);
          Here.Headers.resize(Before);
          Here.Headers.push_back(Header);
          Leads.push_back(Here);
        }
        Here.OpenFiles.pop_back();
        Here.OpenGuards.pop_back();
      };
  Enter(Unit.File);
  return Leads;
}

} // namespace cudatidy
