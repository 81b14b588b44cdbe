#include "core/render/activation_images.hpp"

#include "core/diagnose/inspect.hpp"

namespace ti {
namespace {

std::vector<float> planeOf(const ImageView& view, Index channel) {
    std::vector<float> plane(view.pixels());
    for (Index y = 0; y < view.height(); ++y)
        view.readRow(channel, y, 0, std::span(plane).subspan(y * view.width(), view.width()));
    return plane;
}

Rendition renditionOfPlanes(const Tensor& planes, Kind kind, const PreviewOptions& options) {
    return renditionOf(inspect(InterpretedTensor::of(planes, {.layout = Layout::CHW, .kind = kind})), 0, options);
}

} // namespace

ActivationImages::ActivationImages(const ComparedLayer& layer, double proportions)
    : m_b(channelsOf(layer.alignedB(), proportions)) {
    if (!layer.nameInA.empty())
        m_a = channelsOf(layer.a, proportions);
    if (!m_a || !layer.error)
        return;
    std::vector<double> errors;
    for (Index c = 0; c < m_b.channels(); ++c) {
        const std::vector<float> a = planeOf(*m_a, c);
        const auto squaredGap = [](double one, double other) { return (one - other) * (one - other); };
        const double error =
            std::inner_product(a.begin(), a.end(), planeOf(m_b, c).begin(), 0.0, std::plus(), squaredGap);
        errors.push_back(std::isnan(error) ? kInfinity : error);
    }
    m_order = countingUp(m_b.channels());
    std::ranges::stable_sort(m_order, std::greater(), [&](Index c) { return errors[c]; });
}

Index ActivationImages::countIn(Row row) const {
    if (row == Row::A)
        return m_a ? m_a->channels() : 0;
    return row == Row::B ? m_b.channels() : std::ssize(m_order);
}

double ActivationImages::proportions() const {
    return static_cast<double>(m_b.width()) / static_cast<double>(m_b.height());
}

std::vector<float> ActivationImages::planeAt(Row row, Index place) const {
    std::vector<float> plane = planeOf(row == Row::A ? m_a.value() : m_b, channelAt(place));
    if (row == Row::Difference)
        std::ranges::transform(plane, planeAt(Row::A, place), plane.begin(),
                               [](float b, float a) { return std::abs(b - a); });
    return plane;
}

DisplayRange ActivationImages::rangeAt(Row row, Index place) const {
    const auto finiteRangeOf = [&](Row shown) {
        std::vector<float> plane = planeAt(shown, place);
        std::erase_if(plane, [](float value) { return !std::isfinite(value); });
        return plane.empty() ? DisplayRange{0, 0} : DisplayRange{std::ranges::min(plane), std::ranges::max(plane)};
    };
    if (row == Row::Difference)
        return {0, finiteRangeOf(row).high};
    const DisplayRange ofA = place < countIn(Row::A) ? finiteRangeOf(Row::A) : DisplayRange{0, 0};
    return ofA.high > ofA.low || place >= countIn(Row::B) ? ofA : finiteRangeOf(Row::B);
}

Layers ActivationImages::imageAt(Row row, Index place) const {
    const ImageView& view = row == Row::A ? m_a.value() : m_b;
    DisplayRange range = rangeAt(row, place);
    range.high = range.high > range.low ? range.high : range.low + 1;
    return {renditionOfPlanes(Tensor::ofFloats(planeAt(row, place), {1, view.height(), view.width()}), Kind::Features,
                              {.mode = PreviewMode::Stretched,
                               .colourMap = row == Row::Difference ? ColourMap::Inferno : ColourMap::Viridis,
                               .range = range})};
}

Layers inputImageOf(const ImageView& fed) {
    return {renditionOfPlanes(tensorOf(fed).contiguous(), Kind::Photo, {})};
}

} // namespace ti
