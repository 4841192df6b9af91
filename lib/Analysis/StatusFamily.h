#ifndef CUDA_TIDY_ANALYSIS_STATUSFAMILY_H
#define CUDA_TIDY_ANALYSIS_STATUSFAMILY_H

#include "clang/AST/Type.h"

#include <cstdint>

namespace cudatidy {
using namespace clang;

using FamilySet = std::uint32_t;

/// A library's status type. Zero is success in all of them.
struct StatusFamily {
  /// The name in options.
  StringRef Key;
  StringRef Type;
  /// The enumeration's own name, where it is not Type.
  StringRef Tag;
  StringRef Success;
  StringRef FailurePrefix;
  StringRef CallPrefix;
  /// Turns a status into its name; empty if the library has no such function.
  StringRef Namer;
  /// How the checkers that we supply begin.
  StringRef MacroPrefix;
  StringRef Header;

  FamilySet bit() const;
};

constexpr FamilySet AnyFamily = ~FamilySet();

/// The families of the toolkit and its libraries.
ArrayRef<StatusFamily> statusFamilies();
const StatusFamily &runtimeFamily();
const StatusFamily &driverFamily();
/// Stands for all the types that the StatusTypes option adds.
const StatusFamily &extraFamily();

const StatusFamily *familyOfType(QualType Type, ArrayRef<std::string> Extra);
const StatusFamily *familyOfTypeName(StringRef Name,
                                     ArrayRef<std::string> Extra);
const StatusFamily *familyOfConstant(StringRef Name);

/// The library that a function of this name would belong to. Only for text
/// with no declaration at hand: many such functions return no status.
const StatusFamily *familyOfCallName(StringRef Name);

} // namespace cudatidy

#endif
