//===- NetworkTest.cpp - The sizes that whole networks accept -------------===//
//
// A network is a function of its input size. Given a symbol it collects the
// conditions for the solver, and given a number it says whether it runs.
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;

namespace {
/// Layers along one axis.
struct Layers {
  void require(Predicate condition) {
    DimContext::assume(conditions.emplace_back(condition));
  }
  Dim window(Dim size, Dim kernel, Dim stride = 1, Dim pad = 0) {
    require(size >= 1);
    require(size + 2 * pad >= kernel);
    return keep(floorDiv(size + 2 * pad - kernel, stride) + 1);
  }
  Dim transposed(Dim size, Dim kernel, Dim stride, Dim pad) {
    Dim output = (size - 1) * stride + kernel - 2 * pad;
    require(output >= 1);
    return keep(output);
  }
  Dim same(Dim lhs, Dim rhs) {
    require(lhs == rhs);
    return rhs.getTreeSize() < lhs.getTreeSize() ? rhs : lhs;
  }
  Dim broadcast(Dim lhs, Dim rhs) {
    require(lhs == rhs || lhs == 1 || rhs == 1);
    if (usesMax && (lhs >= 1 && rhs >= 1).isTrue())
      return keep(max(lhs, rhs));
    return keep(select(lhs == 1, rhs, lhs));
  }
  Dim slice(Dim size, Dim start, Dim end) {
    auto place = [&](Dim bound) {
      return min(max(select(bound < 0, bound + size, bound), 0), size);
    };
    return keep(max(place(end) - place(start), 0));
  }
  Dim cropTo(Dim size, Dim target) {
    Dim start = truncDiv(size - target, 2);
    return slice(size, start, start + target);
  }
  /// Pads as "same" does, with ops of its own.
  Dim padAndSlide(Dim size, Dim kernel, Dim stride) {
    Dim total = max((ceilDiv(size, stride) - 1) * stride + kernel - size, 0);
    return window(keep(size + total), kernel, stride);
  }
  Dim keep(Dim size) { return sizes.emplace_back(size); }

  /// Both ways to write a broadcast size must be solved.
  bool usesMax = false;
  std::vector<Predicate> conditions;
  std::vector<Dim> sizes;
};

using Network = function_ref<Dim(Layers &, Dim)>;
using Join = function_ref<Dim(Layers &, Dim skip, Dim deep)>;

Dim encodeAndDecode(Layers &layers, Dim size, int levels, Network down,
                    Join up) {
  if (levels == 0)
    return size;
  return up(layers, size,
            encodeAndDecode(layers, down(layers, size), levels - 1, down, up));
}

Dim pool(Layers &layers, Dim size) { return layers.window(size, 2, 2); }
Dim stride(Layers &layers, Dim size) { return layers.window(size, 3, 2, 1); }
Dim concatDoubled(Layers &layers, Dim skip, Dim deep) {
  return layers.same(skip, 2 * deep);
}
Dim addDoubled(Layers &layers, Dim skip, Dim deep) {
  return layers.broadcast(skip, 2 * deep);
}

Dim addTransposed(Layers &layers, Dim skip, Dim deep) {
  return layers.broadcast(skip, layers.transposed(deep, 3, 2, 1));
}

struct Answer {
  std::string conditions, output;
};

/// Solves a network, and compares all answers with runs up to `largest`.
Answer solve(Network network, int64_t largest = 300) {
  Symbols symbols;
  Layers layers;
  layers.keep(network(layers, symbols.h));
  symbols.context.forgetAssumptions();
  Solver solver(layers.conditions);
  for (Dim &size : layers.sizes)
    size = solver.simplify(size);
  Answer answer = {printConditions(solver), layers.sizes.back().str()};
  EXPECT_TRUE(solver.isExact());
  EXPECT_LE(answer.conditions.size(), 200U) << answer.conditions;

  for (int64_t input = 0; input <= largest && !testing::Test::HasFailure();
       ++input) {
    Layers run;
    run.keep(network(run, input));
    Substitution at(symbols.h, input);
    bool runs = Predicate::all(run.conditions).isTrue();
    EXPECT_EQ(meetsConditions(solver, at), runs)
        << input << ": " << answer.conditions;
    for (auto [size, value] : llvm::zip_equal(layers.sizes, run.sizes))
      EXPECT_TRUE(!runs || at(size).is(value)) << input << ": " << size.str();
  }
  return answer;
}

Answer solve(int levels, Network down, Join up, int64_t largest = 300) {
  return solve(
      [&](Layers &layers, Dim size) {
        return encodeAndDecode(layers, size, levels, down, up);
      },
      largest);
}

TEST(NetworkTest, UNet) {
  Answer answer = solve(4, pool, concatDoubled);
  EXPECT_EQ(answer.conditions, "H >= 16; H mod 16 == 0");
  EXPECT_EQ(answer.output, "H");
  EXPECT_EQ(solve(40, pool, concatDoubled).conditions,
            "H >= 1099511627776; H mod 1099511627776 == 0");
}

TEST(NetworkTest, HourglassBroadcastsByAccident) {
  Answer answer = solve(3, stride, addTransposed);
  EXPECT_EQ(answer.conditions, "H >= 1; H <= 3 or H == 5 or H mod 8 == 1");
  EXPECT_EQ(answer.output, "H");
}

TEST(NetworkTest, FeaturePyramid) {
  Answer answer = solve([](Layers &layers, Dim size) {
    size = stride(layers, stride(layers, size));
    return encodeAndDecode(layers, size, 3, stride, addDoubled);
  });
  EXPECT_EQ(answer.conditions, "H >= 1; H <= 4 or (H + 3) mod 32 <= 3");
}

TEST(NetworkTest, Pix2Pix) {
  Answer answer = solve([](Layers &layers, Dim size) {
    return 2 * encodeAndDecode(layers, layers.window(size, 4, 2, 1), 6, pool,
                               concatDoubled);
  });
  EXPECT_EQ(answer.conditions, "H >= 128; H mod 128 <= 1");
}

TEST(NetworkTest, RecogniserSqueezesItsHeight) {
  Answer answer = solve([](Layers &layers, Dim size) {
    for (int level = 0; level < 4; ++level)
      size = pool(layers, size);
    return layers.same(layers.window(size, 2), 1);
  });
  EXPECT_EQ(answer.conditions, "H >= 32; H <= 47");
}

TEST(NetworkTest, UNetThatCropsItsSkips) {
  Answer answer = solve([](Layers &layers, Dim size) {
    return encodeAndDecode(
        layers, layers.window(size, 5), 4,
        [](Layers &layers, Dim size) {
          return layers.window(pool(layers, size), 5);
        },
        [](Layers &layers, Dim skip, Dim deep) {
          return layers.window(
              layers.same(layers.cropTo(skip, 2 * deep), 2 * deep), 5);
        });
  });
  EXPECT_EQ(answer.conditions, "H >= 188");
  EXPECT_EQ(answer.output, "16 * ((H + 4) floordiv 16) - 188");
}

TEST(NetworkTest, WaveUNetDecimatesAndCrops) {
  Answer answer = solve(
      4,
      [](Layers &layers, Dim size) {
        return ceilDiv(layers.window(size, 15), 2);
      },
      [](Layers &layers, Dim skip, Dim deep) {
        Dim up = 2 * deep - 1;
        return layers.window(layers.same(layers.cropTo(skip - 14, up), up), 5);
      },
      400);
  EXPECT_EQ(answer.conditions, "H >= 275");
}

TEST(NetworkTest, SamePaddingSpelledOut) {
  Answer answer = solve([](Layers &layers, Dim size) {
    for (int kernel : {7, 3, 5, 1, 3})
      size = layers.padAndSlide(layers.padAndSlide(size, kernel, 2), 3, 1);
    return size;
  });
  EXPECT_EQ(answer.conditions, "H >= 1");
  EXPECT_EQ(answer.output, "(H + 31) floordiv 32");
}

TEST(NetworkTest, ThousandLayers) {
  Answer answer = solve(
      [](Layers &layers, Dim size) {
        for (int stack = 0; stack < 125; ++stack)
          size = layers.broadcast(
              size, encodeAndDecode(layers, size, 4, pool, addDoubled));
        return size;
      },
      70);
  EXPECT_EQ(answer.conditions, "H >= 16; H mod 16 == 0");
  EXPECT_EQ(answer.output, "H");
}

TEST(NetworkTest, StackedHourglasses) {
  auto solveStack = [](Join up) {
    return solve(
               [&](Layers &layers, Dim size) {
                 size = stride(layers, size);
                 for (int stack = 0; stack < 125; ++stack)
                   size = layers.broadcast(
                       size, encodeAndDecode(layers, size, 3, stride, up));
                 return size;
               },
               40)
        .conditions;
  };
  EXPECT_EQ(solveStack(addDoubled), "H >= 1; H <= 2 or (H + 1) mod 16 <= 1");
  EXPECT_EQ(solveStack(addTransposed),
            "H >= 1; H <= 6 or H == 9 or H == 10 or (H + 15) mod 16 <= 1");
}

TEST(NetworkTest, WindowsOfAPaddedImage) {
  Symbols symbols;
  Layers layers;
  Dim n = symbols.n, h = symbols.h, w = symbols.w;
  layers.require(n >= 1);
  for (int stage = 0; stage < 4; ++stage) {
    h = stage ? ceilDiv(h + mod(h, 2), 2) : layers.window(h, 4, 4);
    w = stage ? ceilDiv(w + mod(w, 2), 2) : layers.window(w, 4, 4);
    Dim rows = h + mod(7 - mod(h, 7), 7), columns = w + mod(7 - mod(w, 7), 7);
    Dim count = layers.same(n * rows * columns,
                            n * floorDiv(rows, 7) * floorDiv(columns, 7) * 49);
    Dim windows = floorDiv(count, 49),
        each = floorDiv(rows, 7) * floorDiv(columns, 7) * 49;
    layers.require(mod(count, 49) == 0);
    layers.require(each >= 1);
    layers.require(mod(windows * 49, each) == 0);
    layers.same(floorDiv(windows * 49, each), n);
    h = layers.slice(rows, 0, h);
    w = layers.slice(columns, 0, w);
  }
  symbols.context.forgetAssumptions();
  Solver solver(layers.conditions);
  EXPECT_EQ(printConditions(solver), "N >= 1; H >= 4; W >= 4");
  EXPECT_EQ(solver.simplify(h).str(), "(H + 28) floordiv 32");
}

TEST(NetworkTest, RandomEncoderDecoders) {
  for (unsigned seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    solve(
        [&](Layers &layers, Dim input) {
          Random random(seed);
          layers.usesMax = seed % 2;
          SmallVector<int64_t> strides;
          auto down = [&](Layers &layers, Dim size) {
            int64_t kernel = random.between(1, 4);
            strides.push_back(random.between(0, 5) ? 2 : 3);
            if (random.between(0, 5) == 0)
              return layers.padAndSlide(size, kernel, strides.back());
            return layers.window(size, kernel, strides.back(),
                                 random.between(0, kernel / 2));
          };
          auto up = [&](Layers &layers, Dim skip, Dim deep) {
            int64_t kernel = random.between(2, 4);
            deep = layers.transposed(deep, kernel, strides.pop_back_val(),
                                     random.between(0, 1));
            switch (random.between(0, 3)) {
            case 0:
              return layers.same(skip, deep);
            case 1:
              return layers.same(layers.cropTo(skip, deep), deep);
            case 2:
              return layers.same(skip, layers.slice(deep, 0, skip));
            default:
              return layers.broadcast(skip, deep);
            }
          };
          return encodeAndDecode(layers, input, int(random.between(1, 4)), down,
                                 up);
        },
        150);
  }
}
} // namespace
