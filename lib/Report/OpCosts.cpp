//===- OpCosts.cpp - What the costs know of ops and types -----------------===//

#include "OpCosts.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"

using namespace mlir;
using namespace mlir::shapecalc;

static Dim getStoredBits(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return getStoredBits(complex.getElementType()) * 2;
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    return getStoredBits(quantized.getStorageType());
  if (type.isIndex())
    return 64;
  if (!type.isIntOrFloat())
    return Dim::unknown();
  int64_t bits = type.getIntOrFloatBitWidth();
  return bits > 1 && bits < 8 ? bits : int64_t(llvm::alignTo(bits, 8));
}

Dim shapecalc::getBytes(Dim count, Type elementType) {
  Dim bits = getStoredBits(elementType);
  return mod(bits, 8).is(0) ? count * floorDiv(bits, 8)
                            : ceilDiv(count * bits, 8);
}

/// Products of integers may be index arithmetic, so they are not counted. A sum
/// over lanes may be part of a contraction all the same.
static bool reducesIntegers(Operation *op) {
  return op->getName().getStringRef().ends_with("reduction") &&
         !getElementTypeOrSelf(op->getOperand(0)).isFloat();
}

bool shapecalc::hasNoProducts(Operation *op) {
  size_t tensorCount =
      llvm::count_if(op->getOperandTypes(), llvm::IsaPred<ShapedType>);
  if (tensorCount == 0 || op->hasTrait<OpTrait::Elementwise>() ||
      op->hasTrait<OpTrait::IsTerminator>() || isa<RegionBranchOpInterface>(op))
    return true;
  StringRef dialect = op->getName().getDialectNamespace();
  if (llvm::is_contained({"arith", "bufferization", "builtin", "memref", "scf",
                          "shape", "tensor"},
                         dialect))
    return true;
  // A downstream rule may simply not count them. Trust it only with one tensor
  // operand, since a product needs two.
  return isa<ShapeRuleOpInterface>(op) &&
         (tensorCount == 1 || dialect.starts_with("shapecalc") ||
          dialect == "linalg" || dialect == "tosa" ||
          (dialect == "vector" && !reducesIntegers(op)));
}

Dim shapecalc::countLoweredMultiplyAdds(Operation *op) {
  if (op->getNumResults() != 1)
    return 0;
  Type type = op->getResult(0).getType();
  auto vector = dyn_cast<VectorType>(type);
  if (!(vector ? vector.getElementType() : type).isFloat())
    return 0;
  auto is = [](Operation *op, ArrayRef<StringRef> names) {
    return llvm::is_contained(names, op->getName().getStringRef());
  };
  auto isSum = [&](Operation *user) {
    return is(user,
              {"arith.addf", "vector.multi_reduction", "vector.reduction"});
  };
  if (!is(op, {"math.fma", "vector.fma"}) &&
      !(is(op, {"arith.mulf"}) && llvm::any_of(op->getUsers(), isSum)))
    return 0;
  if (!vector)
    return 1;
  return vector.isScalable() ? Dim::unknown()
                             : Shape(vector.getShape()).getElementCount();
}

bool shapecalc::isView(Value value) {
  Operation *op = value.getDefiningOp();
  return isa<BaseMemRefType>(value.getType()) && op &&
         op->getNumOperands() != 0 &&
         !hasEffect<MemoryEffects::Allocate>(op, value);
}

bool shapecalc::isStored(Operation *op) {
  return isWeight(op) ||
         (op->getNumOperands() == 0 && isa<SymbolUserOpInterface>(op) &&
          !isa<CallOpInterface>(op));
}
