//===- NativeRun.cpp - Compiling and running a lowered program ------------===//

#include "NativeRun.h"
#include "Fixture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace mlir;
using namespace mlir::shapecalc::test;
using llvm::formatv;

/// Each call runs in a child process, which a failed assertion ends quietly.
static constexpr StringLiteral support = R"(
func.func private @printMemrefF32(tensor<*xf32>)
llvm.func @putchar(i32) -> i32
llvm.func @fflush(i64) -> i32
llvm.func @fork() -> i32
llvm.func @wait(i64) -> i32
llvm.func @_exit(i32)
llvm.func @abort() {
  %null = llvm.mlir.constant(0 : i64) : i64
  %status = llvm.call @fflush(%null) : (i64) -> i32
  llvm.call @_exit(%status) : (i32) -> ()
  llvm.return
}
func.func @is_child() -> i1 {
  %null = arith.constant 0 : i64
  %zero = arith.constant 0 : i32
  %form_feed = arith.constant 12 : i32
  %0 = llvm.call @putchar(%form_feed) : (i32) -> i32
  %1 = llvm.call @fflush(%null) : (i64) -> i32
  %child = llvm.call @fork() : () -> i32
  %2 = llvm.call @wait(%null) : (i64) -> i32
  %is_child = arith.cmpi eq, %child, %zero : i32
  return %is_child : i1
}
)";

static void writeArgument(raw_ostream &os, size_t number, Type type,
                          const Extents &content) {
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor) {
    int64_t value = type.isInteger(1) ? content.front() & 1 : content.front();
    os << formatv("%a{0} = arith.constant {1} : {2}\n", number, value, type);
    return;
  }
  // Small whole numbers keep sums exact. An index of 0 is always in range.
  RankedTensorType known = tensor.clone(content);
  std::vector<float> floats(known.getNumElements());
  for (auto [index, element] : llvm::enumerate(floats))
    element = float((index * index + 3 * index + number) % 7) - 3;
  Attribute elements = known.getElementType().isF32()
                           ? DenseElementsAttr::get(known, ArrayRef(floats))
                           : Builder(type.getContext()).getZeroAttr(known);
  os << formatv("%k{0} = arith.constant {1}\n"
                "%a{0} = tensor.cast %k{0} : {2} to {3}\n",
                number, elements, known, type);
}

static void writeProgram(raw_ostream &os, ModuleOp module,
                         ArrayRef<std::vector<Extents>> calls) {
  OwningOpRef<ModuleOp> copy = module.clone();
  FunctionType type = getMain(*copy).getFunctionType();
  getMain(*copy).setName("program");
  for (Operation &function : *copy->getBody()) {
    function.print(os, OpPrintingFlags().useLocalScope());
    os << '\n';
  }
  os << support << "func.func @main() {\n";
  for (auto [call, arguments] : llvm::enumerate(calls)) {
    os << formatv("%child{0} = func.call @is_child() : () -> i1\n"
                  "scf.if %child{0} {{\n",
                  call);
    std::vector<std::string> names;
    for (auto [number, content] : llvm::enumerate(arguments)) {
      writeArgument(os, number, type.getInput(number), content);
      names.push_back("%a" + std::to_string(number));
    }
    os << formatv(
        "%result = func.call @program({0}) : {1}\n"
        "%printed = tensor.cast %result : {2} to tensor<*xf32>\n"
        "func.call @printMemrefF32(%printed) : (tensor<*xf32>) -> ()\n"
        "llvm.call @abort() : () -> ()\n}\n",
        llvm::join(names, ", "), type, type.getResult(0));
  }
  os << "return\n}\n";
}

static std::vector<double> readNumbers(StringRef text) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, "[], \n");
  std::vector<double> numbers;
  for (StringRef word : words)
    numbers.push_back(std::strtod(word.str().c_str(), nullptr));
  return numbers;
}

static NativeResult readResult(StringRef output) {
  auto [header, data] = output.split("data =");
  if (data.empty())
    return {output.trim().str(), std::nullopt, {}};
  std::vector<double> sizes =
      readNumbers(header.split("sizes = ").second.split(']').first);
  // An empty tensor is printed with one element that is not there.
  return {"", Extents(sizes.begin(), sizes.end()),
          llvm::is_contained(sizes, 0) ? std::vector<double>()
                                       : readNumbers(data)};
}

llvm::Expected<std::vector<NativeResult>>
shapecalc::test::runNatively(ModuleOp module,
                             ArrayRef<std::vector<Extents>> calls) {
  // Standard input, output and error.
  std::array<SmallString<64>, 3> paths;
  std::array<llvm::FileRemover, 3> removers;
  for (auto [path, remover] : llvm::zip_equal(paths, removers)) {
    if (std::error_code error =
            llvm::sys::fs::createTemporaryFile("agreement", "txt", path))
      return llvm::errorCodeToError(error);
    remover.setFile(path);
  }
  if (llvm::Error error = llvm::writeToOutput(paths[0], [&](raw_ostream &os) {
        writeProgram(os, module, calls);
        return llvm::Error::success();
      }))
    return error;

  StringRef environment[] = {"PATH=" LLVM_TOOLS_DIR ":/usr/bin:/bin",
                             "LLVM_DISABLE_SYMBOLIZATION=1"};
  int status = llvm::sys::ExecuteAndWait(
      EXECUTE_SCRIPT, {EXECUTE_SCRIPT}, environment,
      {paths[0].str(), paths[1].str(), paths[2].str()});
  auto output = llvm::MemoryBuffer::getFile(paths[status == 0 ? 1 : 2]);
  if (!output)
    return llvm::errorCodeToError(output.getError());
  if (status != 0)
    return llvm::createStringError((*output)->getBuffer());

  std::vector<NativeResult> results;
  for (StringRef part :
       llvm::drop_begin(llvm::split((*output)->getBuffer(), '\f')))
    results.push_back(readResult(part));
  return results;
}
