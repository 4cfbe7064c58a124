//===- ProgramWriter.h - The text of a random program ---------------------===//

#ifndef SHAPECALC_TEST_UNIT_AGREEMENT_PROGRAMWRITER_H
#define SHAPECALC_TEST_UNIT_AGREEMENT_PROGRAMWRITER_H

#include "RandomProgram.h"

#include <optional>

namespace mlir::shapecalc::test {
struct Tensor {
  std::string name, type;
  /// For the witness.
  Extents shape;
  std::string element = "f32";
};

/// Copying a writer is the way to undo what is written next.
class ProgramWriter {
public:
  ProgramWriter(Random &random, MLIRContext &context)
      : random(&random), context(&context) {}
  RandomProgram write();

  /// An earlier value that has this shape for the witness, or a new argument.
  Tensor getOperand(const Extents &shape, StringRef element = "f32");
  Tensor getEarlierValue();
  /// An entry of a clause: `number`, or an `index` that has that value for the
  /// witness.
  std::string getSize(int64_t number);
  /// Appends `shapecalc.OP` with `resultCount` results and gives one of them.
  /// An op that is invalid for the witness is only seldom kept.
  std::optional<Tensor> addOp(const std::string &op, ArrayRef<Tensor> operands,
                              const std::string &clauses,
                              size_t resultCount = 1);

private:
  /// A function that is being written.
  struct Function {
    std::vector<Tensor> parameters;
    std::string body;
  };

  std::string createName() { return "%v" + std::to_string(nameCount++); }
  std::string define(const std::string &expression);
  std::string defineConstant(int64_t number);
  std::string readExtent(int64_t &extent);
  size_t addVariable(int64_t value);
  Tensor addArgument(Tensor argument, std::vector<size_t> positions,
                     const std::string &attributes = "");
  Tensor addTensorArgument(const Extents &shape, StringRef element,
                           unsigned dynamicPercent);
  std::optional<std::vector<Extents>> runAtWitness(const std::string &text,
                                                   ArrayRef<Tensor> operands);
  Tensor cast(const Tensor &value, const std::string &type);

  Tensor addSteps(Tensor input, int64_t count);
  std::pair<Tensor, std::string> addRegion(const Tensor &input);
  Tensor addIf(const Tensor &input);
  Tensor addLoop(const Tensor &input);
  Tensor addCall(const Tensor &input);
  Tensor castToDynamic(const Tensor &value);

  // StockOps.cpp
  std::string readExtent(const Tensor &tensor, size_t axis);
  std::vector<std::string> readExtents(const Tensor &tensor);
  void addAssertion();
  Tensor addStockOp(const Tensor &input);
  Tensor addLinalgOp(const Tensor &input);
  Tensor addPad(const Tensor &input);
  Tensor addTiles(const Tensor &input);

  Random *random;
  MLIRContext *context;
  RandomProgram program;
  std::vector<std::string> mainParameters;
  /// `main`, and the functions that lead from it to the current one.
  std::vector<Function> functions;
  /// The `f32` tensors in scope.
  std::vector<Tensor> values;
  /// The `index` values of the next op, as constants.
  std::string witnessSizes;
  unsigned nameCount = 0, depth = 0;
};

/// Tries to append a random op, or a pair that belong together, on `input`.
std::optional<Tensor> addRandomOp(ProgramWriter &writer, Random &random,
                                  const Tensor &input);
} // namespace mlir::shapecalc::test

#endif // SHAPECALC_TEST_UNIT_AGREEMENT_PROGRAMWRITER_H
