#ifndef CUDA_TIDY_PROJECT_UNITRUNNER_H
#define CUDA_TIDY_PROJECT_UNITRUNNER_H

#include "Project/PrefixStore.h"

namespace cudatidy {

/// The checks, as far as a run must know them.
class CheckHost {
public:
  virtual ~CheckHost() = default;
  /// All settings that bear on the result for \p File.
  virtual std::string settingsFor(StringRef File) = 0;
  virtual std::unique_ptr<UnitVisitor>
  visitorFor(StringRef File, StringRef Root, const ProjectFacts &Facts) = 0;
};

struct RunOptions {
  Limits Bounds;
  /// Parse every body and header of each unit, as a compiler does.
  bool Plain = false;
  std::function<void(size_t Done, size_t Total)> Progress;
};

struct UnitRequest {
  const PlannedUnit *Unit;
  const ProjectFacts *Facts;
  bool WithoutPrefix = false;
};

/// A result with the key that says what it is the result of.
struct KeyedResult {
  std::string Key;
  UnitResult Result;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Key, S.Result);
  }
};

/// Gets the results of units: from memory, from the cache, or from workers.
class UnitRunner {
public:
  UnitRunner(Project &Of, CheckHost &Checks, Cache &Stored, RunOptions Options)
      : Of(Of), Checks(Checks), Stored(Stored), Options(std::move(Options)),
        Clang(Of.store(), Of.toolkit(), Of.root(), !this->Options.Plain),
        Prefixes(Of, Stored, Clang) {}

  /// One result for each request. They live as long as the runner.
  std::vector<const UnitResult *> run(ArrayRef<UnitRequest> Requests);
  /// How many units had to be parsed.
  size_t parsed() const { return Parsed; }
  size_t parsedFromLayers() const { return ParsedFromLayers; }

  std::vector<KeyedResult> exportResults() const;
  /// Takes results from another machine. Those that do not fit are never used.
  void importResults(std::vector<KeyedResult> Given);

private:
  std::string keyOf(const UnitRequest &Request);
  const UnitResult *recall(const std::string &Key);
  Job parse(const UnitRequest &Request, const std::string &Key,
            Precompiled From, std::function<void(const UnitResult &)> Done);

  Project &Of;
  CheckHost &Checks;
  Cache &Stored;
  RunOptions Options;
  Parser Clang;
  PrefixStore Prefixes;
  std::multimap<std::string, UnitResult> Results;
  size_t Parsed = 0;
  size_t ParsedFromLayers = 0;
};

} // namespace cudatidy

#endif
