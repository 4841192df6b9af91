#ifndef CUDA_TIDY_FIX_STATEMENTEDITS_H
#define CUDA_TIDY_FIX_STATEMENTEDITS_H

#include "Fix/Fix.h"

namespace cudatidy {

/// Adds \p Statement, which lacks its semicolon, after the statement \p Old,
/// laid out like it. Braces go around both if \p NeedsBraces.
void insertStatementAfter(Fix &Into, Span Old, bool NeedsBraces,
                          StringRef Statement);

/// Puts \p Before and \p After around \p Old. A macro gets a comma that would
/// split its argument in parentheses. Continuation lines stay aligned.
void wrapText(Fix &Into, const Span &Old, StringRef Before, StringRef After,
              bool IsMacro);

} // namespace cudatidy

#endif
