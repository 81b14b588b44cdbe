#include "core/meaning/interpretation.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"

namespace ti {
namespace {

AxesReading readAxes(const Tensor& tensor, const Choices& choices) {
    const auto fits = [&](Layout layout) { return std::ranges::count(layoutsOfRank(tensor.rank()), layout) > 0; };
    const auto chosen = [&](Layout layout) { return AxesReading{Axes::of(layout, tensor.shape), Basis::Chosen}; };
    if (choices.axes && choices.axes->rank() != tensor.rank())
        reject("the axes {} do not fit the shape {}", joined(choices.axes->names()), shapeText(tensor.shape));
    if (choices.axes && choices.axes->layout() != Layout::None)
        return chosen(choices.axes->layout());
    if (choices.layout) {
        if (!fits(*choices.layout))
            reject("the layout {} does not fit the shape {}", nameOf(*choices.layout), shapeText(tensor.shape));
        return chosen(*choices.layout);
    }
    AxesReading inferred = inferAxes(tensor);
    for (const Layout layout : choices.expectedLayouts)
        if (fits(layout) && (inferred.ambiguous || layout == inferred.value.layout()))
            return chosen(layout);
    return inferred;
}

KindReading readKind(const Tensor& tensor, const Axes& axes, Index channels) {
    if (axes.layout() == Layout::None)
        return {Kind::Other};
    if (!isChannelLike(channels))
        return {Kind::Features};
    return {Kind::Photo, tensor.imageFile ? Basis::Declared : Basis::Inferred};
}

bool hasColours(const Tensor& tensor, Index channels) {
    const std::optional<ImageFileInfo>& image = tensor.imageFile;
    const bool isCmykLike = image && (image->cmyk || (channels == 4 && !image->hasAlpha));
    return hasColourCount(channels) && !isCmykLike;
}

OrderEstimate statedOrder(const Tensor& tensor, const Choices& choices) {
    if (choices.order != ChannelOrder::Unknown)
        return {.value = choices.order, .confidence = 1, .basis = Basis::Chosen};
    if (tensor.imageFile)
        return {.value = ChannelOrder::Rgb, .confidence = 1, .basis = Basis::Declared};
    return {};
}

} // namespace

Interpretation Interpretation::of(const Tensor& tensor, const Choices& choices) {
    Interpretation meaning{readAxes(tensor, choices)};
    const Index channels = viewOf(tensor, meaning.axes.value).channels();
    meaning.kind = readKind(tensor, meaning.axes.value, channels);
    meaning.hasColours = ti::hasColours(tensor, channels);
    if (meaning.hasColours && tensor.size() > 0)
        meaning.order = statedOrder(tensor, choices);
    return meaning;
}

void Interpretation::readAs(KindReading newKind, const Axes& newAxes, const Tensor& tensor, const Choices& choices) {
    kind = newKind;
    axes.value = newAxes;
    hasColours = isAmong(kPhotographs) && ti::hasColours(tensor, viewOf(tensor, newAxes).channels());
    order = hasColours && tensor.size() > 0 ? statedOrder(tensor, choices) : OrderEstimate{};
}

void Interpretation::readAsLabels(LabelMap labels) {
    kind = {Kind::Labels, is(Kind::Labels) ? kind.basis : Basis::Inferred};
    values.labels = std::move(labels);
    hasColours = false;
    order = {};
}

void Interpretation::addColourEvidence(const OrderEstimate& estimate) {
    if (order.basis == Basis::Inferred)
        order = estimate;
    order.logOdds = estimate.logOdds;
    order.scenes = estimate.scenes;
}

bool Interpretation::readsAsBgr() const {
    const bool byRecipe = order.value == ChannelOrder::Unknown && values.recipe;
    return hasColours && (byRecipe ? values.recipe->recipe().order : order.value) == ChannelOrder::Bgr;
}

} // namespace ti
