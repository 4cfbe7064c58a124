//===- Files.cpp - Reading and writing the programs' files ----------------===//

#include "shapecalc/Support/Files.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileOutputBuffer.h"
#include "llvm/Support/SourceMgr.h"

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

/// The bytecode reader doesn't recurse on regions, but all that follows it
/// does, and MLIR's drivers have no hook in between. So this reads the file
/// once more.
static bool hasDeepRegions(llvm::MemoryBufferRef bytecode,
                           const DialectRegistry &registry) {
  if (bytecode.getBufferSize() <= shapecalc::maxBracketNesting)
    return false;
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  // The second reading gives the errors.
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  // With a source manager, weights are not copied.
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      MemoryBuffer::getMemBuffer(bytecode, /*RequiresNullTerminator=*/false),
      SMLoc());
  auto top = std::make_unique<Block>();
  if (failed(
          readBytecodeFile(sources, top.get(),
                           ParserConfig(&context, /*verifyAfterParse=*/false))))
    return false;

  SmallVector<std::pair<Block *, size_t>> pending = {{top.get(), 0}};
  while (!pending.empty()) {
    auto [block, depth] = pending.pop_back_val();
    // Text may leave out the outermost module.
    if (depth > shapecalc::maxBracketNesting + 1) {
      // Destroying it would recurse too.
      llvm::BuryPointer(std::move(top));
      return true;
    }
    for (Operation &op : *block)
      for (Region &region : op.getRegions())
        for (Block &nested : region)
          pending.emplace_back(&nested, depth + 1);
  }
  return false;
}

llvm::Expected<std::unique_ptr<MemoryBuffer>>
shapecalc::readIRFile(StringRef path, const DialectRegistry &registry) {
  auto file = MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return llvm::createStringError(
        path + ": error: cannot read the file: " + file.getError().message());
  StringRef name = (*file)->getBufferIdentifier(), text = (*file)->getBuffer();
  if (isBytecode(**file)) {
    if (hasDeepRegions(**file, registry))
      return llvm::createStringError(name +
                                     ": error: nesting is past the limit of " +
                                     Twine(maxBracketNesting) + " regions");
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

llvm::Error shapecalc::writeFile(StringRef path, StringRef contents) {
  auto explain = [&](llvm::Error error) {
    return llvm::createStringError("cannot write '" + path +
                                   "': " + llvm::toString(std::move(error)));
  };
  if (path == "-") {
    llvm::outs() << contents;
    return llvm::Error::success();
  }
  auto file = llvm::FileOutputBuffer::create(path, contents.size());
  if (!file)
    return explain(file.takeError());
  llvm::copy(contents, (*file)->getBufferStart());
  if (llvm::Error error = (*file)->commit())
    return explain(std::move(error));
  return llvm::Error::success();
}
