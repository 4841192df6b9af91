#include "Analysis/PointerMembers.h"

#include "Analysis/Declarations.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy {

static StringRef memberNamedBy(const Expr &E) {
  const auto *Field =
      dyn_cast_or_null<FieldDecl>(E.getReferencedDeclOfCallee());
  return Field ? plainName(*Field) : "";
}

static StringRef memberInitialisedBy(const InitListExpr &List,
                                     const Stmt &Value) {
  const RecordDecl *Record = List.getType()->getAsRecordDecl();
  // Bases and unnamed bit-fields would put the two lists out of step.
  if (!Record || llvm::range_size(Record->fields()) != List.getNumInits())
    return "";
  for (const auto &[Field, Given] : llvm::zip(Record->fields(), List.inits()))
    if (Given == &Value)
      return plainName(*Field);
  return "";
}

StringRef memberHolding(const Body &B, const Expr &Value) {
  const Stmt *Whole = &Value;
  while (
      isa_and_nonnull<CastExpr, ParenExpr, UnaryOperator, ConditionalOperator>(
          B.parentOf(Whole)))
    Whole = B.parentOf(Whole);
  const Stmt *User = B.parentOf(Whole);
  if (const auto *Assignment = dyn_cast_or_null<BinaryOperator>(User);
      Assignment && Assignment->isAssignmentOp())
    return memberNamedBy(*Assignment->getLHS());
  if (const auto *Assignment = dyn_cast_or_null<CXXOperatorCallExpr>(User);
      Assignment && Assignment->isAssignmentOp())
    return memberNamedBy(*Assignment->getArg(0));
  const auto *List = dyn_cast_or_null<InitListExpr>(User);
  return List ? memberInitialisedBy(*List, *Whole) : "";
}

StringRef memberCalledBy(const CallSite &Call) {
  if (const auto *Wrapped = dyn_cast_or_null<CXXOperatorCallExpr>(Call.Node))
    return memberNamedBy(*Wrapped->getArg(0));
  const auto *Plain = dyn_cast_or_null<CallExpr>(Call.Node);
  return Plain ? memberNamedBy(*Plain->getCallee()) : "";
}

} // namespace cudatidy
