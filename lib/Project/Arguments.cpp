#include "Project/Arguments.h"

#include "Project/NvccOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

static size_t compilerIndex(ArrayRef<std::string> CommandLine) {
  const auto IsLauncher = [](StringRef Word) {
    return Word.contains('=') ||
           llvm::is_contained({"ccache", "sccache", "distcc", "icecc",
                               "buildcache", "env", "time"},
                              llvm::sys::path::stem(Word));
  };
  return llvm::find_if_not(CommandLine, IsLauncher) - CommandLine.begin();
}

StringRef compilerIn(ArrayRef<std::string> CommandLine) {
  const size_t Index = compilerIndex(CommandLine);
  return Index < CommandLine.size() ? StringRef(CommandLine[Index]) : "";
}

/// nvcc splits a value at each comma that is neither escaped nor quoted.
static std::vector<std::string> splitAtCommas(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    Quoted ^= List[I] == '"';
    if (List.substr(I).starts_with("\\,"))
      Items.back() += List[++I];
    else if (List[I] == ',' && !Quoted)
      Items.emplace_back();
    else
      Items.back() += List[I];
  }
  llvm::erase(Items, "");
  return Items;
}

std::vector<std::string> splitLikeShell(StringRef Text) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

namespace {

class Translator {
public:
  enum Dialect : std::uint8_t { Host, Nvcc, Either };

  Translator(StringRef Folder, llvm::vfs::FileSystem &Files)
      : Folder(Folder), Files(Files) {}

  Expected<Flags> translate(ArrayRef<std::string> Arguments, Dialect In) {
    read(Arguments, In);
    if (!Problem.empty())
      return failure(Problem);
    return std::move(Result);
  }

private:
  void read(ArrayRef<std::string> Rest, Dialect In) {
    while (!Rest.empty() && Problem.empty()) {
      const StringRef Argument = Rest.front();
      Rest = Rest.drop_front();
      if (Argument.starts_with("@"))
        readResponseFile(Argument.drop_front(), In);
      else if (In == Host || !readNvccOption(Argument, Rest, In))
        readHostOption(Argument, Rest, In);
    }
  }

  void readResponseFile(StringRef Name, Dialect In) {
    constexpr unsigned MaxReads = 256;
    constexpr uint64_t MaxBytes = 4 << 20;
    const std::string Path = absolutePath(Name, Folder);
    const auto Status = Files.status(Path);
    const auto Refuse = [&](const Twine &Reason) {
      Problem = ("response file '" + Path + "' " + Reason).str();
    };
    if (llvm::is_contained(Open, Path) || ++Reads > MaxReads)
      return Refuse("includes itself");
    if (!Status || !Status->isRegularFile())
      return Refuse("is missing; configure the build again");
    const auto Text = Status->getSize() <= MaxBytes
                          ? Files.getBufferForFile(Path)
                          : std::make_error_code(std::errc::file_too_large);
    if (!Text)
      return Refuse("cannot be read: " + Text.getError().message());
    Open.push_back(Path);
    read(splitLikeShell((*Text)->getBuffer()), In);
    Open.pop_back();
  }

  bool readNvccOption(StringRef Argument, ArrayRef<std::string> &Rest,
                      Dialect In) {
    auto [Name, Value] = Argument.split('=');
    const NvccOption *Option = findNvccOption(Name);
    if (!Option)
      return false;
    if (Option->TakesValue && Name == Argument && !Rest.empty()) {
      // gcc's -Werror takes no value, and nvcc's does.
      if (Option->Long == "Werror" && StringRef(Rest.front()).starts_with("-"))
        return true;
      Value = Rest.front();
      Rest = Rest.drop_front();
    }
    const StringRef Long = Option->Long;
    if (Long == "compiler-options") {
      std::vector<std::string> Forwarded;
      for (const std::string &Item : splitAtCommas(Value))
        llvm::append_range(Forwarded,
                           splitLikeShell(StringRef(Item).trim('"')));
      read(Forwarded, Host);
    } else if (Long == "options-file") {
      for (const std::string &File : splitAtCommas(Value))
        readResponseFile(File, In);
    } else if (!apply(("-" + Option->Short).str(), Value, In)) {
      defineNvccMacro(Long, Value);
    }
    return true;
  }

  void defineNvccMacro(StringRef Option, StringRef Value) {
    const auto Define = [&](StringRef Name) {
      Result.Macros.push_back(("-D" + Name).str());
    };
    if (Option == "device-c" ||
        (Option == "relocatable-device-code" && Value == "true"))
      Define("__CUDACC_RDC__");
    else if (Option == "device-debug")
      Define("__CUDACC_DEBUG__");
    else if (Option.ends_with("extended-lambda"))
      Define("__CUDACC_EXTENDED_LAMBDA__");
    else if (Option == "expt-relaxed-constexpr")
      Define("__CUDACC_RELAXED_CONSTEXPR__");
    else if (Option == "extensible-whole-program")
      Define("__CUDACC_EWP__");
    else if (Option == "default-stream" && Value == "per-thread")
      Define("CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    else if (Option == "no-exceptions")
      Result.Switches.emplace_back("-fno-exceptions");
  }

  /// The options with a value that all these compilers share.
  bool apply(StringRef Option, StringRef Value, Dialect In) {
    if (Option == "-std") {
      Result.Standard = Value;
      return true;
    }
    if (Option == "-x") {
      Result.Lang = Value.starts_with("cu")    ? Language::Cuda
                    : Value.starts_with("c++") ? Language::Cxx
                    : Value == "c"             ? Language::C
                                               : Result.Lang;
      return true;
    }
    std::vector<std::string> *Folders =
        Option == "-I"                                   ? &Result.Folders
        : Option == "-iquote"                            ? &Result.QuoteFolders
        : Option == "-isystem" || Option == "-idirafter" ? &Result.SystemFolders
                                                         : nullptr;
    const bool IsMacro = Option == "-D" || Option == "-U";
    const bool IsForced = Option == "-include" || Option == "-imacros";
    if (!Folders && !IsMacro && !IsForced)
      return false;
    for (const std::string &Item :
         In == Nvcc ? splitAtCommas(Value) : std::vector{Value.str()}) {
      if (Item.empty())
        continue;
      const std::string Path = absolutePath(StringRef(Item).trim('"'), Folder);
      if (Folders)
        Folders->push_back(Path);
      else if (IsMacro)
        Result.Macros.push_back(Option.str() + Item);
      else
        Result.ForcedIncludes.push_back(Files.exists(Path) ? Path : Item);
    }
    return true;
  }

  void readHostOption(StringRef Argument, ArrayRef<std::string> &Rest,
                      Dialect In) {
    const auto TakeNext = [&]() -> StringRef {
      // "-Xclang -include -Xclang file" is one option.
      if (Rest.size() > 1 && Rest.front() == "-Xclang")
        Rest = Rest.drop_front();
      return Rest.empty()
                 ? ""
                 : StringRef(std::exchange(Rest, Rest.drop_front()).front());
    };
    if (Argument == "-include-pch" || Argument == "-mllvm" ||
        llvm::is_contained({"-Xlinker", "-Xassembler", "-Xarch_device",
                            "-Xcuda-ptxas", "-Xcuda-fatbinary", "-o", "-MF",
                            "-MT", "-MQ"},
                           Argument)) {
      TakeNext();
      return;
    }
    for (const StringRef Option :
         {"-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-std",
          "-I", "-D", "-U", "-x"})
      if (StringRef Value = Argument; Value.consume_front(Option)) {
        Value.consume_front("=");
        apply(Option, Value.empty() ? TakeNext() : Value, In);
        return;
      }
    if (Argument.consume_front("--std="))
      Result.Standard = Argument;
    else if (Argument == "--sysroot" || Argument.consume_front("--sysroot="))
      Result.Switches.push_back(
          "--sysroot=" +
          absolutePath(Argument == "--sysroot" ? TakeNext() : Argument,
                       Folder));
    else if (Argument == "-fopenmp" || Argument.starts_with("-fopenmp="))
      Result.Macros.emplace_back("-D_OPENMP=201511");
    else if (Argument == "-fgpu-rdc")
      defineNvccMacro("device-c", "");
    else if (changesParse(Argument))
      Result.Switches.push_back(Argument.str());
  }

  static bool changesParse(StringRef Argument) {
    // Projects test the macros that these define, and include by them.
    for (const StringRef Prefix :
         {"-mavx", "-msse", "-mssse", "-mfma", "-mf16c", "-mbmi"})
      if (Argument.starts_with(Prefix) && !Argument.contains("-split"))
        return llvm::all_of(Argument.drop_front(), [](char C) {
          return llvm::isAlnum(C) || C == '.';
        });
    return llvm::is_contained(
        {"-fno-exceptions", "-fexceptions", "-fms-extensions", "-fdeclspec",
         "-funsigned-char", "-fsigned-char", "-fchar8_t", "-fno-char8_t",
         "-fno-operator-names", "-march=native", "-stdlib=libc++"},
        Argument);
  }

  StringRef Folder;
  llvm::vfs::FileSystem &Files;
  Flags Result;
  std::string Problem;
  std::vector<std::string> Open;
  unsigned Reads = 0;
};

} // namespace

Expected<Flags> translateCommand(ArrayRef<std::string> CommandLine,
                                 StringRef Folder,
                                 llvm::vfs::FileSystem &Files) {
  const StringRef Compiler = filename(compilerIn(CommandLine));
  return Translator(Folder, Files)
      .translate(CommandLine.drop_front(std::min(compilerIndex(CommandLine) + 1,
                                                 CommandLine.size())),
                 Compiler.contains("nvcc") ? Translator::Nvcc
                                           : Translator::Host);
}

Expected<Flags> translateFlags(ArrayRef<std::string> Arguments,
                               StringRef Folder, llvm::vfs::FileSystem &Files) {
  return Translator(Folder, Files).translate(Arguments, Translator::Either);
}

} // namespace cudatidy
