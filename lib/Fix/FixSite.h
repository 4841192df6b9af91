#ifndef CUDA_TIDY_FIX_FIXSITE_H
#define CUDA_TIDY_FIX_FIXSITE_H

#include "Analysis/Occurrence.h"
#include "Fix/Checker.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy {

/// What a checker must be able to do at the place of a fix.
struct FixSite {
  enum Position : std::uint8_t {
    /// A statement directly in a block.
    InBlock,
    /// The only statement under an if or a loop.
    Governed,
    /// An expression whose value is not used, as in a for loop's head.
    Discarded,
    Operand,
  };
  Position Stands = InBlock;
  /// Where the edit goes.
  Spot Where;
  const StatusFamily *Family = nullptr;
  /// The text that gives the status, and the name of the call.
  Words Status;
  StringRef Name;
  bool AfterLaunch = false;
  /// The call is to the family's own library, which is therefore linked.
  bool LibraryLinked = true;
  bool OnDevice = false;
  bool MustNotThrow = false;
  /// A failure here must not stop the program.
  bool ReportOnly = false;
  /// Each appearance: the function around it and its place in the unit.
  SmallVector<std::pair<const Body *, SourceLocation>, 1> Appearances;
};

/// Works out what the functions around a site demand of a checker.
class SiteContexts {
public:
  SiteContexts(Unit &U, const ProjectFacts &Facts);

  void addAppearance(FixSite &Site, const Body &In, const Stmt *Node,
                     SourceLocation Loc) const;

  /// For ProjectFacts::Teardown.
  std::vector<std::string> teardownElsewhere() const;

private:
  using Functions = llvm::SetVector<const FunctionDecl *>;
  void addCallees(Functions &Set);

  Unit &U;
  Functions Teardown;
  Functions NonThrowing;
};

/// Where \p Node stands, if its value is dropped.
FixSite::Position positionOf(const Body &B, const Stmt &Node);

} // namespace cudatidy

#endif
