#ifndef CUDA_TIDY_ANALYSIS_EFFECTS_H
#define CUDA_TIDY_ANALYSIS_EFFECTS_H

#include "Analysis/Body.h"

namespace cudatidy {

/// What a piece of code may do. For a checker: what it does on failure.
using EffectSet = std::uint16_t;

namespace effect {
constexpr EffectSet Exits = 1 << 0;
constexpr EffectSet Throws = 1 << 1;
constexpr EffectSet Returns = 1 << 2;
/// goto, break or continue.
constexpr EffectSet Jumps = 1 << 3;
constexpr EffectSet Logs = 1 << 4;
/// Calls a function of the project whose body is out of sight.
constexpr EffectSet Unseen = 1 << 5;
constexpr EffectSet Synchronizes = 1 << 6;
constexpr EffectSet ReadsLastError = 1 << 7;
/// Names the "not ready" status, so it tells a query's answers apart.
constexpr EffectSet KnowsNotReady = 1 << 8;
/// Calls something that device code cannot.
constexpr EffectSet HostOnly = 1 << 9;
/// Makes a CUDA call other than those above.
constexpr EffectSet CallsCuda = 1 << 10;

constexpr EffectSet Fatal = Exits | Throws;
constexpr EffectSet Leaves = Fatal | Returns | Jumps;
} // namespace effect

class Effects {
public:
  explicit Effects(Unit &U) : U(U) {}

  /// What a call of \p Function may do to its caller.
  EffectSet ofFunction(const FunctionDecl &Function);
  EffectSet ofStatement(const Body &B, const Stmt *Root);
  EffectSet ofWords(Words All);

private:
  EffectSet ofCall(StringRef Name, const FunctionDecl *Callee);

  Unit &U;
  llvm::DenseMap<const FunctionDecl *, EffectSet> Known;
  unsigned Depth = 0;
};

} // namespace cudatidy

#endif
