#ifndef CUDA_TIDY_CHECKS_CUDACHECK_H
#define CUDA_TIDY_CHECKS_CUDACHECK_H

#include "checks/Session.h"
#include "clang-tidy/ClangTidyCheck.h"

namespace cudatidy {

/// The base of our checks: it shares the analysis among them, reads the
/// options that they have in common, and turns a report into diagnostics.
class CudaCheck : public tidy::ClangTidyCheck {
public:
  CudaCheck(StringRef Name, tidy::ClangTidyContext *Context,
            std::shared_ptr<Session> Shared);

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) final;
  void registerMatchers(ast_matchers::MatchFinder *Finder) final;
  void check(const ast_matchers::MatchFinder::MatchResult &Result) final;
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Map) override;

protected:
  struct Report {
    Spot Where;
    std::string Message;
    std::vector<std::pair<Spot, std::string>> Notes;
    Fix Mend;
    Proviso Unless;
    /// Code in another file could withdraw it.
    bool Doubtful = false;

    Report(Spot Where, const Twine &Message)
        : Where(Where), Message(Message.str()) {}
    void note(Spot At, const Twine &Text) {
      Notes.emplace_back(At, Text.str());
    }
  };

  virtual void inspect(Unit &U) = 0;
  void report(Report Found);
  /// Not OptionsView's own functions for bool, whose symbols g++ and clang
  /// spell differently.
  bool readFlag(const OptionsView &From, StringRef Option, bool Default) const;
  static StringRef flagText(bool Value) { return Value ? "true" : "false"; }
  CheckerChooser &chooser() { return Shared->chooser(); }
  /// The host judges provisos once it has read all files.
  bool hostSettles() const { return Shared->project() != nullptr; }

private:
  void handToProject(const Report &Found);
  void emitDiagnostics(Report Found);

  std::string Name;
  tidy::ClangTidyContext &Context;
  std::shared_ptr<Session> Shared;
  OptionsView CommonOptions;
  Settings Chosen;
};

} // namespace cudatidy

#endif
