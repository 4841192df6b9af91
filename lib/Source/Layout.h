#ifndef CUDA_TIDY_SOURCE_LAYOUT_H
#define CUDA_TIDY_SOURCE_LAYOUT_H

#include "llvm/ADT/StringRef.h"

#include <string>

/// How a text is laid out, so that an edit can match it.
namespace cudatidy {

/// "\r\n" or "\n", as the first line ends.
llvm::StringRef newlineOf(llvm::StringRef Text);

/// \p Lines, which ends its lines with "\n", with the line endings of \p Text.
std::string withNewlinesOf(llvm::StringRef Text, llvm::StringRef Lines);

/// The first line starts after a byte-order mark.
unsigned lineStart(llvm::StringRef Text, unsigned Offset);

/// Where the line's ending begins, or the end of the text.
unsigned lineEnd(llvm::StringRef Text, unsigned Offset);

unsigned nextLineStart(llvm::StringRef Text, unsigned Offset);

llvm::StringRef indentationAt(llvm::StringRef Text, unsigned Offset);

/// Skips the blanks and comments that begin on the line of \p Offset.
unsigned endOfTrailingComments(llvm::StringRef Text, unsigned Offset);

} // namespace cudatidy

#endif
