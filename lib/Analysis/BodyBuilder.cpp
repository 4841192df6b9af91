#include "Analysis/Body.h"
#include "Analysis/Unit.h"
#include "Analysis/UnparsedText.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy {
namespace {

class Builder {
public:
  Builder(Unit &U, Body &B, const SourceFile *File)
      : U(U), B(B), Unparsed(U, File, B.Text, !B.Root) {}

  void build() {
    B.Steps.emplace_back();
    if (const auto *Constructor =
            dyn_cast_or_null<CXXConstructorDecl>(B.Function))
      for (const CXXCtorInitializer *Member : Constructor->inits())
        if (Member->isWritten())
          visit(Member->getInit());
    visit(B.Root);
    recover(Unparsed.rest());
    add(Step::Return, nullptr,
        B.Root ? B.Root->getEndLoc() : B.Owner->getLocation());
  }

private:
  /// Bounds recursion; what is nested deeper counts as lost.
  static constexpr unsigned MaxDepth = 1500;
  static constexpr unsigned Nowhere = ~0U;

  struct Jumps {
    unsigned Break = Nowhere;
    unsigned Continue = Nowhere;
    unsigned Switch = Nowhere;
  };

  unsigned join() {
    B.Steps.emplace_back();
    return B.Steps.size() - 1;
  }

  void link(unsigned From, unsigned To) {
    if (From != Nowhere && To != Nowhere)
      B.Steps[From].Next.push_back(To);
  }

  void flowInto(unsigned To) { link(std::exchange(Current, To), To); }
  void jump(unsigned To) { link(std::exchange(Current, Nowhere), To); }

  Step &add(Step::Kind What, const Stmt *Node, SourceLocation Loc) {
    flowInto(join());
    Step &New = B.Steps.back();
    New.What = What;
    New.Node = Node;
    New.Loc = Loc;
    return New;
  }

  void addAccess(Step::Kind What, const Stmt &Node, const ValueDecl &Variable,
                 SourceLocation Loc) {
    add(What, &Node, Loc).Variable = &Variable;
    B.StepOf[&Node] = Current;
    (What == Step::Read ? B.Reads : B.Writes)[&Variable].push_back(Current);
  }

  void addCall(CallSite Site) {
    const CallSite &Kept = B.Sites.emplace_back(std::move(Site));
    add(Step::Call, Kept.Node, Kept.BeginLoc).Site = &Kept;
    if (Kept.Node) {
      B.StepOf[Kept.Node] = Current;
      U.markParsed(Kept);
    }
  }

  /// A call that happens though the text does not spell it.
  void addImpliedCall(const FunctionDecl &Callee, SourceLocation Loc) {
    CallSite Site;
    Site.Callee = &Callee;
    Site.NameLoc = Site.BeginLoc = Loc;
    addCall(std::move(Site));
  }

  void recover(SmallVector<UnparsedText::Found, 0> Missing) {
    for (UnparsedText::Found &Found : Missing)
      if (Found.What == Step::Call)
        addCall(std::move(Found.Site));
      else
        add(Found.What, nullptr, Found.Site.NameLoc).Site =
            &B.Sites.emplace_back(std::move(Found.Site));
  }

  void recoverUpTo(SourceLocation Loc) {
    const SourceManager &SM = U.source().sourceManager();
    if (Loc.isFileID() || SM.isMacroArgExpansion(Loc))
      recover(Unparsed.upTo(Loc));
  }

  /// Up to the semicolon after \p S, where \p S is all that a file-level
  /// statement governs.
  void recoverThrough(const Stmt &S) {
    const SourceManager &SM = U.source().sourceManager();
    recover(Unparsed.upTo(
        SM.getExpansionRange(S.getEndLoc()).getEnd().getLocWithOffset(1)));
  }

  void visitGoverned(const Stmt &Head, const Stmt *S) {
    visit(S);
    if (S && Head.getBeginLoc().isFileID())
      recoverThrough(*S);
  }

  void destroyLocals(size_t From, SourceLocation Loc) {
    for (const FunctionDecl *Destructor :
         llvm::reverse(ArrayRef(Destructors).drop_front(From)))
      addImpliedCall(*Destructor, Loc);
  }

  void visit(const Stmt *S) {
    if (!S || Depth > MaxDepth)
      return;
    const llvm::SaveAndRestore Nesting(Depth, Depth + 1);
    if (const auto *E = dyn_cast<Expr>(S))
      visitExpr(*E);
    else if (const auto *Block = dyn_cast<CompoundStmt>(S))
      visitBlock(*Block);
    else if (const auto *Declaration = dyn_cast<DeclStmt>(S))
      visitDeclaration(*Declaration);
    else if (const auto *If = dyn_cast<IfStmt>(S))
      visitIf(If);
    else if (const auto *Switch = dyn_cast<SwitchStmt>(S))
      visitSwitch(*Switch);
    else if (const auto *Try = dyn_cast<CXXTryStmt>(S))
      visitTry(*Try);
    else if (!visitLoop(*S) && !visitJump(*S))
      for (const Stmt *Child : S->children())
        visit(Child);
  }

  void visitBlock(const CompoundStmt &Block) {
    const size_t Outer = Destructors.size();
    const SourceManager &SM = U.source().sourceManager();
    const bool Written = Block.getLBracLoc().isFileID() ||
                         SM.isMacroArgExpansion(Block.getLBracLoc());
    for (const Stmt *S : Block.body()) {
      if (Written)
        recover(Unparsed.upTo(S->getBeginLoc()));
      visit(S);
    }
    recoverUpTo(Block.getRBracLoc());
    destroyLocals(Outer, Block.getRBracLoc());
    Destructors.truncate(Outer);
  }

  void visitDeclaration(const DeclStmt &Declaration) {
    for (const Decl *D : Declaration.decls()) {
      if (isa<CXXRecordDecl>(D))
        llvm::append_range(B.Nested, U.declarations().definitionsIn(*D));
      const auto *Variable = dyn_cast<VarDecl>(D);
      if (!Variable)
        continue;
      if (const Expr *Value = Variable->getInit()) {
        visit(Value);
        addAccess(Step::Write, Declaration, *Variable, Variable->getLocation());
        if (const FunctionDecl *Lambda = lambdaIn(*Value);
            Lambda &&
            Lambda->getParent() != Variable->getType()->getAsCXXRecordDecl())
          B.StoredLambdas.emplace_back(Lambda, Value);
        if (Variable->getType()->isReferenceType())
          B.Escaped.insert(localNamedBy(*Value->IgnoreImpCasts()));
      }
      const CXXRecordDecl *Class = Variable->getType()->getAsCXXRecordDecl();
      if (Class && Class->hasDefinition() && Variable->hasLocalStorage() &&
          Class->hasUserDeclaredDestructor() && Class->getDestructor() &&
          !U.source().isForeign(Class->getLocation()))
        Destructors.push_back(Class->getDestructor());
    }
  }

  static std::optional<bool> constantValue(const Expr &Condition) {
    const Expr *Bare = Condition.IgnoreParenImpCasts();
    if (const auto *Constant = dyn_cast<ConstantExpr>(&Condition);
        Constant && Constant->hasAPValueResult())
      return Constant->getResultAsAPSInt().getBoolValue();
    if (const auto *Flag = dyn_cast<CXXBoolLiteralExpr>(Bare))
      return Flag->getValue();
    if (const auto *Number = dyn_cast<IntegerLiteral>(Bare))
      return Number->getValue().getBoolValue();
    return std::nullopt;
  }

  void branch(const Expr *Condition, unsigned IfTrue, unsigned IfFalse) {
    if (!Condition || Depth > MaxDepth)
      return jump(IfTrue);
    const llvm::SaveAndRestore Nesting(Depth, Depth + 1);
    if (const std::optional<bool> Value = constantValue(*Condition))
      return jump(*Value ? IfTrue : IfFalse);
    const Expr *Bare = Condition->IgnoreParenImpCasts();
    if (const auto *Not = dyn_cast<UnaryOperator>(Bare);
        Not && Not->getOpcode() == UO_LNot)
      return branch(Not->getSubExpr(), /*IfTrue=*/IfFalse, /*IfFalse=*/IfTrue);
    if (const auto *Logic = dyn_cast<BinaryOperator>(Bare);
        Logic && Logic->isLogicalOp()) {
      const unsigned Second = join();
      const bool IsAnd = Logic->getOpcode() == BO_LAnd;
      branch(Logic->getLHS(), IsAnd ? Second : IfTrue,
             IsAnd ? IfFalse : Second);
      Current = Second;
      return branch(Logic->getRHS(), IfTrue, IfFalse);
    }
    visit(Condition);
    if (Condition->containsErrors())
      recoverUpTo(Condition->getEndLoc().getLocWithOffset(1));
    add(Step::Branch, Bare, Bare->getBeginLoc()).Next = {IfTrue, IfFalse};
    Current = Nowhere;
  }

  void visitIf(const IfStmt *If) {
    const unsigned After = join();
    // A loop, since a chain of else-ifs can be thousands long.
    while (If) {
      const unsigned Then = join();
      const unsigned Else = join();
      visit(If->getInit());
      visit(If->getConditionVariableDeclStmt());
      branch(If->getCond(), Then, Else);
      Current = Then;
      visitGoverned(*If, If->getThen());
      jump(After);
      Current = Else;
      const auto *Chained = dyn_cast_or_null<IfStmt>(If->getElse());
      if (!Chained)
        visitGoverned(*If, If->getElse());
      If = Chained;
    }
    flowInto(After);
  }

  enum class Entry : std::uint8_t { Unknown, Likely, Certain };

  /// Certain for "for (int i = 0; i < 10; ...)", and likely for "i < n".
  Entry entryOf(const ForStmt &For) const {
    const auto *Test = dyn_cast_or_null<BinaryOperator>(For.getCond());
    const VarDecl *Counter =
        Test && (Test->getOpcode() == BO_LT || Test->getOpcode() == BO_LE)
            ? localNamedBy(*Test->getLHS()->IgnoreImpCasts())
            : nullptr;
    if (!Counter)
      return Entry::Unknown;
    const Expr *Start = nullptr;
    if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(For.getInit());
        Declaration && llvm::is_contained(Declaration->decls(), Counter))
      Start = Counter->getInit();
    if (const auto *Assignment =
            dyn_cast_or_null<BinaryOperator>(For.getInit());
        Assignment && Assignment->getOpcode() == BO_Assign &&
        localNamedBy(*Assignment->getLHS()) == Counter)
      Start = Assignment->getRHS();
    const std::optional<int64_t> First =
        Start ? U.valueOf(*Start) : std::nullopt;
    const std::optional<int64_t> Bound = U.valueOf(*Test->getRHS());
    if (First && Bound)
      return *First < *Bound ? Entry::Certain : Entry::Unknown;
    return Start ? Entry::Likely : Entry::Unknown;
  }

  struct Loop {
    const Stmt *Declaration = nullptr;
    const Expr *Condition = nullptr;
    const Stmt *Repeated = nullptr;
    const Expr *Increment = nullptr;
    Entry EntersBody = Entry::Unknown;
    bool HiddenCondition = false;
  };

  bool visitLoop(const Stmt &S) {
    if (const auto *While = dyn_cast<WhileStmt>(&S)) {
      loop(S, {While->getConditionVariableDeclStmt(), While->getCond(),
               While->getBody()});
    } else if (const auto *Do = dyn_cast<DoStmt>(&S)) {
      loop(S, {nullptr, Do->getCond(), Do->getBody(), nullptr, Entry::Certain});
    } else if (const auto *For = dyn_cast<ForStmt>(&S)) {
      visit(For->getInit());
      loop(S, {For->getConditionVariableDeclStmt(), For->getCond(),
               For->getBody(), For->getInc(), entryOf(*For)});
    } else if (const auto *Each = dyn_cast<CXXForRangeStmt>(&S)) {
      visit(Each->getInit());
      visit(Each->getRangeInit());
      loop(S,
           {nullptr, nullptr, Each->getBody(), nullptr, Entry::Unknown, true});
    } else {
      return false;
    }
    return true;
  }

  void loop(const Stmt &S, const Loop &Parts) {
    const unsigned Test = join();
    const unsigned Top = join();
    const llvm::SaveAndRestore Inside(Targets,
                                      Jumps{join(), join(), Targets.Switch});
    if (Parts.EntersBody == Entry::Likely)
      flowInto(join());
    const unsigned Before = Current;
    jump(Parts.EntersBody == Entry::Certain ? Top : Test);
    const auto BuildTest = [&] {
      Current = Test;
      visit(Parts.Declaration);
      if (Parts.HiddenCondition)
        link(Current, Targets.Break);
      branch(Parts.Condition, Top, Targets.Break);
    };
    // In the order of the text, which UnparsedText follows.
    if (!isa<DoStmt>(S))
      BuildTest();
    Current = Top;
    visitGoverned(S, Parts.Repeated);
    if (Parts.EntersBody == Entry::Likely)
      B.CountedLoops.push_back({cast<BinaryOperator>(Parts.Condition)->getRHS(),
                                Before, Top,
                                static_cast<unsigned>(B.Steps.size())});
    flowInto(Targets.Continue);
    visit(Parts.Increment);
    jump(Test);
    if (isa<DoStmt>(S))
      BuildTest();
    Current = Targets.Break;
  }

  void visitSwitch(const SwitchStmt &Switch) {
    visit(Switch.getInit());
    visit(Switch.getConditionVariableDeclStmt());
    visit(Switch.getCond());
    const llvm::SaveAndRestore Inside(Targets,
                                      Jumps{join(), Targets.Continue, join()});
    jump(Targets.Switch);
    bool Exhaustive = Switch.isAllEnumCasesCovered();
    for (const SwitchCase *Case = Switch.getSwitchCaseList(); Case;
         Case = Case->getNextSwitchCase())
      Exhaustive |= isa<DefaultStmt>(Case);
    if (!Exhaustive)
      link(Targets.Switch, Targets.Break);
    visit(Switch.getBody());
    flowInto(Targets.Break);
  }

  void visitTry(const CXXTryStmt &Try) {
    const unsigned After = join();
    visit(Try.getTryBlock());
    // No edge leads to a handler: an exception is a failure that was noticed.
    for (unsigned I = 0; I < Try.getNumHandlers(); ++I) {
      jump(After);
      visit(Try.getHandler(I)->getHandlerBlock());
    }
    flowInto(After);
  }

  unsigned labelled(const LabelDecl *Label) {
    const auto [Known, IsNew] = Labels.try_emplace(Label);
    if (IsNew)
      Known->second = join();
    return Known->second;
  }

  bool visitJump(const Stmt &S) {
    if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
      visit(Return->getRetValue());
      if (S.getBeginLoc().isFileID())
        recoverThrough(S);
      destroyLocals(0, S.getBeginLoc());
      add(Step::Return, &S, S.getBeginLoc());
      Current = Nowhere;
    } else if (isa<BreakStmt>(S)) {
      jump(Targets.Break);
    } else if (isa<ContinueStmt>(S)) {
      jump(Targets.Continue);
    } else if (const auto *Goto = dyn_cast<GotoStmt>(&S)) {
      jump(labelled(Goto->getLabel()));
    } else if (const auto *Label = dyn_cast<LabelStmt>(&S)) {
      flowInto(labelled(Label->getDecl()));
      visit(Label->getSubStmt());
    } else if (const auto *Case = dyn_cast<SwitchCase>(&S)) {
      flowInto(join());
      link(Targets.Switch, Current);
      while (const auto *Stacked = dyn_cast<SwitchCase>(Case->getSubStmt()))
        Case = Stacked;
      visit(Case->getSubStmt());
    } else {
      return false;
    }
    return true;
  }

  bool visitAssertion(const Expr &E) {
    // Both of the C library's forms of assert are a void expression.
    if (!E.getType()->isVoidType() && !E.isTypeDependent())
      return false;
    const SourceLocation Begin = E.getBeginLoc();
    if (!Begin.isMacroID())
      return false;
    const auto Around = U.source().expansionsAround(Begin);
    const auto *Assert = llvm::find_if(Around, [](const auto &Expansion) {
      return Expansion.Macro == "assert" && !Expansion.AsArgument;
    });
    const Spot At =
        Assert == Around.end() ? Spot() : U.source().spelled(Assert->Name);
    if (!At)
      return false;
    add(Step::Assert, &E, At.location());
    B.StepOf[&E] = Current;
    // In a macro of the project the condition may come from its arguments.
    if (const Spot Use = U.source().written(Assert->Name); Use != At)
      addAssertion(Use, /*ThroughMacro=*/true);
    addAssertion(At);
    return true;
  }

  void addAssertion(Spot At, bool ThroughMacro = false) {
    Span Whole = wordSpan(At);
    if (!Whole || !isCallAt(Whole.words(), Whole.First))
      return;
    Whole.Last = partnerOf(Whole.words(), Whole.First + 1);
    const Words Condition = Whole.own().drop_front(2).drop_back();
    B.Assertions.push_back({Whole, Condition, Current, ThroughMacro});
    // assert(0) marks a path that must not be taken.
    if (!ThroughMacro && !Condition.empty() &&
        Condition[0].isAny({"0", "false"}) &&
        (Condition.size() == 1 || Condition[1].is("&&")))
      Current = Nowhere;
  }

  void visitLambda(const LambdaExpr &Lambda) {
    Unparsed.ignore(Lambda.getSourceRange());
    for (const LambdaCapture &Capture : Lambda.captures())
      if (Capture.capturesVariable())
        B.Escaped.insert(Capture.getCapturedVar());
    for (const Expr *Value : Lambda.capture_inits())
      visit(Value);
    // A template's lambda lists no implicit capture until it is instantiated.
    if (Lambda.getCallOperator()->isDependentContext())
      escapeLocalsIn(Lambda.getBody());
    B.Nested.push_back(Lambda.getCallOperator());
    if (const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator())
      for (const FunctionDecl *Instance : Generic->specializations())
        if (Instance->doesThisDeclarationHaveABody())
          B.Nested.push_back(Instance);
  }

  void escapeLocalsIn(const Stmt *Root) {
    for (SmallVector<const Stmt *> Work{Root}; !Work.empty();) {
      const Stmt *S = Work.pop_back_val();
      if (const auto *Reference = dyn_cast_or_null<DeclRefExpr>(S))
        B.Escaped.insert(Reference->getDecl());
      if (S)
        llvm::append_range(Work, S->children());
    }
  }

  static const FunctionDecl *lambdaIn(const Expr &Argument) {
    const Expr *Bare = Argument.IgnoreUnlessSpelledInSource();
    const CXXRecordDecl *Class = Bare->getType().isNull()
                                     ? nullptr
                                     : Bare->getType()->getAsCXXRecordDecl();
    return Class && Class->isLambda() ? Class->getLambdaCallOperator()
                                      : nullptr;
  }

  void visitCall(const Expr &E, CallSite Site) {
    if (Site.IsLaunch)
      visit(cast<CUDAKernelCallExpr>(E).getConfig());
    for (const Stmt *Child : E.children()) {
      const auto *Part = dyn_cast_or_null<Expr>(Child);
      const bool NamesCallee =
          Part && !llvm::is_contained(Site.Arguments, Part) &&
          (Site.Callee || Site.IsUndeclared) &&
          isa<DeclRefExpr, UnresolvedLookupExpr>(Part->IgnoreParenImpCasts());
      if (!NamesCallee || localNamedBy(*Part->IgnoreParenImpCasts()))
        if (!Site.IsLaunch || Child != cast<CUDAKernelCallExpr>(E).getConfig())
          visit(Child);
    }
    // A lambda runs inside the call that it is handed to, unless that is a
    // template of the project, which shows where.
    const bool ShowsWhere = Site.Callee &&
                            Site.Callee->isTemplateInstantiation() &&
                            !U.source().isForeign(Site.Callee->getLocation());
    const bool Keeps =
        isa<CXXOperatorCallExpr>(E) ||
        llvm::is_contained({"async", "emplace_back", "push_back"}, Site.Name);
    if (isa<CallExpr, RecoveryExpr>(E) && !Site.IsLaunch && !ShowsWhere)
      for (const Expr *Argument : Site.Arguments) {
        const FunctionDecl *Lambda = lambdaIn(*Argument);
        if (Lambda && Keeps)
          B.StoredLambdas.emplace_back(Lambda, Argument);
        else if (Lambda)
          addImpliedCall(*Lambda, Argument->getBeginLoc());
      }
    const bool Ends =
        (Site.Callee && Site.Callee->isNoReturn()) || endsProgram(Site.Name);
    const bool ClaimsSuccess = Site.Name.ends_with_insensitive("exit") &&
                               Site.Arguments.size() == 1 &&
                               U.valueOf(*Site.Arguments[0]).value_or(0) == 0;
    addCall(std::move(Site));
    if (Ends && ClaimsSuccess)
      add(Step::Exit, &E, E.getBeginLoc());
    if (Ends)
      Current = Nowhere;
  }

  void visitChoice(const Expr *Condition, const Expr *IfTrue,
                   const Expr *IfFalse) {
    const unsigned First = join();
    const unsigned Second = join();
    const unsigned After = join();
    branch(Condition, First, Second);
    Current = First;
    visit(IfTrue);
    jump(After);
    Current = Second;
    visit(IfFalse);
    flowInto(After);
  }

  void visitOperator(const BinaryOperator &Operator) {
    const Expr *Left = Operator.getLHS();
    const Expr *Right = Operator.getRHS();
    if (Operator.getOpcode() == BO_LAnd)
      return visitChoice(Left, Right, nullptr);
    if (Operator.getOpcode() == BO_LOr)
      return visitChoice(Left, nullptr, Right);
    const VarDecl *Target =
        Operator.isAssignmentOp() ? localNamedBy(*Left) : nullptr;
    if (!Target)
      visit(Left);
    visit(Right);
    if (Target)
      addAccess(Step::Write, Operator, *Target, Left->getBeginLoc());
  }

  void visitReference(const DeclRefExpr &Reference) {
    if (isa<FunctionDecl>(Reference.getDecl()))
      B.AddressesTaken.push_back(&Reference);
    else if (isa<VarDecl>(Reference.getDecl()))
      addAccess(Step::Read, Reference, *Reference.getDecl(),
                Reference.getLocation());
  }

  void visitExpr(const Expr &E) {
    // The initialiser in "T x(a, b)" has no type in a template.
    if (E.getType().isNull()) {
      for (const Stmt *Child : E.children())
        visit(Child);
      return;
    }
    if (visitAssertion(E) ||
        isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, RequiresExpr>(E))
      return;
    if (const auto *Reference = dyn_cast<DeclRefExpr>(&E))
      return visitReference(*Reference);
    if (const auto *Operator = dyn_cast<BinaryOperator>(&E))
      return visitOperator(*Operator);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
      return visitChoice(Choice->getCond(), Choice->getTrueExpr(),
                         Choice->getFalseExpr());
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
      return visitLambda(*Lambda);
    if (const auto *Property = dyn_cast<PseudoObjectExpr>(&E))
      return visit(Property->getSyntacticForm());
    if (isa<CallExpr, CXXConstructExpr, RecoveryExpr>(E))
      if (std::optional<CallSite> Site = describeCall(U, E))
        return visitCall(E, std::move(*Site));
    for (const Stmt *Child : E.children())
      visit(Child);
    if (const auto *Member = dyn_cast<MemberExpr>(&E);
        Member && isa<FieldDecl>(Member->getMemberDecl()))
      addAccess(Step::Read, E, *Member->getMemberDecl(), E.getExprLoc());
    if (const auto *Unary = dyn_cast<UnaryOperator>(&E);
        Unary &&
        (Unary->getOpcode() == UO_AddrOf || Unary->isIncrementDecrementOp()))
      B.Escaped.insert(localNamedBy(*Unary->getSubExpr()));
    if (isa<CXXThrowExpr>(E))
      Current = Nowhere;
  }

  Unit &U;
  Body &B;
  UnparsedText Unparsed;
  unsigned Current = 0;
  unsigned Depth = 0;
  Jumps Targets;
  llvm::DenseMap<const LabelDecl *, unsigned> Labels;
  SmallVector<const FunctionDecl *> Destructors;
};

} // namespace

std::unique_ptr<Body> buildBody(Unit &U, const ValueDecl &Owner) {
  auto B = std::make_unique<Body>();
  B->Owner = &Owner;
  B->Function = dyn_cast<FunctionDecl>(&Owner);
  const SourceFile *File = nullptr;
  if (B->Function) {
    B->Root = B->Function->hasSkippedBody() ? nullptr : B->Function->getBody();
    std::tie(File, B->Text) = writtenBody(U, *B->Function);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&Owner)) {
    B->Root = Variable->getInit();
  } else {
    B->Root = cast<FieldDecl>(Owner).getInClassInitializer();
  }
  Builder(U, *B, File).build();
  return B;
}

} // namespace cudatidy
