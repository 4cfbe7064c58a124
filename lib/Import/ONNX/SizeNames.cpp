//===- SizeNames.cpp - What a dim_param means -----------------------------===//

#include "SizeNames.h"
#include "shapecalc/Symbolic/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

bool onnx::isPlaceholder(StringRef name) {
  name = name.trim();
  return llvm::all_of(name.ltrim('-'), llvm::isDigit) ||
         llvm::is_contained({"?", "*", "_", "none", "null", "unk", "unknown",
                             "any", "dyn", "dynamic"},
                            StringRef(name.lower()));
}

/// The first position of `token` in `text` outside all parentheses.
static size_t findOutside(StringRef text, StringRef token) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && text.substr(at).starts_with(token))
      return at;
    depth += (text[at] == '(') - (text[at] == ')');
  }
  return StringRef::npos;
}

static bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// The two grammars differ only in how they spell some operators.
static std::string respell(StringRef text) {
  auto split = [](StringRef whole, StringRef token) {
    size_t at = std::min(findOutside(whole, token), whole.size());
    return std::pair(whole.take_front(at), whole.substr(at + token.size()));
  };
  if (auto [first, rest] = split(text, ","); !rest.empty())
    return respell(first) + "," + respell(rest);
  if (auto [ifTrue, rest] = split(text, " if "); !rest.empty()) {
    auto [condition, ifFalse] = split(rest, " else ");
    return "select(" + respell(condition) + ", " + respell(ifTrue) + ", " +
           respell(ifFalse) + ")";
  }
  std::string result;
  while (!text.empty()) {
    if (text.starts_with("(") &&
        findOutside(text.drop_front(), ")") != StringRef::npos) {
      auto [inner, rest] = split(text.drop_front(), ")");
      result += "(" + respell(inner) + ")";
      text = rest;
    } else {
      StringRef word = text.take_front(
          std::max<size_t>(1, text.take_while(isWordCharacter).size()));
      // SymPy, and so PyTorch, writes these with a capital.
      result += word == "Min" || word == "Max" ? word.lower() : word.str();
      text = text.drop_front(word.size());
    }
  }
  return result;
}

std::string onnx::translateFormula(StringRef name,
                                   const llvm::StringSet<> &plainNames) {
  // Respelling takes quadratic time, and recurses.
  constexpr size_t maxLength = 4096;
  if (name.size() > maxLength ||
      name.find_first_of("+-*/%(") == StringRef::npos)
    return "";
  std::string formula = respell(name);
  bool hasName = false, hasNewName = false;
  llvm::Expected<Dim> parsed = parseDim(formula, [&](StringRef part) {
    hasName = true;
    hasNewName |= !plainNames.contains(part);
    return Dim::unknown();
  });
  // `batch-size` is one name, unless both words are sizes.
  bool isHyphenated =
      llvm::all_of(name, [](char c) { return isWordCharacter(c) || c == '-'; });
  if (!llvm::expectedToOptional(std::move(parsed)) || !hasName ||
      (isHyphenated && hasNewName))
    return "";
  return formula;
}
