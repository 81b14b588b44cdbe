#include "core/render/difference.hpp"

#include "core/base/number_text.hpp"
#include "core/compare/chain/aligner.hpp"
#include "core/platform/parallel.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

ImageView largestDifferences(const ImageView& a, const ImageView& b) {
    std::vector<float> plane(b.pixels());
    parallelFor(b.height(), {}, [&](Index y) {
        std::vector<double> rowA(b.width());
        std::vector<double> rowB(b.width());
        for (Index c = 0; c < b.channels(); ++c) {
            a.readRow(c, y, 0, rowA);
            b.readRow(c, y, 0, rowB);
            for (Index x = 0; x < b.width(); ++x) {
                const bool same = rowA[x] == rowB[x] || (std::isnan(rowA[x]) && std::isnan(rowB[x]));
                const auto difference = static_cast<float>(same ? 0 : rowB[x] - rowA[x]);
                float& largest = plane[y * b.width() + x];
                largest = std::isnan(largest) || std::abs(largest) >= std::abs(difference) ? largest : difference;
            }
        }
    });
    return viewOfPlanes(std::move(plane), 1, b.height(), b.width());
}

/// Puts another image into a rendition. Undoing a cause may have changed the image's number of channels.
Rendition withImage(Rendition rendition, const ImageView& image) {
    if (image.channels() != rendition.view.channels()) {
        rendition.kind = image.channels() >= 3 ? Rendition::Kind::Colours : Rendition::Kind::Mapped;
        rendition.channels = image.channels() >= 3 ? std::vector<Index>{0, 1, 2} : std::vector<Index>{0};
        rendition.alphaChannel.reset();
    }
    rendition.view = image;
    return rendition;
}

Rendition withLimit(Rendition difference, double limit) {
    difference.restoration.values = Hypothesis::unnamed(Scaling::uniform(kWhite / 2, kWhite / 2 / limit));
    difference.colourMap = ColourMap::Diverging;
    difference.captions = {{fmt::format("blue is -{0} and red is +{0}", numberText(limit, 3))}};
    return difference;
}

} // namespace

Rendition amplified(Rendition difference, double gain) {
    const double limit = difference.scale().second / gain;
    return withLimit(std::move(difference), limit);
}

PairView pairViewOf(const Comparison& comparison, const CauseSet& undoneCauses, Index item, Index featureMap) {
    const Chain chain = comparison.chain.only(undoneCauses);
    const Inspection& a = comparison.reference(chain);
    const Inspection& b = *comparison.b;
    const Index itemOfB = std::min(item, b.view.items() - 1);
    const Index itemOfA = std::min(chain.partnerOf(itemOfB), a.view.items() - 1);
    const auto [imageA, imageB] = undone(chain, a.view.item(itemOfA), b.view.item(itemOfB));

    const bool bothHaveFeatureMap =
        showsPlanes(a) && showsPlanes(b) && featureMap < std::min(a.view.channels(), b.view.channels());
    const PreviewOptions plain{PreviewMode::AsModelSees, bothHaveFeatureMap ? std::optional(featureMap) : std::nullopt};
    const Rendition renditionOfA = renditionOf(a, itemOfA, plain);
    const bool inUnitsOfA = comparison.related && (!comparison.chain.causes.contains(CauseId::Scaling) ||
                                                   chain.causes.contains(CauseId::Scaling));
    Rendition renditionOfB = renditionOf(b, itemOfB, plain);
    if (inUnitsOfA)
        renditionOfB.restoration = renditionOfA.restoration;
    if (chain.causes.contains(CauseId::ChannelOrder) && renditionOfA.kind == renditionOfB.kind)
        renditionOfB.channels = renditionOfA.channels;
    PairView view{.a = withImage(renditionOfA, imageA), .b = withImage(renditionOfB, imageB), .itemOfA = itemOfA};
    if (!imageA.sameItemSize(imageB))
        return view;

    view.errors = measure(Aligned::asTheyAre(imageA, imageB), {}).all;
    // The scale spans at least one level, so that float32 rounding is not shown in full colour.
    const auto [black, white] = renditionOfA.scale();
    const double limit = std::max(view.errors->largest(), std::abs(white - black) / kWhite);
    view.difference = withLimit({largestDifferences(imageA, imageB), Rendition::Kind::Mapped, {0}}, limit);
    return view;
}

} // namespace ti
