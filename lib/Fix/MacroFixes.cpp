#include "Fix/MacroFixes.h"

#include "Analysis/Unit.h"
#include "Analysis/WordFlow.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy {

Fix mendBrokenMacro(const Macro &Broken) {
  Fix Result;
  for (const MacroRepair::Change &Change : Broken.Repair->Changes)
    Result.replace({Broken.File, Change.Offset}, Change.Length, Change.Text);
  return Result;
}

namespace {

class Mender {
public:
  Mender(Unit &U, const MacroDefects &Defects)
      : U(U), Defects(Defects), Of(*Defects.Model->Of), Body(Of->Body),
        Edited(Body.size()) {
    for (size_t I = 0; I < Body.size(); ++I)
      Edited[I].Text = Body[I].Text;
  }

  Fix mend() {
    if (Defects.losesErrors() && !Defects.isMisshapen())
      return Fix::blockedBy(
          "what the macro should do instead is for you to choose");
    for (const auto &[Local, Where] : Defects.Captures)
      rename(Local);
    if (Defects.isMisshapen())
      reshape();
    if (Defects.EvaluatesTwice)
      evaluateOnce();
    if (!Result.Obstacle.empty())
      return Fix::blockedBy(Result.Obstacle);
    for (size_t I = 0; I < Body.size(); ++I)
      if (const std::string New =
              Edited[I].Before + Edited[I].Text + Edited[I].After;
          New != Body[I].Text)
        Result.replace({Of.File, Body[I].Offset}, Body[I].Text.size(), New);
    return Result;
  }

private:
  struct EditedWord {
    std::string Before;
    std::string Text;
    std::string After;
  };

  std::string freshName(StringRef Hint) const {
    return (Of.name().lower() + "_" + Hint.trim('_') + "_").str();
  }

  void rename(StringRef Local) {
    if (llvm::any_of(Defects.Model->Flat.Nested, [&](const Macro *Nested) {
          return mentions((*Nested)->Body, Local) &&
                 !(*Nested)->parameterIndex(Local);
        }))
      Result.Obstacle =
          ("another macro also uses the name '" + Local + "'").str();
    for (size_t I = 0; I < Body.size(); ++I)
      if (Body[I].is(Local) && !isQualifiedAt(Body, I))
        Edited[I].Text = freshName(Local);
  }

  /// Whether the body is, or is about to be, wrapped in braces that it lacks.
  bool getsBraces() const {
    return Defects.isMisshapen() &&
           Defects.Shape != MacroShape::TrailingSemicolon &&
           !(Defects.Shape == MacroShape::Block && Body[0].is("{"));
  }

  void reshape() {
    size_t Last = Body.size() - 1;
    while (Body[Last].is(";") && (!getsBraces() || Body[Last - 1].is(";")))
      Edited[Last--].Text.clear();
    if (Defects.Shape != MacroShape::TrailingSemicolon) {
      // Inside do/while, a break would no longer leave the caller's loop.
      const bool KeepsBreak = leavesCallersLoop(Defects.Model->Flat.Body);
      Edited[0].Before = KeepsBreak ? "if (1) " : "do ";
      if (getsBraces()) {
        Edited[0].Before += "{ ";
        const bool Terminated =
            Body[Last].is(";") ||
            (Body[Last].is("}") &&
             !wordAt(Body, partnerOf(Body, Last) - 1).is("="));
        Edited[Last].After = Terminated ? " }" : "; }";
      }
      Edited[Last].After += KeepsBreak ? " else (void)0" : " while (0)";
    }
    mendUses();
    if (Of.File != U.source().mainFile() || !hasSourceExtension())
      Result.RewrittenMacro = Of.name();
  }

  bool hasSourceExtension() const {
    const StringRef Extension = StringRef(Of.File->Path).rsplit('.').second;
    return Extension.starts_with("c") && Extension != "cuh";
  }

  /// A macro often wraps a function whose name it takes.
  bool isFunctionOfSameName(const MacroUse &Use) const {
    if (Use.Inside)
      return Use.Inside->Name.is(Use.words()[Use.Index].Text);
    return wordAt(Use.words(), Use.Index - 1).is("void") ||
           llvm::all_of(U.macros().named(Use.spot().name()),
                        [&](const Macro *M) {
                          return M->File == Use.File && Use.spot() < M->spot();
                        });
  }

  void mendUses() {
    llvm::SetVector<const MacroDefinition *> Macros;
    Macros.insert(Of.Definition);
    for (size_t I = 0; I < Macros.size(); ++I)
      for (const MacroUse &Use : U.macros().usesOf(Macros[I]->Name.Text)) {
        const Words All = Use.words();
        if ((Macros[I]->FunctionLike && !isCallAt(All, Use.Index)) ||
            isFunctionOfSameName(Use))
          continue;
        const size_t Last = Use.last(Macros[I]->FunctionLike);
        if (I == 0)
          inspectUse(Use, Last);
        // A macro that ends with this one needs the semicolon at its own uses.
        if (Use.Inside && Last + 1 == All.size())
          Macros.insert(Use.Inside);
        else if (!wordAt(All, Last + 1).is(";") && isFirstToMend())
          Result.insert({Use.File, All[Last].end()}, ";");
      }
  }

  /// Two arms of one #if must not both add a semicolon to the same use.
  bool isFirstToMend() {
    if (!FirstToMend)
      FirstToMend =
          *llvm::find_if(U.macros().named(Of.name()), [&](const Macro *M) {
            const CheckMacro *Model = U.checkMacros().of(*M);
            return M == &Of || (Model && !M->Repair && Model->checksErrors() &&
                                defectsOf(U, *Model).isMisshapen());
          }) == &Of;
    return *FirstToMend;
  }

  void inspectUse(const MacroUse &Use, size_t Last) {
    const Words All = Use.words();
    const Word &Before = wordAt(All, Use.Index - 1);
    if (wordAt(All, Last + 1 + wordAt(All, Last + 1).is(";")).is("else") &&
        Before.isAny({";", "{", "}"}))
      Result.Obstacle = "a use continues the macro's 'if' with an 'else'";
    if (Defects.Shape == MacroShape::TrailingSemicolon ||
        startsStatement(All, Use.Index) || Before.isAny({":", "(", ","}))
      return inspectLocals(All, Last);
    const StringRef Previous =
        Before.is(")") ? wordAt(All, partnerOf(All, Use.Index - 1) - 1).Text
                       : Before.Text;
    if (!U.macros().named(Previous).empty())
      return;
    // The statement before it borrowed a semicolon from the macro.
    if (Before.is(")"))
      Result.insert({Use.File, Before.end()}, ";");
    else
      Result.Obstacle = "a use takes the macro's value";
  }

  /// Braces would hide a variable that the macro declares for its caller.
  void inspectLocals(Words All, size_t Last) {
    if (!getsBraces())
      return;
    for (const size_t Declared : declaredNames(Body)) {
      if (enclosingBracket(Body, Declared) < Body.size())
        continue;
      const StringRef Name = Body[Declared].Text;
      const size_t Close = partnerOf(All, enclosingBracket(All, Last + 1));
      if (Of->parameterIndex(Name) ||
          !evaluationsOf(All.slice(Last, Close - Last), Name).empty())
        Result.Obstacle =
            ("callers use the macro's variable '" + Name + "'").str();
    }
  }

  void evaluateOnce() {
    const CheckMacro &Model = *Defects.Model;
    const auto *Family =
        llvm::find_if(statusFamilies(), [&](const StatusFamily &F) {
          return Model.Families == F.bit();
        });
    auto Runs = evaluationsOf(Body, Of->Parameters[Model.Status.value_or(0)]);
    llvm::erase_if(Runs, [&](size_t I) { return wordAt(Body, I - 1).is("#"); });
    const size_t Open = Body[0].is("do") ? 1 : 0;
    const size_t First = getsBraces() ? 0 : Open + 1;
    if (!Model.Status || Runs.size() < 2 ||
        (!getsBraces() && !Body[Open].is("{"))) {
      Result.Obstacle = "the macro has no block in which to keep the status";
      return;
    }
    const size_t Equals = Runs[0] - (Body[Runs[0] - 1].is("(") ? 2 : 1);
    const size_t End = Runs[0] + (Runs[0] - Equals);
    std::string Name = freshName("status");
    if (wordAt(Body, Equals).is("=") && wordAt(Body, End).is(";")) {
      Name = Edited[Equals - 1].Text;
      Runs.erase(Runs.begin());
    } else if (Family != statusFamilies().end() &&
               Runs[0] < statementEnd(Body, First)) {
      Edited[First].Before +=
          (Family->Type + " " + Name + " = (" + Body[Runs[0]].Text + "); ")
              .str();
    } else {
      Result.Obstacle =
          "the argument is not the first thing that the macro runs";
    }
    for (const size_t I : Runs)
      Edited[I].Text = Name;
  }

  Unit &U;
  const MacroDefects &Defects;
  const Macro &Of;
  Words Body;
  std::vector<EditedWord> Edited;
  std::optional<bool> FirstToMend;
  Fix Result;
};

} // namespace

Fix mendUnsafeMacro(Unit &U, const MacroDefects &Defects) {
  return Mender(U, Defects).mend();
}

} // namespace cudatidy
