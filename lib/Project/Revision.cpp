#include "Project/Revision.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

namespace cudatidy {
namespace {

class Git {
public:
  Git(std::string Program, std::string Checkout)
      : Program(std::move(Program)), Checkout(std::move(Checkout)) {}

  /// What the command printed; nothing if it failed.
  std::optional<std::string>
  operator()(std::initializer_list<StringRef> Arguments) const {
    SmallString<128> Output;
    if (llvm::sys::fs::createTemporaryFile("cuda-tidy", "git", Output))
      return std::nullopt;
    const llvm::FileRemover Remover(Output);
    SmallVector<StringRef> Line{"git", "--no-optional-locks", "-C", Checkout};
    Line.append(Arguments);
    if (llvm::sys::ExecuteAndWait(Program, Line, std::nullopt,
                                  {StringRef(), Output.str(), StringRef()}))
      return std::nullopt;
    const auto Printed = llvm::MemoryBuffer::getFile(Output);
    return Printed ? std::optional((*Printed)->getBuffer().str())
                   : std::nullopt;
  }

private:
  std::string Program;
  std::string Checkout;
};

} // namespace

static Expected<std::string> branchPoint(const Git &Run, StringRef Name) {
  if (const auto Base = Run({"merge-base", "--end-of-options", Name, "HEAD"}))
    return StringRef(*Base).trim().str();
  const std::optional<std::string> Shallow =
      Run({"rev-parse", "--is-shallow-repository"});
  if (!Shallow)
    return failure("git cannot read this checkout; see what 'git status' says");
  if (Shallow->starts_with("true"))
    return failure("this shallow clone does not reach '" + Name +
                   "'; run 'git fetch --unshallow' and fetch that revision");
  return failure("git finds no history that HEAD shares with '" + Name +
                 "'; check the name, or fetch it");
}

Expected<Revision> readRevision(StringRef Root, StringRef Name) {
  const std::string Checkout = checkoutAround(Root);
  const auto Program = llvm::sys::findProgramByName("git");
  if (Checkout.empty() || !Program)
    return failure("--changed-since needs git and a git checkout; use "
                   "--baseline without them");
  const Git Run(*Program, Checkout);
  Expected<std::string> Base = branchPoint(Run, Name);
  if (!Base)
    return Base.takeError();
  const auto Changes =
      Run({"diff", "--name-status", "--find-renames", "-z", *Base, "--"});
  const auto Untracked =
      Run({"ls-files", "--others", "--exclude-standard", "-z"});
  if (!Changes || !Untracked)
    return failure("git cannot compare with '" + Name +
                   "'; see what 'git diff' says");

  Revision Old;
  const auto InCheckout = [&](StringRef Path) {
    return absolutePath(Path, Checkout);
  };
  for (const StringRef Path : llvm::split(*Untracked, '\0'))
    if (isSource(Path))
      Old.Texts[InCheckout(Path)] = std::nullopt;
  StringRef Rest = *Changes;
  const auto Next = [&] {
    return std::exchange(Rest, Rest.split('\0').second).split('\0').first;
  };
  while (!Rest.empty()) {
    const StringRef Status = Next();
    const StringRef Path = Next();
    if (Status.starts_with("R")) {
      const std::string NewPath = InCheckout(Next());
      Old.Renamed[InCheckout(Path)] = NewPath;
      if (isSource(NewPath))
        Old.Texts.try_emplace(NewPath, std::nullopt);
    }
    if (isSource(Path) && !llvm::sys::fs::is_symlink_file(InCheckout(Path)))
      Old.Texts[InCheckout(Path)] =
          Status == "A" ? std::nullopt
                        : Run({"cat-file", "blob", (*Base + ":" + Path).str()});
  }
  return Old;
}

} // namespace cudatidy
