//===- PeakTracker.cpp - The greatest value of a running sum --------------===//
//
// Peak memory is the maximum over all ops of the live bytes, which for a large
// model is a formula with thousands of candidates. But the candidates are
// linear in a few atoms, such as `N * S` and `N * S * S`, and most can never be
// the greatest.
//
// Comparing coefficients drops nearly all. The simplex method drops those that
// are below a convex combination of others, as when each layer of a decoder
// replaces a past cache with a present one.
//
//===----------------------------------------------------------------------===//

#include "PeakTracker.h"
#include "mlir/Analysis/Presburger/Simplex.h"
#include "shapecalc/Symbolic/Substitution.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// More peaks than this would make a formula that is too long to print.
static constexpr size_t maxPeaks = 256;
/// The most entries of `outdone`, with all of which each op is compared.
static constexpr size_t maxOutdone = 1024;
/// The most atoms that are alive at once, and the most of one candidate that
/// are matched with other atoms. Each op takes time in these.
static constexpr size_t maxLiveAtoms = 1024, maxDeficits = 16;
/// Past these numbers of atoms, pruning costs more than it is worth.
static constexpr size_t maxSimplexAtoms = 128, maxRelatedAtoms = 48;

Dim shapecalc::getGreatest(ArrayRef<Dim> values) {
  if (values.size() == 1)
    return values.front();
  // A balanced tree, because an expression's depth is limited.
  size_t half = values.size() / 2;
  Dim first = getGreatest(values.take_front(half));
  return max(first, getGreatest(values.drop_front(half)));
}

static ArrayRef<Dim> getFactors(const Dim &atom) {
  return atom.getKind() == DimKind::Product ? atom.getOperands() : atom;
}

/// Multiplies out factors such as `P + S`, so that `N * (P + S)` is seen to be
/// more than `N * P`.
static Dim multiplyOutAtom(Dim atom, bool splitsDifferences) {
  constexpr size_t maxTerms = 16;
  auto isPlain = [](Dim::Term term) {
    return term.coefficient > 0 && term.atom.getKind() == DimKind::Symbol;
  };
  SmallVector<Dim> terms = {1};
  for (Dim factor : getFactors(atom)) {
    SmallVector<Dim> parts;
    if ((splitsDifferences || factor.getOffset() >= 0) &&
        llvm::all_of(factor.getTerms(), isPlain)) {
      for (Dim::Term term : factor.getTerms())
        parts.push_back(term.atom * term.coefficient);
      if (factor.getOffset() != 0)
        parts.push_back(factor.getOffset());
    } else {
      parts = {factor};
    }
    if (terms.size() * parts.size() > maxTerms)
      return atom;
    for (Dim term : std::exchange(terms, {}))
      for (Dim part : parts)
        terms.push_back(term * part);
  }
  return llvm::sum_of(terms, Dim());
}

Dim shapecalc::multiplyOut(Dim formula, bool splitsDifferences) {
  if (!formula.isSymbolic())
    return formula;
  Dim sum = formula.getOffset();
  for (Dim::Term term : formula.getTerms())
    sum += multiplyOutAtom(term.atom, splitsDifferences) * term.coefficient;
  return sum.isSymbolic() ? sum : formula;
}

using Entry = std::pair<size_t, Dim>;

template <typename Row> static auto findEntry(Row &row, size_t position) {
  return llvm::partition_point(
      row, [&](const Entry &entry) { return entry.first < position; });
}

static Dim getCoefficient(ArrayRef<Entry> row, size_t position) {
  const Entry *entry = findEntry(row, position);
  return entry != row.end() && entry->first == position ? entry->second : Dim();
}

static void addEntry(SmallVectorImpl<Entry> &row, size_t position,
                     Dim coefficient) {
  Entry *entry = findEntry(row, position);
  if (entry == row.end() || entry->first != position)
    entry = row.insert(entry, {position, 0});
  entry->second += coefficient;
  if (entry->second.is(0))
    row.erase(entry);
}

static unsigned hashWithoutOffsets(Dim atom) {
  unsigned hash = 0;
  for (Dim factor : getFactors(atom))
    hash = hash * 37 +
           DenseMapInfo<Dim>::getHashValue(factor - factor.getOffset());
  return hash;
}

PeakTracker::PeakTracker(ShapeAnalysis &analysis)
    : analysis(analysis), atoms(1, Dim(1)), isNeverNegative(1, true),
      families(1) {}

const PeakTracker::Row &PeakTracker::getRow(Dim bytes) {
  auto [entry, isNew] = rows.try_emplace(bytes);
  Row &row = entry->second;
  if (!isNew)
    return row;
  Dim sum = multiplyOut(bytes, /*splitsDifferences=*/false);
  SmallVector<Dim::Term, 4> terms = sum.getTerms();
  addEntry(row, 0, sum.getOffset());
  for (auto [coefficient, atom] : terms) {
    auto [position, isNewAtom] = atomPositions.try_emplace(atom, atoms.size());
    if (isNewAtom) {
      atoms.push_back(atom);
      isNeverNegative.push_back(atom.getBounds().lower >= 0);
      families.push_back(hashWithoutOffsets(atom));
    }
    if (terms.size() == 1 && coefficient > 0 && sum.getOffset() <= 0)
      isNeverNegative[position->second] = true;
    addEntry(row, position->second, coefficient);
  }
  return row;
}

void PeakTracker::add(Dim bytes, int64_t sign) {
  if (isLost)
    return;
  if (!bytes.isSymbolic())
    return addEntry(current, 0, bytes * sign);
  for (auto [position, coefficient] : getRow(bytes))
    addEntry(current, position, coefficient * sign);
  isLost = current.size() > maxLiveAtoms;
}

void PeakTracker::allocate(Dim bytes) {
  add(bytes, 1);
  hasGrown = true;
}

void PeakTracker::release(Dim bytes) {
  if (std::exchange(hasGrown, false) && !isLost)
    recordPeak();
  add(bytes, -1);
}

/// Compares atoms such as `N * (L - 1)` and `N * (L - 3)`, of which a network
/// without padding has a new one at every layer.
bool PeakTracker::hasNoLessInEachFactor(size_t greater, size_t lesser) {
  if (families[greater] != families[lesser] || greater == 0 || lesser == 0 ||
      !llvm::equal(
          getFactors(atoms[greater]), getFactors(atoms[lesser]),
          [](Dim more, Dim less) {
            return more.getOffset() >= less.getOffset() &&
                   (more - more.getOffset()).is(less - less.getOffset());
          }))
    return false;
  hasNoNegativeFactor.resize(atoms.size());
  std::optional<bool> &isProved = hasNoNegativeFactor[lesser];
  if (!isProved)
    isProved = llvm::all_of(getFactors(atoms[lesser]), [&](Dim factor) {
      return analysis.proves(factor >= 0);
    });
  return *isProved;
}

/// A quick, incomplete test of `greater >= lesser`.
bool PeakTracker::covers(const Row &greater, const Row &lesser) {
  SmallVector<Entry, 8> surpluses, deficits;
  ArrayRef<Entry> more = greater, less = lesser;
  while (!more.empty() || !less.empty()) {
    size_t at = std::min(more.empty() ? SIZE_MAX : more.front().first,
                         less.empty() ? SIZE_MAX : less.front().first);
    auto take = [&](ArrayRef<Entry> &row) {
      return !row.empty() && row.front().first == at
                 ? row.consume_front().second
                 : Dim();
    };
    Dim own = take(more), other = take(less);
    if (own.is(other))
      continue;
    bool isSurplus = (own >= other).isTrue();
    // Nothing makes up for a lower constant.
    if (!isNeverNegative[at] || (!isSurplus && at == 0))
      return false;
    auto isRelative = [&](const Entry &entry) {
      return entry.first != at && families[entry.first] == families[at];
    };
    if (isSurplus)
      surpluses.emplace_back(at, own - other);
    else if (llvm::any_of(greater, isRelative))
      deficits.emplace_back(at, other - own);
    else
      return false;
    if (deficits.size() > maxDeficits)
      return false;
  }
  for (auto [at, missing] : deficits) {
    for (auto &[other, spare] : surpluses) {
      if (missing.is(0) || !missing.isConstant() || !spare.isConstant() ||
          !hasNoLessInEachFactor(other, at))
        continue;
      Dim moved = min(missing, spare);
      missing -= moved;
      spare -= moved;
    }
    if (!missing.is(0))
      return false;
  }
  return true;
}

void PeakTracker::recordPeak() {
  auto coversCurrent = [&](const Row &row) { return covers(row, current); };
  if (llvm::any_of(peaks, coversCurrent) ||
      llvm::any_of(outdone, coversCurrent))
    return;
  llvm::erase_if(peaks, [&](const Row &row) { return covers(current, row); });
  peaks.push_back(current);
  if (peaks.size() < nextPruning)
    return;
  dropRedundantPeaks(/*relatesAtoms=*/true);
  nextPruning = 2 * peaks.size() + 16;
  isLost = peaks.size() > maxPeaks;
}

/// An integer `k` for which `greater >= k * lesser` is proved or, without
/// `isAtLeast`, `greater <= k * lesser`. The sizes at two resolutions of a
/// network usually have such a ratio.
std::optional<int64_t> PeakTracker::findRatio(Dim greater, Dim lesser,
                                              bool isAtLeast) {
  if (greater.is(lesser))
    return 1;
  std::optional<Dim> symbol = greater.getSoleSymbol();
  if (!symbol || !lesser.getSoleSymbol().value_or(Dim()).is(*symbol))
    return std::nullopt;
  Substitution atLargeSize(*symbol, 720720 << 8);
  Dim divisor = atLargeSize(lesser);
  std::optional<int64_t> ratio =
      floorDiv(atLargeSize(greater) + floorDiv(divisor, 2), divisor)
          .asConstant();
  if (!ratio || *ratio < 1)
    return std::nullopt;
  auto proves = [&](Predicate claim) {
    auto [entry, isNew] = proofs.try_emplace(claim);
    if (isNew)
      entry->second = analysis.proves(claim);
    return entry->second;
  };
  if (!proves(lesser >= 0 && greater >= 0))
    return std::nullopt;
  if (proves(isAtLeast ? greater >= lesser * *ratio
                       : greater <= lesser * *ratio))
    return ratio;
  if (isAtLeast && proves(greater >= lesser))
    return 1;
  return std::nullopt;
}

/// Inequalities `row >= 0` between atoms, found by comparing their factors.
std::vector<PeakTracker::Row> PeakTracker::relateAtoms(ArrayRef<size_t> used) {
  auto compare = [&](Dim greater, Dim lesser, bool isAtLeast) {
    SmallVector<Dim> unmatched(getFactors(greater));
    Dim total = 1;
    for (Dim factor : getFactors(lesser)) {
      std::optional<int64_t> ratio;
      auto *match = llvm::find_if(unmatched, [&](Dim other) {
        return ratio = findRatio(other, factor, isAtLeast);
      });
      if (!ratio)
        return Dim::unknown();
      unmatched.erase(match);
      total *= *ratio;
    }
    return unmatched.empty() ? total : Dim::unknown();
  };
  std::vector<Row> facts;
  for (size_t greater : used.drop_front())
    for (size_t lesser : used.drop_front())
      for (bool isAtLeast : {true, false}) {
        if (greater == lesser || !isNeverNegative[lesser] ||
            !isNeverNegative[greater] ||
            getFactors(atoms[greater]).size() !=
                getFactors(atoms[lesser]).size())
          continue;
        Dim ratio = compare(atoms[greater], atoms[lesser], isAtLeast);
        if (!ratio.isConstant())
          continue;
        Row &fact = facts.emplace_back();
        addEntry(fact, greater, isAtLeast ? 1 : -1);
        addEntry(fact, lesser, isAtLeast ? -ratio : ratio);
      }
  return facts;
}

void PeakTracker::dropRedundantPeaks(bool relatesAtoms) {
  // Ignore an atom whose coefficient is the same in all peaks.
  SmallVector<size_t> used = {0};
  for (const Row &row : peaks) {
    for (auto [at, coefficient] :
         llvm::concat<const Entry>(row, peaks.front())) {
      if (!coefficient.isConstant())
        return;
      if (!getCoefficient(row, at).is(getCoefficient(peaks.front(), at)))
        used.push_back(at);
    }
  }
  llvm::sort(used);
  used.erase(llvm::unique(used), used.end());
  if (peaks.size() < 2 || used.size() > maxSimplexAtoms)
    return;

  // The variables are the atoms other than 1, and then the peak.
  presburger::Simplex simplex(used.size());
  auto addConstraint = [&](const Row &row, int64_t sign, int64_t ofPeak) {
    auto get = [&](size_t at) {
      return llvm::DynamicAPInt(getCoefficient(row, at).getConstant()) * sign;
    };
    auto constraint = llvm::map_to_vector(llvm::drop_begin(used), get);
    constraint.append({llvm::DynamicAPInt(ofPeak), get(0)});
    simplex.addInequality(constraint);
  };
  for (size_t at : llvm::drop_begin(used))
    if (isNeverNegative[at])
      addConstraint({{at, 1}}, 1, 0);
  if (relatesAtoms && used.size() <= maxRelatedAtoms)
    for (const Row &fact : relateAtoms(used))
      addConstraint(fact, 1, 0);
  unsigned firstPeak = simplex.getNumConstraints();
  for (const Row &row : peaks)
    addConstraint(row, -1, 1);
  simplex.detectRedundant(firstPeak);

  unsigned constraint = firstPeak;
  for (Row &row : std::exchange(peaks, {})) {
    if (!simplex.isMarkedRedundant(constraint++)) {
      peaks.push_back(std::move(row));
      continue;
    }
    llvm::erase_if(outdone, [&](const Row &old) { return covers(row, old); });
    if (outdone.size() < maxOutdone)
      outdone.push_back(std::move(row));
  }
}

SmallVector<Dim> PeakTracker::takePeaks() {
  if (!isLost) {
    recordPeak();
    dropRedundantPeaks(/*relatesAtoms=*/false);
    dropRedundantPeaks(/*relatesAtoms=*/true);
  }
  if (isLost)
    return {Dim::unknown()};
  return llvm::map_to_vector(peaks, [&](const Row &row) {
    Dim sum;
    for (auto [at, coefficient] : row)
      sum += atoms[at] * coefficient;
    return sum;
  });
}
