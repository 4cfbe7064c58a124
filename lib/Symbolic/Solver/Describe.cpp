//===- Describe.cpp - A set of values as a person would write it ----------===//
//
// The case search may find the multiples of 4 from 8 on as three progressions:
// {8}, {12, 20, ..} and {16, 24, ..}. A person writes `H >= 8; H mod 4 == 0`.
//
// So the set is first regrouped into segments. A segment is a range of values
// with a pattern of residues, and is as long as it can be and has the shortest
// period that it can. The conditions are written from the segments.
//
//===----------------------------------------------------------------------===//

#include "ValueSet.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

/// The most values to enumerate while looking for the periods of one set.
static constexpr Wide maxListed = 1 << 14;
/// The most segments to write, and the most runs of residues in one segment.
static constexpr size_t maxAlternatives = 64;
/// The most excluded values to write as conditions such as `H != 5`.
static constexpr size_t maxHoles = 4;

namespace {
/// The integers whose residue modulo `period` is in the sorted `residues`.
struct Pattern {
  bool operator==(const Pattern &other) const {
    return period == other.period && residues == other.residues;
  }
  bool contains(Wide value) const {
    return llvm::binary_search(residues, modWide(value, period));
  }
  Wide next(Wide value) const {
    Wide residue = modWide(value, period);
    const int64_t *found = llvm::upper_bound(residues, residue);
    return value - residue +
           (found == residues.end() ? Wide(period) + residues.front() : *found);
  }
  Wide previous(Wide value) const {
    Wide residue = modWide(value, period);
    const int64_t *found = llvm::lower_bound(residues, residue);
    return value - residue +
           (found == residues.begin() ? Wide(residues.back()) - period
                                      : found[-1]);
  }

  int64_t period = 1;
  SmallVector<int64_t, 2> residues = {0};
};

/// The members of `pattern` from `first` to `last`, which are both members.
struct Segment {
  bool isSingle() const { return first == last; }

  int64_t first, last;
  Pattern pattern = {};
};
} // namespace

/// The pattern with the shortest period that generates `members`, which are the
/// values within one `period`.
static Pattern findPattern(SmallVector<int64_t> members, int64_t period) {
  for (int64_t &member : members)
    member = llvm::mod(member, period);
  llvm::sort(members);
  for (size_t count = 1;; ++count) {
    auto repeats = int64_t(members.size() / count);
    if (members.size() % count || period % repeats)
      continue;
    bool isPeriodic = true;
    for (size_t index = count; isPeriodic && index < members.size(); ++index)
      isPeriodic = members[index] - members[index - count] == period / repeats;
    if (isPeriodic)
      return {period / repeats, {members.begin(), members.begin() + count}};
  }
}

/// Appends a segment of greater values than the others, and merges into it as
/// many of their values as continue its pattern.
static void append(std::vector<Segment> &segments, Segment segment) {
  while (!segments.empty()) {
    Segment &below = segments.back();
    if ((segment.isSingle() || below.pattern == segment.pattern) &&
        below.pattern.next(below.last) == segment.first) {
      segment = {below.first, segment.last, below.pattern};
      segments.pop_back();
      continue;
    }
    if (segment.isSingle() ||
        segment.pattern.previous(segment.first) != below.last)
      break;
    segment.first = below.last;
    if (below.isSingle())
      segments.pop_back();
    else
      below.last = int64_t(below.pattern.previous(below.last));
  }
  segments.push_back(std::move(segment));
}

/// Makes one segment of three or more single values at equal distances.
static std::vector<Segment> joinSingles(ArrayRef<Segment> segments) {
  std::vector<Segment> joined;
  while (!segments.empty()) {
    auto getGap = [&](size_t index) {
      return Wide(segments[index].first) - segments[index - 1].first;
    };
    size_t count = 0;
    while (count < segments.size() && segments[count].isSingle() &&
           (count < 2 || getGap(count) == getGap(1)))
      ++count;
    Segment segment = segments.front();
    if (count >= 3) {
      segment.last = segments[count - 1].last;
      segment.pattern = findPattern({segment.first}, int64_t(getGap(1)));
    }
    append(joined, std::move(segment));
    segments = segments.drop_front(count >= 3 ? count : 1);
  }
  return joined;
}

static std::optional<std::vector<Segment>> findSegments(const ValueSet &set,
                                                        Interval declared) {
  // Cut the range wherever a progression starts or ends. Between two cuts the
  // same progressions are active, so the set is periodic there. A progression
  // that only stops at a bound of the symbol is taken to reach that bound.
  auto getStart = [&](const Progression &values) -> Wide {
    bool isCutOff = Wide(values.first) - values.step < declared.lower;
    return isCutOff ? declared.lower : values.first;
  };
  auto getEnd = [&](const Progression &values) {
    bool isCutOff = Wide(values.last) + values.step > declared.upper;
    return Wide(isCutOff ? declared.upper : values.last) + 1;
  };
  std::vector<Wide> cuts;
  for (const Progression &values : set)
    cuts.insert(cuts.end(), {getStart(values), getEnd(values)});
  llvm::sort(cuts);
  cuts.erase(llvm::unique(cuts), cuts.end());

  std::vector<Segment> segments;
  Wide listed = 0;
  ValueSet started;
  ArrayRef<Progression> waiting = set;
  for (auto [start, end] : llvm::zip(cuts, llvm::drop_begin(cuts))) {
    while (!waiting.empty() && waiting.front().first < end)
      started.push_back(waiting.consume_front());
    llvm::erase_if(started, [from = start](const Progression &values) {
      return values.last < from;
    });
    ValueSet active;
    Wide period = 1;
    for (const Progression &values : started) {
      if (!values.clip(start, end - 1))
        continue;
      active.push_back(values);
      if (period <= Interval::noUpper)
        period *= values.step / std::gcd(int64_t(period), values.step);
    }
    bool repeats = period <= Interval::noUpper && end - start >= 2 * period;
    SmallVector<int64_t> members;
    for (const Progression &values : active) {
      Progression part =
          *values.clip(start, (repeats ? start + period : end) - 1);
      if ((listed += part.size()) > maxListed)
        return std::nullopt;
      for (Wide value = part.first; value <= part.last; value += part.step)
        members.push_back(int64_t(value));
    }
    llvm::sort(members);
    if (repeats && !members.empty()) {
      Pattern pattern = findPattern(members, int64_t(period));
      append(segments, {members[0], int64_t(pattern.previous(end)), pattern});
      continue;
    }
    for (int64_t member : members)
      append(segments, {member, member});
  }
  return joinSingles(segments);
}

/// The condition that `symbol mod period` is from `first` to `last`, wrapping
/// around if `last < first`. Only every `stride`th residue can occur.
static Predicate describeRun(Dim symbol, int64_t period, int64_t stride,
                             int64_t first, int64_t last) {
  Dim residue = mod(symbol, period);
  int64_t length = llvm::mod(last - first, period);
  if (length == 0)
    return residue == first;
  if (period - length - stride == stride)
    return residue != llvm::mod(first - stride, period);
  if (first < stride)
    return residue <= last;
  if (last >= period - stride)
    return residue >= first;
  return mod(symbol + (period - first), period) <= length;
}

static Predicate describePattern(Dim symbol, const Pattern &pattern) {
  int64_t stride = pattern.period;
  for (int64_t residue : pattern.residues)
    stride = std::gcd(stride, residue - pattern.residues[0]);
  Predicate onStride = mod(symbol, stride) == pattern.residues[0] % stride;
  if (stride == pattern.period)
    return onStride;

  SmallVector<Predicate> runs;
  for (int64_t first : pattern.residues) {
    if (pattern.contains(Wide(first) - stride))
      continue;
    Wide last = first;
    while (pattern.contains(last + stride))
      last += stride;
    runs.push_back(describeRun(symbol, pattern.period, stride, first,
                               int64_t(last % pattern.period)));
  }
  return runs.size() > maxAlternatives ? Predicate::unknown()
                                       : onStride && Predicate::any(runs);
}

/// If the segments are one pattern with a few values missing, returns those.
static std::optional<SmallVector<int64_t>>
findHoles(ArrayRef<Segment> segments) {
  const Pattern &pattern = segments.back().pattern;
  SmallVector<int64_t> holes;
  for (auto [below, above] : llvm::zip(segments, segments.drop_front())) {
    if (below.isSingle() ? !pattern.contains(below.first)
                         : !(below.pattern == pattern))
      return std::nullopt;
    for (Wide hole = pattern.next(below.last); hole < above.first;
         hole = pattern.next(hole)) {
      if (holes.size() == maxHoles)
        return std::nullopt;
      holes.push_back(int64_t(hole));
    }
  }
  return holes;
}

/// Whether the last segment needs no lower bound, because continuing its
/// pattern downwards only reaches values of the other segments.
static bool continuesDown(ArrayRef<Segment> segments) {
  const Pattern &pattern = segments.back().pattern;
  Wide value = segments.back().first;
  for (size_t count = 0; count < maxAlternatives; ++count) {
    value = pattern.previous(value);
    if (value < segments.front().first)
      return true;
    if (llvm::none_of(segments, [&](const Segment &segment) {
          return segment.first <= value && value <= segment.last &&
                 segment.pattern.contains(value);
        }))
      break;
  }
  return false;
}

/// The condition that `symbol` is in one of the segments, given that it is
/// between the first value of the first and the last value of the last.
static Predicate describeUnion(Dim symbol, ArrayRef<Segment> segments) {
  SmallVector<Predicate> alternatives;
  for (const Segment &segment : segments) {
    bool isFirst = &segment == &segments.front();
    bool isLast = &segment == &segments.back();
    if (segment.isSingle() ||
        (!isFirst && !isLast &&
         segment.pattern.next(segment.first) == segment.last)) {
      alternatives.push_back(symbol == segment.first || symbol == segment.last);
      continue;
    }
    Predicate inside;
    if (!isFirst && !(isLast && continuesDown(segments)))
      inside = symbol >= segment.first;
    if (!isLast)
      inside = inside && symbol <= segment.last;
    alternatives.push_back(inside && describePattern(symbol, segment.pattern));
  }
  return Predicate::any(alternatives);
}

/// Writes a set of at most three values as `H == 1 or H == 4`, unless they form
/// a range.
static std::optional<Predicate> describeAsList(Dim symbol,
                                               const ValueSet &set) {
  SmallVector<int64_t> members;
  for (const Progression &values : set) {
    if (members.size() + values.size() > 3)
      return std::nullopt;
    for (Wide value = values.first; value <= values.last; value += values.step)
      members.push_back(int64_t(value));
  }
  llvm::sort(members);
  if (members.size() > 1 &&
      Wide(members.back()) - members.front() < Wide(members.size()))
    return std::nullopt;
  return Predicate::any(llvm::map_to_vector(
      members, [&](int64_t member) { return symbol == member; }));
}

static Predicate describeSegments(Dim symbol, const ValueSet &set) {
  Interval declared = getDeclaredBounds(symbol);
  std::optional<std::vector<Segment>> segments = findSegments(set, declared);
  if (!segments || segments->size() > maxAlternatives)
    return Predicate::unknown();
  const Segment &bottom = segments->front(), &top = segments->back();
  std::optional<SmallVector<int64_t>> holes = findHoles(*segments);

  // Omit a bound that only excludes values which the symbol can't have anyway.
  SmallVector<Predicate> conditions;
  if (holes ? top.pattern.previous(bottom.first) >= declared.lower
            : bottom.first > declared.lower)
    conditions.push_back(symbol >= bottom.first);
  if (top.pattern.next(top.last) <= declared.upper)
    conditions.push_back(symbol <= top.last);
  if (!holes)
    return Predicate::all(conditions) && describeUnion(symbol, *segments);
  conditions.push_back(describePattern(symbol, top.pattern));
  for (int64_t hole : *holes)
    conditions.push_back(symbol != hole);
  return Predicate::all(conditions);
}

std::optional<SmallVector<Predicate>>
shapecalc::detail::describe(Dim symbol, const ValueSet &set) {
  std::optional<Predicate> list = describeAsList(symbol, set);
  Predicate description = list ? *list : describeSegments(symbol, set);
  if (!description.isPrintable())
    return std::nullopt;
  return SmallVector<Predicate>(description.getConjuncts());
}

std::optional<std::vector<SizeRange>>
shapecalc::detail::getRanges(Dim symbol, const ValueSet &set) {
  Interval declared = getDeclaredBounds(symbol);
  std::optional<std::vector<Segment>> segments = findSegments(set, declared);
  if (!segments)
    return std::nullopt;
  std::vector<SizeRange> ranges;
  for (const auto &[first, last, pattern] : *segments) {
    bool isEndless = pattern.next(last) > Interval::noUpper;
    ranges.push_back({first, isEndless ? std::nullopt : std::optional(last),
                      pattern.period, pattern.residues});
  }
  return ranges;
}
