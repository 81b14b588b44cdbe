#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/texture.hpp"

#include <utility>

// Many tensors have the shape of a photo. One counts as a photo only if its values show it: they lie on an 8-bit grid,
// or have a photo's detail and colours.
namespace ti {
namespace {

/// Whether one channel has a photo's fine detail, which depth, heat and probabilities lack.
bool hasDetail(const ImageView& item) {
    // At this size photos have a roughness of 0.15 to 0.6, and smooth maps under 0.12.
    constexpr Index kJudgedSide = 128;
    constexpr double kSmoothestPhoto = 0.14;
    return roughnessOf(thinned(item, ceilDiv(std::max(item.width(), item.height()), kJudgedSide))) >= kSmoothestPhoto;
}

/// Whether the values are a few peaks over a floor, as attention and saliency are.
bool isMostlyFloor(const Moments& all) {
    constexpr double kLowestMeanOfPhoto = 0.12; // As a share of the range.
    return all.mean - all.min < kLowestMeanOfPhoto * (all.max - all.min);
}

/// Whether some measure of a pixel's three values is 1 throughout the item, or 0 where a pixel has no data.
template <class Measure>
bool isOneThroughout(const ImageView& item, const Measure& measure) {
    constexpr Index kSamples = 64;
    constexpr double kRounding = 0.02;
    Index ones = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const Index pixel = scatter(number, item.pixels());
        const auto at = [&](Index c) { return item.at(c, pixel / item.width(), pixel % item.width()); };
        const double size = std::abs(measure(at(0), at(1), at(2)));
        if (size > kRounding && std::abs(size - 1) > kRounding)
            return false;
        ones += size > kRounding ? 1 : 0;
    }
    return 4 * ones > kSamples;
}

/// Normals have a length of 1, as they are or when moved into 0..1. The probabilities of three classes add up to 1.
bool holdsNormalsOrProbabilities(const ImageView& item) {
    return isOneThroughout(item, [](double x, double y, double z) { return std::hypot(x, y, z); }) ||
           isOneThroughout(item,
                           [](double x, double y, double z) { return 2 * std::hypot(x - 0.5, y - 0.5, z - 0.5); }) ||
           isOneThroughout(item, [](double x, double y, double z) { return x + y + z; });
}

bool showsColours(const ImageView& item) {
    return edgeAgreementOf(item) >= kColourAgreement;
}

/// Alpha is flat nearly everywhere, whereas a fourth band varies as the others do.
bool endsInAlpha(const ImageView& item) {
    constexpr double kLeastFlat = 0.3;
    return flatShareOf(item, 3) >= kLeastFlat;
}

Kind kindOfOnePlane(const InterpretedTensor& inspected, const Moments& all) {
    const ValueDomain& values = inspected.meaning.values;
    if (values.structureless && !inspected.tensor.imageFile)
        return inspected.tensor.rank() == 2 ? Kind::Other : Kind::Features;
    const bool isScaledAsPhoto = values.recipe && !values.white;
    const bool looksLikeOne =
        hasDetail(inspected.images().item(0)) && (inspected.choices.recipe || !isMostlyFloor(all));
    return isScaledAsPhoto && looksLikeOne ? Kind::Photo : Kind::Map;
}

Kind kindOfFourPlanes(const InterpretedTensor& inspected, std::span<const ImageView> images) {
    if (std::ranges::none_of(images, showsColours))
        return isFloat(inspected.tensor.dtype()) ? Kind::Features : Kind::Map;
    return inspected.choices.recipe || std::ranges::any_of(images, endsInAlpha) ? Kind::Photo : Kind::Map;
}

Kind kindOfThreePlanes(const InterpretedTensor& inspected, std::span<const ImageView> images, const Moments& all) {
    const ValueDomain& values = inspected.meaning.values;
    if (holdsNormalsOrProbabilities(images.front()))
        return Kind::Map;
    // Random numbers stand in for photos, and a photo may have lost its colours to a fault.
    const bool isMeantAsPhoto = inspected.choices.recipe || values.recipe || values.range == Range::Normalized ||
                                values.structureless || isPreparedAsPhoto(inspected, all);
    return isMeantAsPhoto || std::ranges::any_of(images, showsColours) ? Kind::Photo : Kind::Map;
}

Kind kindByValues(const InterpretedTensor& inspected, const SomeImages& someImages, const Moments& all) {
    const ValueDomain& values = inspected.meaning.values;
    const ImageView view = inspected.images();
    const bool onGrid = values.recipe && (values.recipe->exact || !values.recipe->hypothesis.isHealthy());
    const bool hasFewBits = inspected.tensor.dtype() == DType::Bool || (values.white && *values.white < kWhite);
    if (onGrid || hasFewBits || !isImageSized(view))
        return Kind::Photo;
    if (view.channels() == 1)
        return kindOfOnePlane(inspected, all);
    if (inspected.tensor.imageFile)
        return Kind::Photo;
    const std::vector<ImageView> images = someImages();
    if (images.empty())
        return Kind::Photo;
    return view.channels() == 3 ? kindOfThreePlanes(inspected, images, all) : kindOfFourPlanes(inspected, images);
}

} // namespace

bool isPreparedAsPhoto(const InterpretedTensor& inspected, const Moments& all) {
    // Normals and -1..1 maps stay within 1.
    constexpr double kBeyondUnit = 1.5;
    const ValueDomain& values = inspected.meaning.values;
    if (values.recipe && !values.recipe->recipe().isCustom())
        return values.recipe->recipe().order != ChannelOrder::Unknown;
    return inspected.images().channels() == 3 && values.range == Range::Standardized && all.max > kBeyondUnit;
}

void settleKind(InterpretedTensor& inspected, const SomeImages& someImages, const Moments& all) {
    Interpretation& meaning = inspected.meaning;
    if (!std::exchange(meaning.kind.tentative, false) || !meaning.is(Kind::Photo))
        return;
    const Kind kind = kindByValues(inspected, someImages, all);
    if (kind == Kind::Photo)
        return;
    meaning.readAs({kind}, Axes(inspected.axes()), inspected.tensor, inspected.choices);
    meaning.values.recipe.reset();
}

} // namespace ti
