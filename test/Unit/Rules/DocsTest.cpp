//===- DocsTest.cpp - The manual is true ----------------------------------===//

#include "Support.h"
#include "llvm/Support/MemoryBuffer.h"

#include "Example.inc"

namespace mlir::shapecalc::test {
static std::string readPage(const Twine &name) {
  auto buffer = llvm::MemoryBuffer::getFile(SHAPECALC_DOCS "/" + name);
  EXPECT_TRUE(bool(buffer)) << name.str();
  return buffer ? (*buffer)->getBuffer().str() : "";
}

TEST(Docs, ExamplePrintsWhatThePageShows) {
  std::string printed, page = readPage("rules-library.md");
  llvm::raw_string_ostream os(printed);
  printShapes(os);
  EXPECT_EQ(printed,
            StringRef(page).split("```text\n").second.split("```").first.str());
}

TEST(Docs, TableHasExactlyTheLabels) {
  std::vector<std::string> listed, defined = {
#define SHAPECALC_LABEL(enumerator, name, message) name,
#include "shapecalc/Rules/Labels.def"
                                   };
  std::string page = readPage("labels.md");
  for (StringRef line : llvm::split(page, '\n'))
    if (line.consume_front("| `"))
      listed.push_back(line.split('`').first.str());
  llvm::sort(defined);
  EXPECT_EQ(listed, defined);
}
} // namespace mlir::shapecalc::test
