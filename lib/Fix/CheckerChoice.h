#ifndef CUDA_TIDY_FIX_CHECKERCHOICE_H
#define CUDA_TIDY_FIX_CHECKERCHOICE_H

#include "Fix/CheckerCatalog.h"
#include "Fix/Fix.h"
#include "Fix/FixSite.h"

namespace cudatidy {

/// A checker as it is to be written at one site.
struct Choice {
  /// The text before and after the status.
  std::string Before;
  std::string After;
  /// It reads the last error itself, and Before is all of it.
  bool Complete = false;
  bool IsMacro = false;
  std::vector<Change> Prelude;

  std::string around(StringRef Status) const {
    return Complete ? Before : Before + Status.str() + After;
  }
};

/// Picks the checker for each site of one unit: the one that options name,
/// else the project's own that nearby code uses, else one that we supply.
class CheckerChooser {
public:
  CheckerChooser(Unit &U, const ProjectFacts &Facts);

  Choice choose(const FixSite &Site);

  Unit &unit() const { return U; }
  const SiteContexts &contexts() const { return Contexts; }
  ArrayRef<LocalChecker> catalog() const { return Catalog; }

private:
  bool suits(const Checker &Candidate, const FixSite &Site) const;
  bool fitsFunction(const LocalChecker &Candidate, const FixSite &Site,
                    const Span &Nearest) const;
  bool isVisible(const LocalChecker &Candidate, const FixSite &Site);
  bool includes(const SourceFile &From, StringRef Path);
  std::optional<Choice> chooseNamed(const FixSite &Site);
  std::optional<Choice> chooseLocal(const FixSite &Site);
  std::optional<Choice> chooseShared(const FixSite &Site);
  Choice chooseSupplied(const FixSite &Site);

  Unit &U;
  const ProjectFacts &Facts;
  SiteContexts Contexts;
  std::vector<LocalChecker> Catalog;
  llvm::DenseMap<const SourceFile *, llvm::StringSet<>> Included;
};

} // namespace cudatidy

#endif
