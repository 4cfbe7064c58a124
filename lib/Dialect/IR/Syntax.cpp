//===- Syntax.cpp - The tables of the written form ------------------------===//

#include "Syntax.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
struct ClauseSpelling {
  StringLiteral keyword;
  Syntax syntax;
};
} // namespace

static constexpr ClauseSpelling spellings[] = {
#define SHAPECALC_CLAUSE(enumerator, keyword, syntax) {keyword, Syntax::syntax},
#include "shapecalc/Dialect/IR/Clauses.def"
};

static constexpr StringLiteral kinds[] = {
    "",
#define SHAPECALC_KIND(enumerator, keyword) keyword,
#include "shapecalc/Dialect/IR/Clauses.def"
};

static_assert(std::size(spellings) <= 64 && std::size(kinds) <= 64,
              "an EnumSet is one word");

StringRef shapecalc::getKeyword(Clause clause) {
  return spellings[size_t(clause)].keyword;
}
StringRef shapecalc::getKeyword(Kind kind) { return kinds[size_t(kind)]; }
Syntax shapecalc::getSyntax(Clause clause) {
  return spellings[size_t(clause)].syntax;
}

ArrayRef<StringLiteral> shapecalc::getWords(Clause clause) {
  static constexpr StringLiteral paddingModes[] = {"", "same_upper",
                                                   "same_lower"};
  static constexpr StringLiteral roundings[] = {"floor", "ceil", "ceil_all"};
  static constexpr StringLiteral columnLayouts[] = {"NKL", "NLK", "NGKL",
                                                    "NGLK"};
  static constexpr StringLiteral padModes[] = {"constant", "reflect", "edge"};
  switch (clause) {
  case Clause::Kind:
    return kinds;
  case Clause::PaddingMode:
    return paddingModes;
  case Clause::Rounding:
    return roundings;
  case Clause::ColumnLayout:
    return columnLayouts;
  case Clause::Mode:
    return padModes;
  default:
    return {};
  }
}

SmallVector<Clause, 2> shapecalc::findClauses(StringRef keyword,
                                              ClauseSet among) {
  return llvm::filter_to_vector<2>(among.getMembers(), [&](Clause clause) {
    return size_t(clause) < std::size(spellings) &&
           getKeyword(clause) == keyword;
  });
}

const OpForm *shapecalc::findForm(ArrayRef<OpForm> forms, Kind kind) {
  const OpForm *found = llvm::find_if(
      forms, [&](const OpForm &form) { return form.kinds.contains(kind); });
  return found == forms.end() ? nullptr : found;
}

template <typename Enum> static std::string listKeywords(EnumSet<Enum> set) {
  SmallVector<StringRef> keywords = llvm::map_to_vector(
      set.getMembers(), [](Enum member) { return getKeyword(member); });
  keywords.erase(llvm::unique(keywords), keywords.end());
  return llvm::join(keywords, ", ");
}

std::string shapecalc::describeWrongKind(ArrayRef<OpForm> forms) {
  EnumSet<Kind> all;
  for (const OpForm &form : forms)
    all = all | form.kinds;
  if (all.contains(Kind::None))
    return "takes no kind";
  return "needs one of these kinds before its operands: " + listKeywords(all);
}

std::string shapecalc::describeWrongClause(const OpForm &form,
                                           StringRef keyword) {
  std::string valid = listKeywords(form.required | form.optional);
  return ("has no clause '" + keyword + "'; it takes: " + valid).str();
}
