#ifndef CUDA_TIDY_ANALYSIS_FLOWSOLVER_H
#define CUDA_TIDY_ANALYSIS_FLOWSOLVER_H

#include "Analysis/FlowGraph.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <deque>
#include <map>
#include <optional>

namespace cudatidy {

struct LaunchVerdict {
  bool Checked = true;
  /// The function that launches tests on every path, so no other file matters.
  bool Final = true;
  /// Where an unchecked path ends in the launching function, if one was found.
  FlowNode::Kind End = FlowNode::Pass;
  Place EndsAt;
  /// Some other path does test.
  bool TestedElsewhere = false;
  /// Code in a file that the solver was not given could still test it.
  bool MayBeTestedUnseen = false;
  /// The calls through which the error returns untested, innermost first, each
  /// with what a note should say about it.
  std::vector<std::pair<Place, std::string>> Callers;
};

class FlowSolver {
public:
  /// The graphs must outlive the solver.
  explicit FlowSolver(llvm::ArrayRef<const UnitFlow *> Units);

  LaunchVerdict judge(const Place &Launch);

  /// Whether the function that \p Link names in the unit of \p MainFile tests
  /// the last error on every path, before it launches anything.
  bool testsAtOnce(llvm::StringRef Link, llvm::StringRef MainFile);
  bool reportsOwnFailures(llvm::StringRef Link, llvm::StringRef MainFile);

  /// The clears that a launch's error can reach untested.
  std::map<Place, Place> clearedLaunches();

  /// Names that other files could say more about, for the questions so far.
  struct Unknowns {
    llvm::StringSet<> Callers;
    llvm::StringSet<> Definitions;
  };
  const Unknowns &unknowns() const { return Open; }

private:
  /// What can happen to an error that is pending at some point.
  using Outcomes = std::uint8_t;
  static constexpr Outcomes Survives = 1, Lost = 2, Ends = 4, Joined = 8,
                            Tested = 16;
  static constexpr Outcomes Untested = Survives | Lost | Ends;

  struct Group;
  struct Graph {
    const FlowFunction *Function;
    const UnitFlow *Unit;
    Group *Owner;
    std::vector<llvm::SmallVector<Group *, 1>> Callees;
    /// For a call through a pointer or of a virtual method: what it may reach.
    std::map<unsigned, std::vector<const Group *>> Dispatched;
    /// On entering each node.
    std::vector<Outcomes> Before;
  };
  struct Point {
    Graph *In;
    unsigned Node;
  };
  /// All the graphs of one written function.
  struct Group {
    llvm::SmallVector<Graph *, 1> Graphs;
    std::vector<Point> Callers;
    /// The functions, tables and members through which a pointer to it goes.
    llvm::SmallVector<llvm::StringRef, 0> HandedOutBy;
    Outcomes Summary = 0;
    bool HasInstances = false;
    /// Its error can return to a caller in another file.
    bool ReachesOutside = false;
    std::optional<bool> CallersTest;
    std::vector<Point> CarelessCalls;
  };

  void addGraphs(const UnitFlow &Unit);
  void linkCalls();
  void solve();
  bool solve(Graph &G);
  llvm::SmallVector<Group *, 1> resolve(llvm::StringRef Target,
                                        llvm::StringRef From);
  Outcomes effectOfCall(const Graph &G, unsigned Node) const;
  static Outcomes after(Point P);
  static bool counts(const Graph &G);
  static bool repeatsTestedCall(Point Call, const Group &Launcher);
  bool runsTestingStages(Point Call);
  bool callersTest(Group &Callee);
  bool findBadPath(Point Launch, bool CallersTest, LaunchVerdict &Into);
  void noteUnknownCallees(Point From);
  void noteUnknownCallers(const Group &Callee);

  std::deque<Graph> Graphs;
  llvm::StringMap<Group> Groups;
  llvm::StringMap<llvm::SmallVector<Graph *, 1>> Definitions;
  std::vector<std::pair<const FlowAlias *, const UnitFlow *>> Aliases;
  std::map<Place, llvm::SmallVector<Point, 1>> Launches;
  llvm::DenseSet<std::pair<const Graph *, unsigned>> Noted;
  Unknowns Open;
};

} // namespace cudatidy

#endif
