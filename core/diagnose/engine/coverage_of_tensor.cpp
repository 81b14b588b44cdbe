#include "core/diagnose/engine/coverage_of_tensor.hpp"

#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

/// Integers cannot hold NaN, so for them there is nothing to rule out.
bool isKnownFinite(const Inspection& inspection) {
    const Moments& all = inspection.statistics.all;
    const bool couldFail = isFloat(inspection.tensor.dtype()) && all.count > 0;
    return couldFail && all.nonFinite() == 0 && inspection.harmTo({Harm::Bytes}) == nullptr;
}

/// Whether the detectors of blank and of repeated items saw every item, and found nothing.
bool isKnownVaried(const Inspection& inspection) {
    const ImageView& view = inspection.view;
    const bool couldFail = inspection.meaning.isAmong(kImages) && inspection.statistics.all.count > 0 &&
                           view.items() > 1 && view.pixels() >= kSmallestBlank;
    const bool sawEveryItem = view.items() == inspection.statistics.itemsKept();
    const auto speaksAgainst = [](const Finding& finding) {
        return finding.kind().topic == Topic::Batch || finding.kind().hides >= Hides::RestOfItem;
    };
    return couldFail && sawEveryItem && std::ranges::none_of(inspection.findings, speaksAgainst);
}

} // namespace

void recordCoverage(Inspection& inspection) {
    const Interpretation& meaning = inspection.meaning;
    Coverage& coverage = inspection.coverage;
    coverage.pass(Check::Values);
    if (isKnownFinite(inspection))
        coverage.pass(Check::Finite);
    if (isKnownVaried(inspection))
        coverage.pass(Check::Varied);

    if (!inspection.goal.recipe)
        coverage.skip(Check::Model, "no contract or expected recipe was given");
    if (meaning.hasColours && meaning.order.basis == Basis::Inferred)
        coverage.skip(Check::Order, "it is not stated, and colours only suggest it");
    if (meaning.isAmong(kScaledValues) && !inspection.recipe())
        coverage.skip(Check::Recipe, "none of the known recipes fits the values");
    const bool hasStructure = meaning.isAmong(kImages | KindSet{Kind::Volume, Kind::Other});
    const bool showsStructure = meaning.isAmong(kPlanes) && isImageSized(inspection.view);
    if (hasStructure && !showsStructure)
        coverage.skip(Check::Structure, "scrambled axes or rows can only be seen in an image of some size");
}

} // namespace ti
