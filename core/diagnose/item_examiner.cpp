#include "core/diagnose/item_examiner.hpp"

namespace ti {
namespace {

/// Pixels sampled for the grid. The first shows most of a photo's levels, which measuring a grid needs; the second
/// is enough to confirm a known one.
constexpr Index kThoroughPixels = 2048;
constexpr Index kQuickPixels = 32;

void keep(std::optional<Finding> finding, ItemResult& result) {
    if (finding)
        result.findings.push_back(std::move(*finding));
}

} // namespace

std::optional<RecipeFit> ItemExaminer::fit(const ValueSample& sample, std::span<const Moments> moments,
                                           bool thorough) const {
    const bool usualIsListed = usual && usual->exact && !usual->recipe().isCustom();
    if (usualIsListed && sitsOnGrid(sample, usual->stored()))
        return usual;
    if (!thorough && usual && !usualIsListed)
        return std::nullopt;
    std::optional<RecipeFit> found = fitGrid(sample, candidates);
    if (!found && thorough)
        found = measureGrid(sample, moments);
    if (found && fromPictureFile && !found->hypothesis.isHealthy())
        return std::nullopt;
    return found;
}

void ItemExaminer::repairStructure(ImageView& item, bool thorough, ValueSample& sample, ItemResult& result) const {
    const bool onGrid = result.fit.has_value();
    std::optional<Finding> fault = findScrambledAxes(
        item, subject, result.fit ? std::optional(result.fit->stored()) : std::nullopt, result.correction);
    Correction rewrapped;
    if (auto shear = fault || thorough ? findWrongRowLength(item, subject, rewrapped) : std::nullopt) {
        // Either fault makes the other's reading look a little better too, so the smoother result decides.
        const auto roughness = [&](const Correction& correction) { return roughnessOf(repaired(item, correction)); };
        if (!fault || roughness(rewrapped) < 0.9 * roughness(result.correction)) {
            fault = std::move(shear);
            result.correction = rewrapped;
        }
    }
    if (!fault)
        return;
    result.findings.push_back(std::move(*fault));
    if (result.fit)
        result.correction.values = result.fit->hypothesis;
    item = repaired(item, result.correction);
    result.moments = scan(item).channels;
    sample = ValueSample::of(item, result.moments, kThoroughPixels);
    if (!onGrid)
        result.fit = fit(sample, result.moments, true);
}

ItemResult ItemExaminer::examine(const ImageView& stored, std::span<const Moments> moments, bool thorough) const {
    // One pixel, or one short row of numbers, is constant without being blank.
    constexpr Index kSmallestBlank = 16;
    ItemResult result;
    if (pooled(moments).count == 0)
        return result;
    ValueSample sample = ValueSample::of(stored, moments, thorough ? kThoroughPixels : kQuickPixels);
    result.precision = sample.precision;
    result.wholeNumbers = sample.allWhole;
    result.fit = fit(sample, moments, thorough);
    const bool asUsual = result.fit ? usual && result.fit->stored() == usual->stored()
                                    : !usual || !usual->exact || usual->recipe().isCustom();
    result.blank = std::ranges::all_of(moments, &Moments::isConstant) && stored.pixels() >= kSmallestBlank;
    if (subject.layout == Layout::None || result.blank) {
        if (result.blank && subject.layout != Layout::None)
            result.findings.push_back(describeBlankItem(moments));
        return result;
    }
    if (!thorough && !asUsual)
        return examine(stored, moments, true);

    if (!fromPictureFile) {
        keep(findUnwrittenTail(stored, moments, subject.order()), result);
        if (!result.findings.empty())
            return result;
    }
    ImageView item = stored;
    if (!fromPictureFile)
        repairStructure(item, thorough, sample, result);
    if (!result.moments.empty())
        moments = result.moments;
    if (result.fit)
        result.correction.values = result.fit->hypothesis;
    const std::optional<Border> border = findBorder(item);
    if (result.fit && result.fit->exact) {
        // Without the padding, since a black fill beside a bright picture jumps as far as an overflow does.
        keep(findWrappedValues(border ? cropped(item, border->content) : item, moments, subject, thorough,
                               result.correction),
             result);
        result.fit->hypothesis = result.correction.values.value_or(result.fit->hypothesis);
    }
    if (!result.findings.empty())
        return result;

    if (border)
        result.findings.push_back(describePadding(*border, item, result.correction));
    else if (thorough && isPictureSized(item) && item.channels() > 1)
        keep(findClipping(sample), result);
    if (item.pixels() >= kSmallestBlank)
        keep(findDeadChannels(moments), result);
    return result;
}

} // namespace ti
