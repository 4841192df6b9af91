#ifndef CUDA_TIDY_ANALYSIS_FLOWGRAPH_H
#define CUDA_TIDY_ANALYSIS_FLOWGRAPH_H

#include "Source/Place.h"

#include <cstdint>
#include <vector>

/// What functions do to the last error, in a form that outlives the parse. One
/// solver judges the graphs of one file for the plugin, and those of all files
/// for the tool.
namespace cudatidy {

struct FlowNode {
  enum Kind : std::uint8_t {
    Pass,
    /// Next[0] if condition number Conditions[0] holds, else Next[1].
    Branch,
    Launch,
    Test,
    /// The last error is reset and nobody looks at it.
    Clear,
    /// Thrust or CUB resets the last error.
    Take,
    /// Another CUDA call; only strict mode has these.
    Intervene,
    Call,
    Return,
    Exit,
  };
  Kind What = Pass;
  std::vector<unsigned> Next;
  /// In the file of the function, if that is where it is written.
  unsigned Offset = 0;
  /// For a call: the Id of a function with a body in sight, else its Link.
  std::string Target;
  /// For a launch: conditions known to hold (n) or not to hold (-n).
  std::vector<int> Conditions;

  bool operator==(const FlowNode &) const = default;
  template <class Self> static auto fields(Self &S) {
    return std::tie(S.What, S.Next, S.Offset, S.Target, S.Conditions);
  }
};

struct FlowFunction {
  /// "@" and where it is written: shared by all copies and instantiations.
  std::string Id;
  /// Its name, "|", and what else the linker goes by. Empty if it is local.
  std::string Link;
  std::string Name;
  std::string File;
  /// A template as written, which counts only where no instantiation does.
  bool IsPattern = false;
  /// An option says so.
  bool CallersCheck = false;
  /// It returns a status, but only after it has reported the failure.
  bool ReportsOwnFailures = false;
  /// Nodes[0] is the entry.
  std::vector<FlowNode> Nodes;

  bool operator==(const FlowFunction &) const = default;
  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Id, S.Link, S.Name, S.File, S.IsPattern, S.CallersCheck,
                    S.ReportsOwnFailures, S.Nodes);
  }
};

/// A call of \c Through, a pointer or a virtual method, may reach \c Target. A
/// pointer is "|", its type, ".", and the member that holds it, if one does.
struct FlowAlias {
  std::string Through;
  std::string Target;
  /// The function or table that hands out the pointer.
  std::string Via;

  bool operator==(const FlowAlias &) const = default;
  auto operator<=>(const FlowAlias &) const = default;
  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Through, S.Target, S.Via);
  }
};

struct UnitFlow {
  std::string MainFile;
  std::vector<FlowFunction> Functions;
  std::vector<FlowAlias> Aliases;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.MainFile, S.Functions, S.Aliases);
  }
};

/// Drops the functions and nodes that cannot change a verdict.
void shrink(UnitFlow &Flow);

} // namespace cudatidy

#endif
