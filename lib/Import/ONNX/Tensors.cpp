//===- Tensors.cpp - What is kept of stored tensors -----------------------===//
//
// Only what can decide a size is kept: the elements of a small tensor, the one
// element of a splat, and the bounds of a large tensor of wide integers, which
// may be indices. Of weights no more than the first few bytes are looked at.
//
//===----------------------------------------------------------------------===//

#include "Importer.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;
using wire::Field;

/// A tensor of more bytes is not read at all.
static constexpr size_t maxBytes = size_t(1) << 22;
/// Bounds are kept for each index of a last axis that is no longer than this,
/// since it may hold coordinates.
static constexpr int64_t maxColumns = 8;

static bool mayBeIndices(ElementType type) {
  return type == ElementType::I32 || type == ElementType::I64;
}

/// The step by which the elements rise along `axis`, if they vary along no
/// other, and otherwise 0.
static int64_t findStep(function_ref<int64_t(int64_t)> getElement,
                        ArrayRef<int64_t> shape, size_t axis) {
  int64_t stride = ShapedType::getNumElements(shape.drop_front(axis + 1));
  if (shape[axis] < 2)
    return 0;
  Dim first = getElement(0), step = getElement(stride) - first;
  int64_t count = ShapedType::getNumElements(shape);
  for (int64_t at = 0; at < count && !step.is(0); ++at)
    if (!(first + step * (at / stride % shape[axis])).is(getElement(at)))
      return 0;
  return step.asConstant().value_or(0);
}

static Attribute summarizeIntegers(RankedTensorType type, StringRef raw) {
  bool isWide = type.getElementType().isInteger(64);
  auto getElement = [&](int64_t at) -> int64_t {
    using namespace llvm::support::endian;
    return isWide ? int64_t(read64le(raw.data() + 8 * at))
                  : int32_t(read32le(raw.data() + 4 * at));
  };
  ArrayRef<int64_t> shape = type.getShape();
  int64_t step = 0, axis = 0;
  while (axis < type.getRank() && !(step = findStep(getElement, shape, axis)))
    ++axis;
  int64_t columns = !step && shape.back() <= maxColumns ? shape.back() : 1;
  SmallVector<int64_t> bounds;
  for (int64_t column = 0; column < columns; ++column) {
    int64_t least = getElement(column), greatest = least;
    for (int64_t at = column, count = type.getNumElements(); at < count;
         at += columns) {
      least = std::min(least, getElement(at));
      greatest = std::max(greatest, getElement(at));
    }
    bounds.append({least, greatest});
  }
  return BoundsAttr::get(type.getContext(), type, bounds, step,
                         step ? axis : 0);
}

/// `raw` has all elements, as ONNX's `raw_data` would.
static Attribute convertElements(RankedTensorType type, ElementType elements,
                                 StringRef raw, bool isSmall) {
  unsigned width = getBitWidth(elements);
  size_t size = llvm::divideCeil(width, 8);
  if (!isSmall) {
    bool isSplat = (width >= 8 || elements == ElementType::Bool) &&
                   raw.drop_front(size) == raw.drop_back(size);
    if (!isSplat)
      return mayBeIndices(elements) ? summarizeIntegers(type, raw) : nullptr;
    raw = raw.take_front(size);
  }
  if (elements == ElementType::Bool)
    return DenseElementsAttr::get(
        type, ArrayRef<bool>(
                  llvm::map_to_vector(raw, [](char c) { return c != 0; })));
  // MLIR gives a whole byte to each element that ONNX packs.
  std::string unpacked;
  if (width < 8) {
    for (int64_t bit = 0; bit < type.getNumElements() * width; bit += width)
      unpacked += char(uint8_t(raw[bit / 8]) >> bit % 8 & ((1 << width) - 1));
    raw = unpacked;
  }
  return DenseElementsAttr::getFromRawBuffer(type, {raw.data(), raw.size()});
}

RankedTensorType Importer::getTensorType(StringRef name, ArrayRef<int64_t> dims,
                                         ElementType elements) {
  const char *problem = nullptr;
  if (dims.size() > maxRank)
    problem = " has more axes than the limit of 256";
  else if (llvm::any_of(dims, [](int64_t extent) { return extent < 0; }))
    problem = " has a negative extent";
  if (problem) {
    (void)refuse("the tensor " + quote(name) + problem);
    dims = {};
  }
  return RankedTensorType::get(dims,
                               getElementType(elements, builder.getContext()));
}

/// Empty unless `size` bytes can be read from a file in the model's folder.
std::string Importer::readExternalData(Bytes message, size_t size) {
  namespace fs = llvm::sys::fs;
  namespace path = llvm::sys::path;
  StringRef location;
  uint64_t offset = 0, length = size;
  bool isValid = true;
  reader.forEachField(message, [&](const Field &field) {
    if (field.number != wire::tensor::ExternalData)
      return;
    StringRef key = reader.findField(field.bytes, wire::entry::Key).bytes;
    StringRef value = reader.findField(field.bytes, wire::entry::Value).bytes;
    if (key == "location")
      location = value;
    else if (key == "offset" || key == "length")
      isValid &= !value.getAsInteger(10, key == "offset" ? offset : length);
  });

  SmallString<128> folder, named, real;
  if (!isValid || length != size || options.folder.empty() ||
      fs::real_path(options.folder, folder))
    return "";
  path::append(named, folder, location);
  if (!folder.ends_with("/"))
    folder += '/';
  // Links are resolved first, since one may lead out of the folder.
  bool exists = !fs::real_path(named, real);
  if (path::is_absolute(location) || (exists && !real.starts_with(folder))) {
    warnOnce("the external data " + quote(location) +
             " is outside the model's folder, and is not read");
    return "";
  }
  fs::file_status status;
  if (!exists || fs::status(real, status) || !fs::is_regular_file(status) ||
      offset > status.getSize() || size > status.getSize() - offset)
    return "";
  auto slice = llvm::MemoryBuffer::getFileSlice(real, size, offset,
                                                /*IsVolatile=*/true);
  return slice ? (*slice)->getBuffer().str() : "";
}

Importer::StoredTensor Importer::readTensor(Bytes message) {
  StoredTensor tensor;
  SmallVector<int64_t> dims;
  ElementType elements = ElementType::Unknown;
  StringRef raw;
  bool isExternal = false;
  reader.forEachField(message, [&](const Field &field) {
    if (field.number == wire::tensor::Dims)
      reader.forEachInteger(field, [&](int64_t dim) { dims.push_back(dim); });
    else if (field.number == wire::tensor::DataType)
      elements = getElementTypeByNumber(field.integer);
    else if (field.number == wire::tensor::Name)
      tensor.name = field.bytes;
    else if (field.number == wire::tensor::RawData)
      raw = field.bytes;
    else if (field.number == wire::tensor::DataLocation)
      isExternal = field.integer == 1;
  });
  tensor.type = getTensorType(tensor.name, dims, elements);
  Dim count = Shape(tensor.type.getShape()).getElementCount();
  int64_t width = elements == ElementType::Bool ? 8 : getBitWidth(elements);
  Dim bits = count * width;
  if (!bits.isConstant() || bits.is(0) ||
      isa<ComplexType>(tensor.type.getElementType()))
    return tensor;
  size_t size = llvm::divideCeil(bits.getConstant(), 8);
  if (size > maxBytes)
    return tensor;
  bool isSmall = count.getConstant() <=
                 (isFloat(elements) ? maxFollowedFloats : maxFollowedElements);

  std::string decoded;
  if ((isSmall || mayBeIndices(elements)) && isExternal) {
    raw = decoded = readExternalData(message, size);
  } else if ((isSmall || mayBeIndices(elements)) && raw.empty()) {
    reader.forEachField(message, [&](const Field &field) {
      using namespace wire::tensor;
      if (field.number == FloatData || field.number == DoubleData)
        decoded += field.bytes;
      else if (field.number == Int32Data || field.number == Int64Data ||
               field.number == UInt64Data)
        reader.forEachInteger(field, [&](int64_t integer) {
          for (int64_t bit = 0; bit < width; bit += 8)
            decoded += char(integer >> bit);
        });
    });
    raw = decoded;
  }
  if (raw.size() == size)
    tensor.value = convertElements(tensor.type, elements, raw, isSmall);
  return tensor;
}

Importer::StoredTensor Importer::readSparseTensor(Bytes message) {
  Bytes values = reader.findField(message, wire::sparse_tensor::Values).bytes;
  SmallVector<int64_t> dims;
  reader.forEachField(message, [&](const Field &field) {
    if (field.number == wire::sparse_tensor::Dims)
      reader.forEachInteger(field, [&](int64_t dim) { dims.push_back(dim); });
  });
  StringRef name = reader.findField(values, wire::tensor::Name).bytes;
  ElementType elements = getElementTypeByNumber(
      reader.findField(values, wire::tensor::DataType).integer);
  return {name, getTensorType(name, dims, elements), nullptr};
}

std::vector<Importer::StoredTensor>
Importer::readInitializers(const GraphMessage &graph) {
  std::vector<StoredTensor> tensors;
  tensors.reserve(graph.initializers.size() + graph.sparseInitializers.size());
  for (Bytes message : graph.initializers)
    tensors.push_back(readTensor(message));
  for (Bytes message : graph.sparseInitializers)
    tensors.push_back(readSparseTensor(message));
  return tensors;
}
