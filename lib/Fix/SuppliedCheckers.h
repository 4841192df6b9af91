#ifndef CUDA_TIDY_FIX_SUPPLIEDCHECKERS_H
#define CUDA_TIDY_FIX_SUPPLIEDCHECKERS_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

/// The checkers that a fix brings along where the project has none that fits.
/// They include no CUDA header, so a build without CUDA is not affected.
namespace cudatidy {

struct StatusFamily;

constexpr llvm::StringLiteral SuppliedHeaderName = "cuda_tidy_checks.h";

struct SuppliedChecker {
  std::string Name;
  /// The guarded definitions that it needs, with "\n" line endings.
  std::vector<std::string> Definitions;
};

/// A statement that names the error. It calls the family's library.
SuppliedChecker suppliedFor(const StatusFamily &Family, bool Fatal);

/// An expression, for any family, that gives the error's number.
SuppliedChecker suppliedExpression(bool Fatal);

/// A statement that reports a status of the runtime in device code.
SuppliedChecker suppliedForDevice();

/// The header that holds them all.
std::string suppliedHeader();

/// Whether \p Lines is one of SuppliedChecker::Definitions.
inline bool isSuppliedDefinition(llvm::StringRef Lines) {
  return Lines.starts_with("#ifndef ");
}

bool isSuppliedName(llvm::StringRef Name);

} // namespace cudatidy

#endif
