#include "Project/IncludeGraph.h"

#include "Analysis/StatusFamily.h"
#include "Source/ScannedText.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {

namespace scan = dependency_directives_scan;

IncludeGraph::Outline &IncludeGraph::outlineOf(StringRef File) {
  const auto [Known, IsNew] = Outlines.try_emplace(File);
  Outline &Result = Known->second;
  if (!IsNew)
    return Result;
  const StringRef Text = Store.read(File).value_or("");
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Directives;
  if (Text.contains('\0') ||
      scanSourceForDependencyDirectives(Text, Tokens, Directives))
    return Result;
  // For each open #if: the macro that turns it on, if it is that simple.
  std::vector<std::string> Open;
  for (const scan::Directive &Each : Directives) {
    SmallVector<StringRef> Words;
    for (const scan::Token &Token : Each.Tokens)
      if (const StringRef Word = Text.substr(Token.Offset, Token.Length);
          Token.isNot(tok::eod) &&
          !llvm::is_contained({"defined", "(", ")"}, Word))
        Words.push_back(Word);
    const StringRef Operand = Words.size() > 2 ? Words[2] : "";
    if (Each.Kind == scan::pp_include && Operand.size() > 2) {
      if (Operand.starts_with("<") || Operand.starts_with("\""))
        Result.Includes.push_back({Operand.drop_front().drop_back().str(),
                                   Operand.starts_with("<"), Open});
    } else if (Each.Kind == scan::pp_define) {
      Result.Defines.insert(Operand);
    } else if (Each.Kind == scan::pp_if || Each.Kind == scan::pp_ifdef) {
      Open.emplace_back(Words.size() == 3 ? Operand : "?");
      Result.AsksForLibrary |=
          Operand.ltrim('_').starts_with_insensitive("cu") &&
          Operand.rtrim('_').ends_with_insensitive("_h");
    } else if (Each.Kind == scan::pp_ifndef) {
      Open.emplace_back();
    } else if (Each.Kind == scan::pp_endif && !Open.empty()) {
      Open.pop_back();
    } else if (Each.Kind >= scan::pp_elif && Each.Kind <= scan::pp_else &&
               !Open.empty()) {
      Open.back().clear();
    }
  }
  return Result;
}

void IncludeGraph::forget(StringRef File) {
  Outlines.erase(File);
  UsesCuda.erase(File);
  Mentions.reset();
}

bool IncludeGraph::isToolkitHeader(StringRef Name) {
  if (Cuda.IncludeFolder == "/usr/include" && !Name.starts_with("cu") &&
      !Name.starts_with("thrust/") && !Name.starts_with("nccl") &&
      !Name.starts_with("nv"))
    return false;
  return Store.isFile((Cuda.IncludeFolder + "/" + Name).str()) ||
         Store.isFile((Cuda.IncludeFolder + "/cccl/" + Name).str());
}

static bool namesCuda(StringRef Text) {
  const auto IsWordPart = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  for (const StringRef Start : {"cu", "CU", "nccl", "nvrtc", "nvJitLink"})
    for (size_t At = Text.find(Start.front()); At != StringRef::npos;
         At = Text.find(Start.front(), At + 1)) {
      if (!Text.substr(At).starts_with(Start) ||
          (At && IsWordPart(Text[At - 1])))
        continue;
      const StringRef Word = Text.substr(At).take_while(IsWordPart);
      if (Word == "cub" || familyOfTypeName(Word, {}) ||
          familyOfConstant(Word) ||
          (familyOfCallName(Word) &&
           Text.substr(At + Word.size()).ltrim().starts_with("(")))
        return true;
    }
  return false;
}

bool IncludeGraph::usesCuda(StringRef File) {
  const auto [Known, IsNew] = UsesCuda.try_emplace(File);
  if (IsNew)
    Known->second =
        namesCuda(Store.read(File).value_or("")) || hasKernels(File);
  return Known->second;
}

bool IncludeGraph::hasKernels(StringRef File) {
  const StringRef Text = Store.read(File).value_or("");
  if (!Text.contains("__global__") && !Text.contains("<<<") &&
      !Text.contains("<< <"))
    return false;
  const ScannedText Scanned = scanText(Text);
  return llvm::any_of(Scanned.Code, [](const Word &W) {
    return W.is("__global__") || W.isLaunch();
  });
}

const std::string &IncludeGraph::realPathOf(StringRef Path) {
  std::string &Real = RealPaths[Path];
  if (Real.empty())
    Real = realPath(Path);
  return Real;
}

std::string IncludeGraph::resolve(StringRef Name, bool Angled, StringRef From,
                                  const Flags &With) {
  std::string Found;
  const auto Has = [&](StringRef Folder) {
    Found = Name.starts_with("/") ? Name.str() : (Folder + "/" + Name).str();
    // A file that exists only as an overlay is known by its real path alone.
    const bool MayBeOverlay =
        !Store.overlays().empty() && StringRef(Found).contains("/.");
    if (!Tree.contains(Found) && (MayBeOverlay || Store.isFile(Found)))
      Found = realPathOf(Found);
    return Store.isFile(Found);
  };
  const bool Exists = (!Angled && (Has(parent_path(From)) ||
                                   llvm::any_of(With.QuoteFolders, Has))) ||
                      llvm::any_of(With.Folders, Has);
  return Exists && !isWithin(Found, Cuda.IncludeFolder) ? Found : "";
}

bool IncludeGraph::isSystemHeader(StringRef Name, const Flags &With) {
  return isToolkitHeader(Name) ||
         Store.isFile(("/usr/include/" + Name).str()) ||
         Store.isFile((Cuda.ResourceFolder + "/include/" + Name).str()) ||
         llvm::any_of(With.SystemFolders, [&](StringRef Folder) {
           return Store.isFile((Folder + "/" + Name).str());
         });
}

std::string IncludeGraph::infer(const Directive &Include, StringRef From,
                                Flags &With) {
  const std::string Suffix = "/" + Include.Name;
  const std::string *Best = nullptr;
  for (const std::string &Candidate : Tree.filesNamed(filename(Include.Name)))
    if (StringRef(Candidate).ends_with(Suffix) && Candidate != From &&
        (!Best || std::pair(nearness(From, Candidate), Best->size()) >
                      std::pair(nearness(From, *Best), Candidate.size())))
      Best = &Candidate;
  if (!Best)
    return "";
  // In quotes the project's own "cuda.h" is meant, unless it asks for itself.
  const bool InSystem = isSystemHeader(Include.Name, With);
  if (InSystem && (Include.Angled ||
                   llvm::any_of(With.SystemFolders, [&](StringRef Folder) {
                     return isWithin(*Best, Folder);
                   })))
    return "";
  (Include.Angled ? With.Folders : With.QuoteFolders)
      .push_back(StringRef(*Best).drop_back(Suffix.size()).str());
  return *Best;
}

Reach IncludeGraph::follow(Command &Unit, bool InferMacros) {
  Reach Result;
  llvm::StringSet<> Seen;
  llvm::SetVector<StringRef> Switches;
  const std::function<void(const std::string &)> Enter =
      [&](const std::string &File) {
        if (!Seen.insert(File).second)
          return;
        Result.Files.push_back(File);
        for (const Directive &Include : outlineOf(File).Includes) {
          std::string Found =
              resolve(Include.Name, Include.Angled, File, Unit.With);
          if (Found.empty())
            Found = infer(Include, File, Unit.With);
          if (!Found.empty() && !isWithin(Found, Cuda.IncludeFolder)) {
            Enter(Found);
            continue;
          }
          if (Seen.insert(Include.Name).second)
            Result.SystemHeaders.push_back(Include.Name);
          if (InferMacros && isToolkitHeader(Include.Name) &&
              !llvm::is_contained(Include.Switches, "?"))
            for (const StringRef Switch : Include.Switches)
              Switches.insert(Switch);
        }
      };
  Enter(Unit.File);
  for (const std::string &Forced : Unit.With.ForcedIncludes)
    if (Store.isFile(Forced))
      Enter(realPath(Forced));
  for (const StringRef Switch : Switches) {
    const auto Sets = [&](StringRef Flag) {
      return Flag.drop_front(2).split('=').first == Switch;
    };
    if (!Switch.empty() && llvm::isUpper(Switch.front()) &&
        !Switch.contains("WIN") && llvm::none_of(Unit.With.Macros, Sets) &&
        llvm::none_of(Result.Files, [&](StringRef File) {
          return outlineOf(File).Defines.contains(Switch);
        }))
      Unit.With.Macros.push_back(("-D" + Switch).str());
  }
  return Result;
}

std::vector<std::string> IncludeGraph::includersOf(StringRef Header) {
  if (!Mentions) {
    Mentions.emplace();
    for (const std::string &File : Tree.files())
      for (const StringRef Name :
           namesAfterDirective(Store.read(File).value_or(""), "include"))
        if (auto &Files = (*Mentions)[filename(Name)];
            Files.empty() || Files.back() != File)
          Files.push_back(File);
  }
  std::vector<std::string> Includers;
  const StringRef Name = filename(Header);
  for (const std::string &File : (*Mentions)[Name]) {
    if (File == Header)
      continue;
    if (llvm::any_of(outlineOf(File).Includes, [&](const Directive &Include) {
          if (filename(Include.Name) != Name)
            return false;
          Flags None;
          const std::string Beside =
              resolve(Include.Name, Include.Angled, File, None);
          return (Beside.empty() ? infer(Include, File, None) : Beside) ==
                 Header;
        }))
      Includers.push_back(File);
  }
  return Includers;
}

std::vector<std::string> IncludeGraph::filesAbove(const std::string &Header) {
  std::vector<std::string> Above{Header};
  llvm::StringSet<> Seen{Header};
  for (size_t I = 0; I < Above.size(); ++I)
    for (std::string &Includer : includersOf(Above[I]))
      if (Seen.insert(Includer).second)
        Above.push_back(std::move(Includer));
  Above.erase(Above.begin());
  return Above;
}

} // namespace cudatidy
