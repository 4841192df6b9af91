#include "tools/cuda-tidy/Configuration.h"

#include "Report/CheckPages.h"
#include "checks/Checks.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

namespace cudatidy {

static std::string unknown(StringRef Kind, StringRef Name,
                           ArrayRef<StringRef> Known) {
  const StringRef Nearest =
      *llvm::min_element(Known, [&](StringRef A, StringRef B) {
        return A.edit_distance_insensitive(Name) <
               B.edit_distance_insensitive(Name);
      });
  return ("there is no " + Kind + " '" + Name + "'; did you mean '" + Nearest +
          "'?")
      .str();
}

std::string complaintAboutCheck(StringRef Glob) {
  std::vector<StringRef> Names;
  for (const CheckPage &Page : checkPages())
    Names.push_back(Page.Name);
  const tidy::GlobList Globs(Glob);
  if (llvm::any_of(Names, [&](StringRef Name) { return Globs.contains(Name); }))
    return "";
  return unknown("check", Glob, Names);
}

/// Without their signs.
static SmallVector<StringRef> globsIn(StringRef List) {
  SmallVector<StringRef> Globs;
  llvm::SplitString(List, Globs, ", \t\r\n");
  for (StringRef &Glob : Globs)
    Glob.consume_front("-");
  return Globs;
}

void Configuration::complain(StringRef Where, const std::string &What) {
  if (Problem.empty() && !What.empty())
    Problem = (Where + ": " + What).str();
}

Configuration::Configuration(std::string Chosen)
    : FileOptionsProvider({}, {}, {}), ChosenChecks(std::move(Chosen)) {
  // clang-tidy would go on without a file that it cannot read.
  ConfigHandlers = {{".clang-tidy", [this](llvm::MemoryBufferRef File) {
                       return parse(File);
                     }}};
  for (const StringRef Glob : globsIn(ChosenChecks))
    complain("--checks", complaintAboutCheck(Glob));
}

llvm::ErrorOr<tidy::ClangTidyOptions>
Configuration::parse(llvm::MemoryBufferRef File) {
  const StringRef Path = File.getBufferIdentifier();
  auto Parsed = tidy::parseConfigurationWithDiags(
      File, [&](const llvm::SMDiagnostic &Said) {
        if (Said.getKind() == llvm::SourceMgr::DK_Error)
          complain((Path + ":" + Twine(Said.getLineNo())).str(),
                   Said.getMessage().str());
      });
  if (!Parsed)
    return tidy::ClangTidyOptions();
  const std::string Lists =
      Parsed->Checks.value_or("") + "," + Parsed->WarningsAsErrors.value_or("");
  for (const StringRef Glob : globsIn(Lists))
    if (Glob.starts_with("cuda"))
      complain(Path, complaintAboutCheck(Glob));
  for (const StringRef Key : Parsed->CheckOptions.keys())
    if (Key.starts_with("cuda") && !llvm::is_contained(OptionNames, Key))
      complain(Path, unknown("option", Key, OptionNames));
  return Parsed;
}

const tidy::ClangTidyOptions &Configuration::optionsFor(StringRef File) {
  const auto [Known, IsNew] = ByFolder.try_emplace(parent_path(File));
  tidy::ClangTidyOptions &Options = Known->second;
  if (!IsNew)
    return Options;
  Options = getOptions(File);
  Options.Checks = checksWithOurs(Options.Checks.value_or(""));
  // Names select; a list that begins by leaving some out narrows the file's.
  if (!ChosenChecks.empty())
    *Options.Checks +=
        (StringRef(ChosenChecks).ltrim().starts_with("-") ? "," : ",-*,") +
        ChosenChecks;
  if (Options.HeaderFilterRegex.value_or("").empty())
    Options.HeaderFilterRegex = ".*";
  // It would keep a cache from serving another user.
  Options.User.reset();
  return Options;
}

} // namespace cudatidy
