#ifndef CUDA_TIDY_ANALYSIS_FLOWLOWERING_H
#define CUDA_TIDY_ANALYSIS_FLOWLOWERING_H

#include "Analysis/Body.h"
#include "Analysis/FlowGraph.h"

namespace cudatidy {

/// What one step does to a pending error. Pass if it does nothing.
FlowNode::Kind meaningOf(Unit &U, const Body &B, const Step &S);

/// The FlowNode::Target of a call; empty for a library's function.
std::string targetOf(Unit &U, const CallSite &Call);

/// How other files know \p Function; empty if they cannot call it.
std::string linkNameOf(const FunctionDecl &Function);

/// Reduces each body of the unit to the steps that bear on the last error.
UnitFlow lowerUnit(Unit &U);

} // namespace cudatidy

#endif
