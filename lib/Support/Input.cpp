//===- Input.cpp - Reading the programs' IR -------------------------------===//

#include "mlir/Bytecode/BytecodeReader.h"
#include "shapecalc/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace mlir;
using llvm::MemoryBuffer;

size_t shapecalc::findDeepNesting(StringRef text) {
  SmallVector<char> open;
  for (size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
    case '"':
      while (++at < text.size() && text[at] != '"' && text[at] != '\n')
        at += text[at] == '\\';
      break;
    case '/':
      if (text.substr(at).starts_with("//"))
        at = std::min(text.find_first_of("\r\n", at), text.size());
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      open.push_back(text[at]);
      if (open.size() > shapecalc::maxBracketNesting)
        return at;
      break;
    case '>':
      if (!open.empty() && open.back() == '<' && text[at - 1] != '-')
        open.pop_back();
      break;
    case ')':
    case ']':
    case '}':
      // A `<` that is still open was a comparison.
      while (!open.empty() && open.pop_back_val() == '<')
        ;
      break;
    default:
      break;
    }
  }
  return StringRef::npos;
}

llvm::Expected<std::unique_ptr<MemoryBuffer>>
shapecalc::readIRFile(StringRef path, const DialectRegistry &registry) {
  auto file = MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return llvm::createStringError(
        path + ": error: cannot read the file: " + file.getError().message());
  StringRef name = (*file)->getBufferIdentifier(), text = (*file)->getBuffer();
  if (isBytecode(**file)) {
    if (llvm::Error error = checkBytecode(**file, registry))
      return llvm::createStringError(
          name + ": error: " + llvm::toString(std::move(error)));
    return std::move(*file);
  }
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()}))
    return llvm::createStringError(
        name + ":1:1: error: the file is UTF-16; save it as UTF-8");

  bool hasMark = text.consume_front("\xEF\xBB\xBF");
  if (size_t at = findDeepNesting(text); at != StringRef::npos) {
    StringRef before = text.take_front(at);
    return llvm::createStringError(name + ":" + Twine(before.count('\n') + 1) +
                                   ":" + Twine(at - before.rfind('\n')) +
                                   ": error: nesting is past the limit of " +
                                   Twine(maxBracketNesting) + " brackets");
  }
  return hasMark ? MemoryBuffer::getMemBufferCopy(text, name)
                 : std::move(*file);
}
