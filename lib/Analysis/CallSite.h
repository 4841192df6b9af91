#ifndef CUDA_TIDY_ANALYSIS_CALLSITE_H
#define CUDA_TIDY_ANALYSIS_CALLSITE_H

#include "Analysis/KnownCalls.h"
#include "Analysis/StatusFamily.h"
#include "Source/UnitSource.h"
#include "clang/AST/Expr.h"

namespace cudatidy {

class Unit;

/// A call or a launch, whether it was resolved, depends on a template
/// parameter, or survives only as text because it did not parse.
struct CallSite {
  /// Null for a call known from the text alone.
  const Expr *Node = nullptr;
  /// Null for a call through a pointer, or of an unknown name.
  const FunctionDecl *Callee = nullptr;
  /// For a call through a pointer or an object: the type that is called.
  QualType Signature;
  StringRef Name;
  SourceLocation NameLoc;
  SourceLocation BeginLoc;
  /// In the order of the callee's parameters.
  SmallVector<const Expr *, 4> Arguments;
  /// The status it returns, if any.
  const StatusFamily *Family = nullptr;
  ApiRole Role = ApiRole::Ordinary;
  bool IsLaunch = false;
  /// A function of the toolkit or of one of its libraries.
  bool IsApi = false;
  bool IsUndeclared = false;
  /// A Thrust or CUB algorithm, which reads and resets the last error.
  bool TakesLastError = false;
  /// For a call known from the text alone: it is a whole statement. For a use
  /// of a macro: none of it parsed.
  bool IsBareText = false;
  /// For a call known from the text alone: its words.
  Words Text;

  bool isRuntimeCall() const { return IsApi && Family == &runtimeFamily(); }
};

/// Nothing unless \p Node calls something.
std::optional<CallSite> describeCall(Unit &U, const Expr &Node);

/// The call whose name, or the launch whose chevrons, are at \p Index.
CallSite describeWrittenCall(Unit &U, const SourceFile &File, Words All,
                             size_t Index);

/// The callee as the user wrote it, before the toolkit's macros renamed it.
StringRef writtenName(Unit &U, const CallSite &Call);

} // namespace cudatidy

#endif
