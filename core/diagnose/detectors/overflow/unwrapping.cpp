#include "core/diagnose/detectors/overflow/unwrapping.hpp"

#include "core/ops/values/cast.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/ops/values/round_levels.hpp"

namespace ti {
namespace {

/// Reading unsigned bytes as signed ones shifts the levels by this much.
constexpr double kSignedShift = 128;

std::vector<Triple> listUsualShifts() {
    std::vector<Triple> shifts{{kSignedShift, kSignedShift, kSignedShift},
                               {kSignedShift - 1, kSignedShift - 1, kSignedShift - 1}};
    for (const Recipe& recipe : allRecipes()) {
        const Triple& mean = recipe.scaling.mean;
        if (recipe.scaling.isUniform())
            continue;
        shifts.push_back({std::floor(mean[0]), std::floor(mean[1]), std::floor(mean[2])});
        shifts.push_back({std::round(mean[0]), std::round(mean[1]), std::round(mean[2])});
    }
    return shifts;
}

const std::vector<Triple>& usualShifts() {
    static const std::vector<Triple> shifts = listUsualShifts();
    return shifts;
}

} // namespace

std::optional<Shift> findShift(const std::vector<LevelJumps>& channels) {
    // A shift undoes the fault if it leaves one jump in this many.
    constexpr Index kJumpsRemoved = 12;
    // A listed mean may leave twice the jumps of the best cut, and this many more by chance.
    constexpr Index kStrayJumps = 3;
    // The means that people subtract lie between these levels.
    constexpr double kLowestMean = 64;
    constexpr double kHighestMean = 160;
    std::vector<std::array<Index, kLevels + 1>> jumps;
    Triple measured{};
    for (std::size_t c = 0; c < 3; ++c) {
        jumps.push_back(channels[c % channels.size()].jumpsByBoundary());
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
    const auto fits = [&](const Triple& shift) { return jumpsLeft(shift) <= 2 * jumpsLeft(measured) + kStrayJumps; };
    std::vector<Triple> uniformShifts;
    for (int level = 0; level < kLevels; ++level)
        uniformShifts.push_back(Scaling::uniform(level, 1).mean);
    const Triple uniform = std::ranges::min(uniformShifts, {}, jumpsLeft);
    // A commonly subtracted mean is preferred, and then one shift for all channels, which adds no colour cast.
    if (const Triple usual = std::ranges::min(usualShifts(), {}, jumpsLeft);
        fits(usual) && (channels.size() == 3 || usual[0] == usual[2])) {
        const auto isRival = [&](const Triple& other) {
            return other != usual && jumpsLeft(other) <= jumpsLeft(usual);
        };
        return Shift{usual,
                     std::ranges::none_of(usualShifts(), isRival) && std::ranges::none_of(uniformShifts, isRival)};
    }
    const Triple best = fits(uniform) ? uniform : measured;
    // A slight overflow of the highlights also leaves a gap, but no mean is that far from the middle.
    const bool central =
        std::ranges::all_of(best, [](double shift) { return shift > kLowestMean && shift < kHighestMean; });
    return central ? std::optional(Shift{best}) : std::nullopt;
}

bool isHalfRange(const Triple& shift) {
    return shift[0] == kSignedShift || shift[0] == kSignedShift - 1;
}

void unwrap(const Shift& found, ItemCase& item, Finding& finding) {
    const Triple& shift = found.levels;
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
                               : "Convert to float before subtracting a mean or adding an offset.",
                   pipeline};
    if (!signedBytes && !found.isOnlyFit)
        finding.fix = finding.fix.approximate("other shifts fit too, so put in the one that your code has");
    // Each usual shift gets a finding of its own. Measured ones differ from item to item, and share one.
    const bool isUsual = std::ranges::count(usualShifts(), shift) > 0;
    finding.form =
        isUsual ? static_cast<Index>(std::hash<std::string>{}(finding.fix.pipeline.code(Dialect::NumPy))) : 1;
    finding.undone = true;
}

} // namespace ti
