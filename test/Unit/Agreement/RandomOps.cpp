//===- RandomOps.cpp - A way to write each op -----------------------------===//
//
// A recipe aims at an op that is valid for the witness, and may miss.
//
//===----------------------------------------------------------------------===//

#include "ProgramWriter.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc::test;
using std::string;
using std::to_string;
using Result = std::optional<Tensor>;

namespace {
/// The input as the image of some layout.
struct Image {
  string clause;
  int64_t channels = 1;
  Extents space;
};

class Recipes {
public:
  Recipes(ProgramWriter &writer, Random &random, const Tensor &input)
      : writer(writer), random(random), x(input), rank(input.shape.size()) {}

  Result convolution();
  Result columns();
  Result winograd();
  Result pooling();
  Result blocks();
  Result algebra();
  Result reshaping();
  Result joining();
  Result indexing();
  Result resizing();
  Result signature();

private:
  Result add(const string &op, const string &clauses, size_t results = 1) {
    return writer.addOp(op, x, clauses, results);
  }
  string maybe(const string &text) { return random.chance(50) ? text : ""; }
  string word(std::initializer_list<const char *> words) {
    return random.pick(words);
  }
  /// Now and then a number is too small.
  Extents draw(size_t count, int64_t low, int64_t high) {
    Extents numbers(count);
    for (int64_t &number : numbers)
      number = random.between(low - (low && random.chance(4)), high);
    return numbers;
  }
  int64_t drawDivisor(int64_t number) {
    int64_t divisor = random.between(1, 4);
    return number % divisor ? 1 : divisor;
  }
  /// Distinct axes, some of them negative.
  Extents drawAxes(size_t count, size_t among) {
    Extents axes = llvm::to_vector(llvm::seq<int64_t>(among));
    random.shuffle(axes);
    axes.truncate(count);
    for (int64_t &axis : axes)
      axis -= random.chance(25) ? among : 0;
    return axes;
  }
  static string list(const string &keyword, ArrayRef<string> entries) {
    return " " + keyword + " [" + llvm::join(entries, ", ") + "]";
  }
  static string integers(const string &keyword, const Extents &numbers) {
    return list(keyword, llvm::map_to_vector(numbers, llvm::itostr));
  }
  string sizes(const string &keyword, const Extents &numbers) {
    return list(keyword, llvm::map_to_vector(numbers, [&](int64_t number) {
                  return writer.getSize(number);
                }));
  }
  string maybeSizes(const string &keyword, size_t count, int64_t low,
                    int64_t high) {
    return random.chance(50) ? sizes(keyword, draw(count, low, high)) : "";
  }
  string padding(size_t count, int64_t least = 0);
  string sliding(size_t count);
  string rounding() {
    return maybe(" rounding " + word({"floor", "ceil", "ceil_all"}));
  }
  string arrange(const string &keyword, string letters, Extents &shape);
  Image readImage();

  ProgramWriter &writer;
  Random &random;
  const Tensor &x;
  size_t rank;
};
} // namespace

static string getSpatialLetters(size_t count) {
  return StringRef("DHW").take_back(count).str();
}

string Recipes::padding(size_t count, int64_t least) {
  std::vector<string> entries;
  for (int64_t low : draw(count, least, 2)) {
    string entry = writer.getSize(low);
    if (random.chance(40))
      entry =
          "[" + entry + ", " + writer.getSize(random.between(least, 3)) + "]";
    entries.push_back(entry);
  }
  return list("padding", entries);
}

string Recipes::sliding(size_t count) {
  string clauses = maybeSizes("strides", count, 1, 3);
  clauses += maybeSizes("dilations", count, 1, 2);
  if (random.chance(25))
    return clauses + " padding " + word({"same_upper", "same_lower"});
  return random.chance(60) ? clauses + padding(count) : clauses;
}

/// Lays `shape` out in a random layout over `letters`, and gives the clause.
string Recipes::arrange(const string &keyword, string letters, Extents &shape) {
  std::vector<std::pair<string, int64_t>> axes;
  for (auto [letter, extent] : llvm::zip_equal(letters, shape)) {
    int64_t block = random.chance(20) ? drawDivisor(extent) : 1;
    axes.emplace_back(string(1, letter), extent / block);
    if (block > 1)
      axes.emplace_back(to_string(block) + llvm::toLower(letter), block);
  }
  random.shuffle(axes);
  shape = Extents(llvm::make_second_range(axes));
  return " " + keyword + " \"" + llvm::join(llvm::make_first_range(axes), "") +
         "\"";
}

Image Recipes::readImage() {
  if (rank < 3)
    return {"", 1, {1}};
  if (rank < 6 && random.chance(50))
    return {"", x.shape[1], Extents(llvm::drop_begin(x.shape, 2))};
  bool isBlocked = rank > 5 || (rank > 3 && random.chance(40));
  string logical = "NC" + getSpatialLetters(rank - 2 - isBlocked),
         letters = logical;
  if (isBlocked)
    letters += llvm::toLower(logical[random.below(logical.size())]);
  random.shuffle(letters);
  Extents extents(logical.size(), 1);
  string layout;
  for (auto [letter, extent] : llvm::zip_equal(letters, x.shape)) {
    extents[logical.find(llvm::toUpper(letter))] *= extent;
    layout += (llvm::isLower(letter) ? to_string(extent) : "") + letter;
  }
  return {" data_layout \"" + layout + "\"", extents[1],
          Extents(llvm::drop_begin(extents, 2))};
}

Result Recipes::convolution() {
  auto [clauses, channels, space] = readImage();
  size_t count = space.size();
  Extents window = draw(count, 1, 3);
  clauses += sliding(count);
  bool isTransposed = random.chance(50);
  if (!isTransposed) {
    clauses += rounding();
  } else if (random.chance(25)) {
    for (int64_t &extent : space)
      extent = extent * random.between(1, 2) + random.between(0, 1);
    clauses += sizes("output_size", space);
  } else {
    clauses += maybeSizes("output_padding", count, 0, 1);
  }
  if (isTransposed && random.chance(35))
    return add("deconv_upsample", clauses + sizes("window", window));

  int64_t groups = drawDivisor(channels), perGroup = random.between(1, 4);
  Extents filter = isTransposed ? Extents{channels, perGroup}
                                : Extents{groups * perGroup, channels / groups};
  filter.append(window);
  clauses += " groups " + to_string(groups);
  if (random.chance(40))
    clauses += arrange("kernel_layout",
                       (isTransposed ? "IO" : "OI") + getSpatialLetters(count),
                       filter);
  if (Extents result(count + 2, 12); random.chance(30))
    clauses += arrange("out_layout", "NC" + getSpatialLetters(count), result);
  std::vector<Tensor> operands = {x, writer.getOperand(filter)};
  if (random.chance(30))
    operands.push_back(writer.getOperand({groups * perGroup}));
  return writer.addOp(isTransposed ? "conv_transpose" : "conv", operands,
                      clauses);
}

Result Recipes::columns() {
  if (rank > 2 && random.chance(25)) {
    std::vector<Tensor> operands = {x};
    if (random.chance(50))
      operands.push_back(writer.getOperand({x.shape[0]}));
    return writer.addOp(
        "filter_to_matrix", operands,
        " groups " + to_string(drawDivisor(x.shape[0])) +
            maybe(" kernel_layout \"O" + getSpatialLetters(rank - 2) + "I\""));
  }
  auto [clauses, channels, space] = readImage();
  clauses += " groups " + to_string(drawDivisor(channels)) + rounding() +
             maybe(" column_layout " +
                   word({"\"NKL\"", "\"NLK\"", "\"NGKL\"", "\"NGLK\""}));
  Extents window = draw(space.size(), 1, 3);
  if (random.chance(50))
    return add("im2col", clauses + sizes("window", window) +
                             sliding(space.size()) + maybe(" append_ones"));
  clauses += maybe(integers("strides", draw(space.size(), 1, 3))) +
             maybe(integers("padding", draw(space.size(), 0, 2)));
  Result matrix = add("im2col", clauses + sizes("window", window));
  return matrix ? writer.addOp("col2im", *matrix,
                               clauses + sizes("window", window) +
                                   sizes("output_size", space))
                : matrix;
}

Result Recipes::winograd() {
  auto [clauses, channels, space] = readImage();
  string tile = integers("tile", draw(space.size(), 1, 4));
  if (clauses.empty() && random.chance(40))
    return add("winograd_transform filter", tile);
  Extents window = draw(space.size(), 1, 3);
  clauses += tile;
  bool goesBack = random.chance(50);
  Result tiles = add("winograd_transform input",
                     clauses + sizes("window", window) +
                         (goesBack ? "" : padding(space.size())));
  if (!tiles || !goesBack)
    return tiles;
  for (auto [extent, size] : llvm::zip_equal(space, window))
    extent -= size - 1;
  return writer.addOp("winograd_transform output", *tiles,
                      clauses + sizes("window", window) +
                          sizes("output_size", space));
}

Result Recipes::pooling() {
  auto [clauses, channels, space] = readImage();
  size_t count = space.size();
  switch (random.below(7)) {
  case 0:
    return writer.addOp("unpool", {x, writer.getOperand(x.shape, "i64")},
                        clauses + sizes("output_size", draw(count, 1, 20)));
  case 1:
    return writer.addOp("roi_align",
                        {x, writer.getOperand({random.between(0, 3), 5})},
                        clauses + sizes("output_size", draw(count, 1, 7)));
  case 2:
    return add("prior_box", clauses + " min_sizes [2.0] aspect_ratios [1.0]" +
                                maybe(" max_sizes [3.0]"));
  default:
    clauses += sizes("window", draw(count, 1, 3)) + sliding(count) + rounding();
    return random.chance(20)
               ? add("pool max", clauses + " with_indices", 2)
               : add("pool " + word({"max", "avg", "l2"}), clauses);
  }
}

Result Recipes::blocks() {
  auto [clauses, channels, space] = readImage();
  clauses += integers("block", draw(space.size(), 1, 2));
  if (random.chance(50))
    return add(word({"space_to_depth", "depth_to_space"}), clauses);
  return add(word({"space_to_batch", "batch_to_space"}),
             random.chance(50) ? clauses + padding(space.size()) : clauses);
}

Result Recipes::algebra() {
  Extents other(llvm::drop_begin(x.shape, random.below(rank / 2 + 1)));
  for (int64_t &extent : other)
    extent = extent == 1         ? random.between(0, 3)
             : random.chance(20) ? 1
                                 : extent;
  switch (random.below(9)) {
  case 0:
    if (rank)
      other[other.size() - std::min<size_t>(other.size(), 2)] = x.shape.back();
    return writer.addOp("matmul", {x, writer.getOperand(other)}, "");
  case 1:
    return add("gemm_pack " + word({"lhs", "rhs"}),
               integers("block", draw(2, 1, 4)) + maybe(" interleave 2"));
  case 2:
    return add("dropout", " rate 0.5" + maybe(" spatial_rank 2"));
  case 3:
    return add(
        "reduce " + word({"sum", "max"}),
        (random.chance(85)
             ? integers("axes", drawAxes(std::min<size_t>(rank, 1), rank))
             : "") +
            maybe(" keep_dims"));
  case 4:
    other = x.shape;
    for (int64_t &extent : other)
      extent = extent == 1 ? random.between(0, 4) : extent;
    other.insert(other.begin(), random.below(2), 2);
    return add("broadcast", sizes("to", other));
  case 5:
    return writer.addOp("elementwise add", {x, writer.getOperand(other)}, "");
  case 6:
    return random.chance(50) ? add("elementwise relu", "")
                             : writer.addOp("elementwise select",
                                            {writer.getOperand(other, "i1"), x,
                                             writer.getOperand(x.shape)},
                                            "");
  default:
    return writer.addOp("elementwise mul", {x, writer.getEarlierValue()}, "");
  }
}

Result Recipes::reshaping() {
  Extents axes = drawAxes(random.below(rank + 1), rank);
  switch (random.below(7)) {
  case 0:
    return add("flatten", maybe(" from " + to_string(random.below(3))) +
                              maybe(" to " + word({"-2", "1", "2"})));
  case 1:
    axes.truncate(std::min<size_t>(axes.size(), 1));
    return add("squeeze", random.chance(85) ? integers("axes", axes) : "");
  case 2:
    return add("unsqueeze", integers("axes", drawAxes(1, rank + 1)));
  case 3:
    if (rank > 1 && random.chance(15))
      return add("transpose", integers("permutation", Extents(rank, 0)));
    return add("transpose", integers("permutation", drawAxes(rank, rank)));
  case 4:
    return add("flip", integers("axes", axes));
  default:
    Extents target = x.shape;
    target.resize(std::max<size_t>(rank, random.between(1, 4)), 1);
    int64_t &from = target[random.below(target.size())];
    int64_t factor = drawDivisor(from);
    from /= factor;
    target[random.below(target.size())] *= factor;
    if (random.chance(60))
      target[random.below(target.size())] = -1;
    return add("reshape", sizes("to", target));
  }
}

Result Recipes::joining() {
  if (!rank)
    return writer.addOp("stack", {x, x}, " axis 0");
  size_t axis = random.below(rank);
  string clause =
      " axis " + to_string(int64_t(axis - (random.chance(25) ? rank : 0)));
  Extents other = x.shape;
  int64_t extent = std::exchange(other[axis], random.between(0, 5));
  int64_t piece = random.between(0, extent), parts = drawDivisor(extent);
  switch (random.below(7)) {
  case 0:
    return writer.addOp("stack", {x, writer.getOperand(x.shape)}, clause);
  case 1:
    return add("split", clause + sizes("sizes", {piece, extent - piece}), 2);
  case 2:
    return add("split", clause + " parts " + to_string(parts), parts);
  case 3:
    return add("unstack", clause, std::clamp<int64_t>(extent, 1, 4));
  case 4:
    return writer.addOp("concat", {x, writer.getOperand(other), x}, clause);
  default:
    return writer.addOp("concat", {writer.getEarlierValue(), x}, clause);
  }
}

Result Recipes::indexing() {
  Extents part, offsets;
  for (int64_t extent : x.shape) {
    part.push_back(extent - random.between(0, extent / 2));
    offsets.push_back(random.between(0, extent - part.back()));
  }
  string axis = " axis " + to_string(random.between(-1, 2));
  switch (random.below(6)) {
  case 0:
    return writer.addOp("insert_slice", {writer.getOperand(part), x},
                        sizes("offsets", offsets));
  case 1:
    return writer.addOp(
        "gather", {x, writer.getOperand(draw(random.below(3), 0, 5), "i64")},
        axis);
  case 2:
    return writer.addOp("gather_elements", {x, writer.getOperand(part, "i64")},
                        axis);
  default:
    size_t count = std::min<size_t>(rank, random.between(1, 2));
    Extents starts, ends, steps;
    for (size_t index = 0; index < count; ++index) {
      steps.push_back(random.pick({1, 1, 2, 3, -1, -2}));
      starts.push_back(random.between(-4, 4));
      ends.push_back(random.pick<int64_t>(
          {random.between(-9, 12), steps.back() > 0 ? INT64_MAX : INT64_MIN}));
    }
    return add("slice", sizes("starts", starts) + sizes("ends", ends) +
                            sizes("steps", steps) +
                            maybe(integers("axes", drawAxes(count, rank))));
  }
}

Result Recipes::resizing() {
  size_t count = std::min<size_t>(rank, random.between(1, 2));
  string axes = maybe(integers("axes", drawAxes(count, rank)));
  switch (random.below(6)) {
  case 0:
    return add("pad",
               padding(rank, -1) + maybe(" mode " + word({"reflect", "edge"})));
  case 1:
    return add("tile", sizes("repeats", draw(rank, random.chance(80), 2)));
  case 2:
    return add("dilate", sizes("dilations", draw(rank, 1, 3)));
  case 3:
    return add("resize linear", sizes("sizes", draw(count, 1, 16)) + axes);
  default:
    return add("resize nearest",
               list("scales",
                    std::vector<string>(count, word({"2.0", "2.0", "0.5", "1.5",
                                                     "0.7", "0.25"}))) +
                   axes);
  }
}

Result Recipes::signature() {
  string where =
      maybe(" where \"" +
            word({"A mod 2 == 0", "B >= 3 and B <= 30", "A != B", "A * B <= 99",
                  "A == 4 or B mod 3 != 1", "not (A floordiv 2 > B)"}) +
            "\"");
  if (random.chance(40))
    return add("assume", " shape \"(..., A, B)\"" + where);
  return add("custom",
             " name \"c\" signature \"[K] (R..., A, B) -> (R..., " +
                 word({"B, A", "2 * A, B + K", "A * B", "A ceildiv K, B - 2",
                       "min(A, B), max(A - K, 1)", "select(A > B, A, K), B",
                       "A mod B, B floordiv K"}) +
                 ")\"" + where + sizes("sizes", draw(1, 1, 3)));
}

Result shapecalc::test::addRandomOp(ProgramWriter &writer, Random &random,
                                    const Tensor &input) {
  using R = Recipes;
  auto recipe =
      input.shape.size() > 2 && random.chance(50)
          ? random.pick({&R::convolution, &R::convolution, &R::pooling,
                         &R::pooling, &R::columns, &R::winograd, &R::blocks})
          : random.pick({&R::algebra, &R::algebra, &R::reshaping, &R::joining,
                         &R::joining, &R::indexing, &R::resizing,
                         &R::signature});
  return (Recipes(writer, random, input).*recipe)();
}
