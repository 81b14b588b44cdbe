#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/ops/values/round_levels.hpp"

#include <numeric>

// Overflow cuts a smooth image at one level: neighbours that were close now lie at opposite ends of the range. Levels
// are treated as a circle here, and a cut is a pair of neighbours that is close across the 255-to-0 boundary. Line art
// and text jump as far, but from pure black to pure white, with no gradient running through the jump.
namespace ti {
namespace {

constexpr int kLevels = 256;
/// Reading unsigned bytes as signed ones shifts the levels by this much.
constexpr double kSignedShift = 128;
/// Neighbours this close around the circle of levels count as a smooth step.
constexpr int kSmoothStep = 40;
/// The least share of pairs that must be cuts. A contour through a fortieth of the image gives about this share.
constexpr double kFewestCuts = 0.003;

int circular(int difference) {
    return (difference + kLevels + kLevels / 2) % kLevels - kLevels / 2;
}

struct ChannelJumps {
    std::array<Index, kLevels> histogram{};
    /// For each boundary below a level, the neighbours whose shorter way round the circle crosses it.
    std::array<Index, kLevels + 1> crossings{};
    std::array<bool, kLevels> atCut{};
    Index pairs = 0;
    Index smoothCuts = 0;
    Index shorterJumps = 0;
    std::vector<int> steps;
    /// On the low and the high side of the cuts: how often the next level moves away from the cut, and towards it.
    std::array<Index, 2> awayFromCut{};
    std::array<Index, 2> towardsCut{};

    /// Adds the pair `from` and `to`. `before` and `after` are the next pixels on either side, in the same line.
    void add(int before, int from, int to, int after) {
        const int step = circular(to - from);
        ++pairs;
        ++histogram[from];
        steps.push_back(step);
        // In a healthy image, however busy, jumps get rarer as they get longer. So somewhat shorter jumps than the cuts
        // are counted as a baseline.
        const int toFullRange = kLevels - std::abs(to - from);
        shorterJumps += toFullRange > 3 * kSmoothStep / 2 && toFullRange <= 5 * kSmoothStep / 2 ? 1 : 0;
        const int low = step > 0 ? from : to;
        const int high = step > 0 ? to : from;
        ++crossings[low + 1];
        --crossings[high + 1];
        if (high >= low)
            return;
        ++crossings[0];
        if (std::abs(step) <= kSmoothStep) {
            ++smoothCuts;
            atCut[from] = atCut[to] = true;
            addSlope(from, before);
            addSlope(to, after);
        }
    }

    /// Counts which way the levels run from a pixel at a cut to its `next` neighbour on the same side.
    void addSlope(int level, int next) {
        const bool high = level >= kLevels / 2;
        const bool sameSide = (next >= kLevels / 2) == high;
        if (next == level || !sameSide)
            return;
        const bool movesAway = high ? next < level : next > level;
        std::array<Index, 2>& counts = movesAway ? awayFromCut : towardsCut;
        ++counts[high ? 1 : 0];
    }

    /// An overflow goes on in the same direction past the cut, whereas solarizing folds the levels back.
    [[nodiscard]] bool flowsThroughCut() const {
        // On the worse side, overflows gave 0.66 and more in 99 of 100 photos, and solarizing at most 0.65.
        constexpr double kFlowing = 0.66;
        const auto shareAway = [&](std::size_t side) {
            return static_cast<double>(awayFromCut[side] + 1) /
                   static_cast<double>(awayFromCut[side] + towardsCut[side] + 2);
        };
        return std::min(shareAway(0), shareAway(1)) > kFlowing;
    }

    [[nodiscard]] double density(int first, int count) const {
        Index sum = 0;
        for (int level = first; level < first + count; ++level)
            sum += histogram[(level + kLevels) % kLevels];
        return static_cast<double>(sum) / count;
    }

    [[nodiscard]] bool isWrapped() const {
        // Clipping piles values up at the ends; overflow does not.
        constexpr double kPile = 5;
        // Noisy ink on noisy paper thins out towards both ends; overflow flows across them.
        constexpr double kThinnest = 0.25;
        // Line art jumps between a few levels only.
        constexpr Index kFewestLevels = 12;
        // An overflow gives at least this many cuts for each shorter jump.
        constexpr double kCutsPerShorterJump = 0.35;
        // The levels on either side of the cut over which each density is taken.
        constexpr int kFlank = 12;
        constexpr int kNear = 4;
        constexpr int kFar = 24;
        const double flanks = (density(1, kFlank) + density(-1 - kFlank, kFlank)) / 2;
        const auto cuts = static_cast<double>(smoothCuts);
        const bool enoughCuts = cuts > kFewestCuts * static_cast<double>(pairs) &&
                                cuts > kCutsPerShorterJump * static_cast<double>(shorterJumps);
        const bool manyLevels = std::ranges::count(atCut, true) >= kFewestLevels;
        const bool piledUp = density(-1, 2) >= kPile * flanks + 1;
        const double furtherOut = std::min(density(kNear, kFar), density(-kNear - kFar, kFar));
        const bool thinsOut = density(-kNear, 2 * kNear) <= kThinnest * furtherOut;
        return flowsThroughCut() && enoughCuts && manyLevels && !piledUp && !thinsOut;
    }

    [[nodiscard]] std::array<Index, kLevels + 1> jumpsByCut() const {
        auto jumps = crossings;
        std::partial_sum(jumps.begin(), jumps.end(), jumps.begin());
        return jumps;
    }
};

std::vector<ChannelJumps> measure(const ImageView& item, const Scaling& scaling, Index runs, Index runLength) {
    const Index length = std::min(runLength, item.width());
    std::vector<ChannelJumps> channels(recipeChannels(item));
    std::array<std::vector<float>, 4> rows;
    rows.fill(std::vector<float>(length));
    const auto& [above, upper, lower, below] = rows;
    for (Index c = 0; c < std::ssize(channels); ++c) {
        channels[c].steps.reserve(2 * runs * length);
        const auto level = [&](float value) {
            const double exact = scaling.level(c, value);
            return exact > 0 ? static_cast<int>(std::min(exact, kWhite) + 0.5) : 0; // NOLINT(*-incorrect-roundings)
        };
        for (Index run = 0; run < runs; ++run) {
            const Index y = spread(run, runs, item.height() - 3);
            const Index x = scatter(run, item.width() - length + 1);
            for (Index row = 0; row < std::ssize(rows); ++row)
                item.readRow(c, y + row, x, rows[row]);
            for (Index at = 1; at + 2 < length; ++at) {
                const int here = level(upper[at]);
                channels[c].add(level(upper[at - 1]), here, level(upper[at + 1]), level(upper[at + 2]));
                channels[c].add(level(above[at]), here, level(lower[at]), level(below[at]));
            }
        }
    }
    return channels;
}

/// Whether `measure` may find enough cuts in the same runs. It does far less work, and clears most photos.
bool mayHaveCuts(const ImageView& item, const Scaling& scaling, Index runs, Index runLength) {
    const Index length = std::min(runLength, item.width());
    std::vector<float> upper(length);
    std::vector<float> lower(length);
    for (Index c = 0; c < recipeChannels(item); ++c) {
        // Two levels are taken off, to allow for the rounding of both pixels.
        const auto shortestCut = static_cast<float>((kLevels - kSmoothStep - 2) / std::abs(scaling.deviationOf(c)));
        int cuts = 0;
        for (Index run = 0; run < runs; ++run) {
            const Index y = spread(run, runs, item.height() - 3);
            const Index x = scatter(run, item.width() - length + 1);
            item.readRow(c, y + 1, x, upper);
            item.readRow(c, y + 2, x, lower);
            for (Index at = 1; at + 2 < length; ++at)
                cuts += (std::abs(upper[at + 1] - upper[at]) < shortestCut ? 0 : 1) +
                        (std::abs(lower[at] - upper[at]) < shortestCut ? 0 : 1);
        }
        if (cuts > kFewestCuts * static_cast<double>(2 * runs * (length - 3)))
            return true;
    }
    return false;
}

/// Hue and signed chroma wrap by design, but their edges are not those of the other channels.
bool channelsShareEdges(const std::vector<ChannelJumps>& channels) {
    // The steps of colour channels correlate by 0.8 and more, and hue with the others by about 0.
    constexpr double kSharedEdges = 0.5;
    for (std::size_t c = 1; c < channels.size(); ++c) {
        double product = 0;
        double first = 0;
        double second = 0;
        for (std::size_t at = 0; at < channels[c].steps.size(); ++at) {
            const int one = channels[c - 1].steps[at];
            const int other = channels[c].steps[at];
            // A longer step may have gone the other way round the circle.
            if (std::max(std::abs(one), std::abs(other)) > kLevels / 4)
                continue;
            product += one * other;
            first += one * one;
            second += other * other;
        }
        if (product < kSharedEdges * std::sqrt(first * second))
            return false;
    }
    return true;
}

/// The shift to add, modulo 256, that makes the jumps vanish. There is none if the image spans more than 256 levels.
std::optional<Triple> findShift(const std::vector<ChannelJumps>& channels) {
    // A shift undoes the fault if it leaves one jump in this many.
    constexpr Index kJumpsRemoved = 12;
    // A listed mean may leave twice the jumps of the best cut, and this many more by chance.
    constexpr Index kStrayJumps = 3;
    // The means that people subtract lie between these levels.
    constexpr double kLowestMean = 64;
    constexpr double kHighestMean = 160;
    std::vector<Triple> likely{{kSignedShift, kSignedShift, kSignedShift},
                               {kSignedShift - 1, kSignedShift - 1, kSignedShift - 1}};
    for (const Recipe& recipe : allRecipes()) {
        const Triple& mean = recipe.scaling.mean;
        likely.push_back({std::floor(mean[0]), std::floor(mean[1]), std::floor(mean[2])});
        likely.push_back({std::round(mean[0]), std::round(mean[1]), std::round(mean[2])});
    }
    std::vector<std::array<Index, kLevels + 1>> jumps;
    Triple measured{};
    for (std::size_t c = 0; c < 3; ++c) {
        jumps.push_back(channels[c % channels.size()].jumpsByCut());
        measured[c] = static_cast<double>(
            (kLevels - (std::min_element(jumps[c].begin(), jumps[c].end() - 1) - jumps[c].begin())) % kLevels);
    }
    const auto jumpsLeft = [&](const Triple& shift) {
        Index left = 0;
        for (std::size_t c = 0; c < 3; ++c)
            left += jumps[c][(kLevels - static_cast<int>(shift[c])) % kLevels];
        return left;
    };
    if (jumpsLeft(measured) * kJumpsRemoved > jumpsLeft({}))
        return std::nullopt;
    // Any shift that puts the cut among unused levels fits equally well, so a commonly subtracted mean is preferred.
    const Triple best = std::ranges::min(likely, {}, jumpsLeft);
    if (jumpsLeft(best) <= 2 * jumpsLeft(measured) + kStrayJumps && (channels.size() == 3 || best[0] == best[2]))
        return best;
    // A slight overflow of the highlights also leaves a gap, but no mean is that far from the middle.
    const bool central =
        std::ranges::all_of(measured, [](double shift) { return shift > kLowestMean && shift < kHighestMean; });
    return central ? std::optional(measured) : std::nullopt;
}

/// Makes the finding's fix, and the item's preview, add `shift` to the levels.
void unwrap(const Triple& shift, ItemCase& item, Finding& finding) {
    // A mean this close to 128 counts as 128.
    constexpr double kSameMean = 0.01;
    Hypothesis& values = item.fit->hypothesis;
    const bool signedBytes = std::abs(values.stored.mean[0] - kSignedShift) < kSameMean && values.stored.isUniform() &&
                             shift[0] == kSignedShift && !values.recipe.isCentered128();
    if (signedBytes)
        values.recipe = recipeWith(Scaling::uniform(0, std::round(values.stored.deviation[0])));
    const int axis = item.form->axes.channelFromEnd();
    const op::AddWrapping unwrapping{shift, axis};
    item.restoration.values = values;
    item.restoration.unwrapping = unwrapping;

    Pipeline pipeline{op::Denormalize{values.stored, axis}, op::RoundLevels{}, unwrapping};
    if (isFloat(item.form->dtype))
        pipeline.add(op::Normalize{values.recipe.scaling, axis});
    else
        pipeline.add(op::Cast{DType::UInt8});
    finding.fix = {signedBytes ? "Read the pixels as unsigned bytes (in Java, byte & 0xFF)."
                               : "Convert to float before subtracting the mean.",
                   pipeline};
    // Each shift has its own fix, and so needs its own form. Form 0 is for a cast that no shift undoes.
    const auto shiftCode = static_cast<Index>((shift[0] * kLevels + shift[1]) * kLevels + shift[2]);
    const Index fixVariant = signedBytes ? 1 : 2;
    finding.form = 2 * shiftCode + fixVariant;
    finding.undone = true;
}

/// Wrapping puts values next to both ends of the range.
bool reachesBothEnds(const ItemCase& item, const Scaling& scaling) {
    constexpr double kNearlyWholeRange = kWhite - 12;
    for (Index c = 0; c < recipeChannels(item.view); ++c)
        if ((item.moments[c].max - item.moments[c].min) * scaling.deviationOf(c) > kNearlyWholeRange)
            return true;
    return false;
}

void doubtOverflow(Finding& finding) {
    finding.basis = FindingBasis::Inferred;
    finding.title = "the values may have overflowed 8 bits";
}

void detectWrappedValues(ItemCase& item) {
    // Runs of neighbouring pixels: a few to see whether there is any cut, and enough to see a short contour.
    constexpr Index kQuickRuns = 8;
    constexpr Index kQuickRunLength = 24;
    constexpr Index kRuns = 64;
    constexpr Index kRunLength = 160;
    if (!item.fit || !item.fit->exact)
        return;
    // Without the padding, since a black fill beside a bright image jumps as far as an overflow does.
    const ImageView image = item.border ? cropped(item.view, item.border->content) : item.view;
    const Scaling scaling = item.fit->stored();
    if (!isImageSized(image) || !reachesBothEnds(item, scaling))
        return;
    const auto hasCuts = [](const ChannelJumps& jumps) { return jumps.smoothCuts > 1; };
    if (!item.thorough && std::ranges::none_of(measure(image, scaling, kQuickRuns, kQuickRunLength), hasCuts))
        return;
    const Index runs = std::min(image.height() - 3, kRuns);
    if (!mayHaveCuts(image, scaling, runs, kRunLength))
        return;
    const std::vector<ChannelJumps> channels = measure(image, scaling, runs, kRunLength);
    if (std::ranges::none_of(channels, &ChannelJumps::isWrapped) || !channelsShareEdges(channels))
        return;

    const ChannelJumps& worst = *std::ranges::max_element(channels, {}, &ChannelJumps::smoothCuts);
    const double jumping = static_cast<double>(worst.smoothCuts) / static_cast<double>(worst.pairs);
    Finding finding{.id = FindingId::WrappedValues,
                    .basis = FindingBasis::Verified,
                    .title = "the values overflowed 8 bits",
                    .evidence = {"{jumping} of neighbouring pixels jump from one end of the range to the other, in "
                                 "places that are otherwise smooth.",
                                 {Fact::share("jumping", jumping)}},
                    .fix = Action::advice("Clip to 0..255 before casting to uint8.",
                                          "Upstream: x = x.round().clip(0, 255).astype(np.uint8)")};
    const std::optional<Triple> shift = findShift(channels);
    if (shift)
        unwrap(*shift, item, finding);
    // Hue and phase wrap by design, and a single channel has no others whose edges could rule that out.
    const bool isHalfRange = shift && (shift->front() == kSignedShift || shift->front() == kSignedShift - 1);
    if (channels.size() == 1 && !isHalfRange)
        doubtOverflow(finding);
    item.report(std::move(finding));
}

/// Lowers an overflow to a risk if few items of the batch have it. RandAugment's SolarizeAdd followed by Equalize gives
/// the same jumps in about one image in a thousand, whereas a cast without clipping hits every bright item.
void doubtIsolatedOverflows(TensorCase& whole) {
    constexpr Index kItemsPerIsolatedOverflow = 8;
    for (Finding& finding : whole.batch.findings) {
        if (finding.id != FindingId::WrappedValues || finding.undone ||
            kItemsPerIsolatedOverflow * std::ssize(finding.items) > whole.inspection.view.items())
            continue;
        doubtOverflow(finding);
        finding.evidence.add(" Solarizing can do this to a few items too.");
    }
}

} // namespace

const Detectors detectors::kWrappedValues{
    .item = ItemDetector{ItemScope::Image, kPhotographs, detectWrappedValues},
    .tensor = TensorDetector{TensorScope::Values, kPhotographs, doubtIsolatedOverflows}};

} // namespace ti
