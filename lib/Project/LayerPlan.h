#ifndef CUDA_TIDY_PROJECT_LAYERPLAN_H
#define CUDA_TIDY_PROJECT_LAYERPLAN_H

#include "Project/LeadingIncludes.h"
#include "Project/Prefix.h"
#include "Project/Project.h"

namespace cudatidy {

/// A layer that a unit could start from.
struct LayerOption {
  Lead Upto;
  /// The same for all units that can share the layer, and only for one text of
  /// its headers.
  std::string Identity;
  /// Of the project's text that it holds.
  size_t Bytes = 0;
};

class LayerPlanner {
public:
  explicit LayerPlanner(Project &Of)
      : Of(Of), Leads(Of.store(), Of.includes()) {}

  /// Smallest first.
  std::vector<LayerOption> optionsFor(const Command &Unit,
                                      const StoredPrefix &Base);

private:
  Project &Of;
  LeadFinder Leads;
  /// By packed flags, and then by header.
  llvm::StringMap<llvm::StringMap<Reach>> Reaches;
};

struct LayerChoice {
  std::vector<LayerOption> Options;
  const LayerOption *Chosen = nullptr;

  size_t bytes() const { return Chosen ? Chosen->Bytes : 0; }
};

/// Moves units on to larger layers where they share enough to repay the build.
void chooseSharedLayers(MutableArrayRef<LayerChoice> Units);

/// A layer that would speed up later runs on \p Unit alone, or null.
const LayerOption *layerForLater(const LayerChoice &Unit);

} // namespace cudatidy

#endif
