//===- Assignments.cpp - Lists such as N=1,H=224 --------------------------===//

#include "shapecalc/Support/Assignments.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// The length of the quoted name that `text` starts with, or else 0.
static size_t measureQuoted(StringRef text) {
  if (!text.starts_with("\""))
    return 0;
  for (size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1)
    if (text[at] == '"')
      return at + 1;
  return 0;
}

SmallVector<Assignment> shapecalc::splitAssignments(StringRef list) {
  SmallVector<Assignment> entries;
  while (!(list = list.ltrim(", \t\r\n")).empty()) {
    size_t end = 0, equals = StringRef::npos;
    while (end < list.size() &&
           (list[end] != ',' || equals == StringRef::npos)) {
      if (list[end] == '=')
        equals = end;
      end += std::max<size_t>(measureQuoted(list.drop_front(end)), 1);
    }
    StringRef entry = list.take_front(end);
    entries.push_back({entry.trim(), entry.take_front(equals).trim(),
                       entry.substr(equals).substr(1).trim()});
    list = list.drop_front(end);
  }
  return entries;
}

std::string shapecalc::unquote(StringRef name) {
  if (measureQuoted(name) != name.size())
    return name.str();
  std::string plain;
  for (size_t at = 1; at + 1 < name.size(); ++at) {
    at += name[at] == '\\';
    plain += name[at];
  }
  return plain;
}
