//===- Dialect.cpp - The dialect's hooks ----------------------------------===//

#include "shapecalc/Dialect/IR/Dialect.h"
#include "Families.h"
#include "Version1.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"
#include "shapecalc/Dialect/IR/Attributes.h"
#include "shapecalc/Dialect/IR/OpInterfaces.h"

using namespace mlir;
using namespace mlir::shapecalc;

#include "shapecalc/Dialect/IR/Dialect.cpp.inc"

namespace {
struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};

/// Attributes are stored as their text, so only the version is written here.
struct Bytecode : BytecodeDialectInterface {
  explicit Bytecode(Dialect *dialect) : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const final {
    writer.writeVarInt(ShapecalcDialect::bytecodeVersion);
  }
  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const final {
    uint64_t version;
    if (failed(reader.readVarInt(version)))
      return nullptr;
    if (version <= ShapecalcDialect::bytecodeVersion)
      return std::make_unique<StoredVersion>(version);
    reader.emitError() << "this bytecode has version " << version
                       << " of the 'shapecalc' dialect, but this release reads "
                          "versions up to "
                       << ShapecalcDialect::bytecodeVersion;
    return nullptr;
  }
  LogicalResult upgradeFromVersion(Operation *root,
                                   const DialectVersion &version) const final {
    if (static_cast<const StoredVersion &>(version).number > 1)
      return success();
    return failure(root->walk([](ShapecalcOpInterface op) -> WalkResult {
                         return version1::finishUpgrade(op);
                       })
                       .wasInterrupted());
  }
};

struct Folder : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;
  LogicalResult fold(Operation *op, ArrayRef<Attribute>,
                     SmallVectorImpl<OpFoldResult> &) const final {
    return success(cast<ShapecalcOpInterface>(op).dropDefaults());
  }
};
} // namespace

void ShapecalcDialect::initialize() {
  registerAttributes();
  registerAlgebraOps(*this);
  registerConvolutionOps(*this);
  registerImageOps(*this);
  registerIndexingOps(*this);
  registerReshapingOps(*this);
  registerSignatureOps(*this);
  addInterfaces<Bytecode, Folder, Inliner>();
}

LogicalResult
ShapecalcDialect::verifyOperationAttribute(Operation *op,
                                           NamedAttribute attribute) {
  if (attribute.getName() == guardedAttrName && isa<FunctionOpInterface>(op) &&
      isa<UnitAttr>(attribute.getValue()))
    return success();
  return op->emitOpError("must not have the attribute ") << attribute.getName();
}

LogicalResult ShapecalcDialect::verifyRegionArgAttribute(
    Operation *op, unsigned, unsigned index, NamedAttribute attribute) {
  auto refuse = [&] { return op->emitOpError("argument ") << index << ' '; };
  auto names = dyn_cast<ShapeAttr>(attribute.getValue());
  if (attribute.getName() != shapeNamesAttrName || !names)
    return refuse() << "has " << attribute.getName()
                    << ", but the dialect knows only '" << shapeNamesAttrName
                    << " = #shapecalc.shape<..>'";
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (function && function.getArgumentTypes()[index].isIndex()) {
    if (names.getEntries().size() != 1 ||
        !isa_and_present<StringAttr>(names.getEntries().front()))
      return refuse() << "is an index, which takes just one name";
    return success();
  }
  auto type = dyn_cast_if_present<ShapedType>(
      function ? function.getArgumentTypes()[index] : nullptr);
  if (!type)
    return refuse() << "has no shape to be named";

  ArrayRef<Attribute> entries = names.getEntries();
  if (type.hasRank() && type.getRank() != int64_t(entries.size()))
    return refuse() << "has rank " << type.getRank() << ", but names "
                    << entries.size() << " axes";
  for (auto [axis, entry] : llvm::enumerate(entries)) {
    auto extent = dyn_cast_if_present<IntegerAttr>(entry);
    if (extent &&
        (extent.getInt() < 0 || (type.hasRank() && !type.isDynamicDim(axis) &&
                                 type.getDimSize(axis) != extent.getInt())))
      return refuse() << "is " << type << ", so axis " << axis
                      << " can't have extent " << extent.getInt();
  }
  return success();
}
