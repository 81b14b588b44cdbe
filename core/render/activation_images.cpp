#include "core/render/activation_images.hpp"

#include "core/diagnose/inspect.hpp"

#include <fmt/format.h>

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

/// Appends the channels as tiles of one plane, row by row, and returns its height and width. `aspect` is the width over
/// the height that it should have.
std::pair<Index, Index> appendMosaic(std::vector<float>& planes, const ImageView& view, double aspect) {
    const double tileAspect = static_cast<double>(view.width()) / static_cast<double>(view.height());
    const double wantedRows = std::sqrt(static_cast<double>(view.channels()) * tileAspect / aspect);
    const Index rows = std::clamp<Index>(std::llround(wantedRows), 1, view.channels());
    const Index columns = ceilDiv(view.channels(), rows);
    const Index width = columns * view.width();
    const Index start = std::ssize(planes);
    planes.resize(start + rows * view.height() * width);
    for (Index c = 0; c < view.channels(); ++c)
        for (Index y = 0; y < view.height(); ++y) {
            const Index at = start + (c / columns * view.height() + y) * width + c % columns * view.width();
            view.readRow(c, y, 0, std::span(planes).subspan(at, view.width()));
        }
    return {rows * view.height(), width};
}

ImageView mosaicOf(const ImageView& channels) {
    constexpr double kAspectOfRow = 3;
    std::vector<float> plane;
    const auto [height, width] = appendMosaic(plane, channels, kAspectOfRow);
    return viewOfPlanes(std::move(plane), 1, height, width);
}

/// Each filter becomes one channel, in which its kernels lie side by side.
ImageView filtersAsChannels(const Tensor& filters) {
    const Index count = filters.shape[0];
    const Index height = filters.rank() > 3 ? filters.shape[filters.rank() - 2] : 1;
    const Index width = filters.rank() > 2 ? filters.shape.back() : 1;
    const Shape shape{count, filters.size() / count / height / width, height, width};
    const ImageView kernels = viewOf(Tensor::packed(filters.bytes, filters.encoding, shape), Layout::NCHW);
    std::vector<float> planes;
    std::pair<Index, Index> size;
    for (Index filter = 0; filter < count; ++filter)
        size = appendMosaic(planes, kernels.item(filter), 1);
    return viewOfPlanes(std::move(planes), count, size.first, size.second);
}

} // namespace

ActivationImages::ActivationImages(const ComparedLayer& layer, double proportions, LayerView view) : m_view(view) {
    if (view == LayerView::Weights) {
        const Tensor a = layer.filters.value().first.load();
        const Tensor b = layer.filters.value().second.load();
        const bool areAlike = a.shape[0] == b.shape[0] && a.size() == b.size();
        m_a = filtersAsChannels(a);
        m_b = filtersAsChannels(areAlike ? scaledLike(a, b) : b);
        if (areAlike)
            sortByError();
        return;
    }
    const auto arranged = [&](const Tensor& values) {
        const ImageView channels = channelsOf(values, proportions);
        m_channels = channels.channels();
        return view == LayerView::AllChannels ? mosaicOf(channels) : channels;
    };
    if (!layer.nameInA.empty())
        m_a = arranged(layer.a);
    m_b = arranged(layer.alignedB());
    if (m_a && layer.error)
        sortByError();
}

std::string ActivationImages::captionAt(Index place) const {
    if (m_view == LayerView::AllChannels && m_channels > 1)
        return fmt::format("channels 0 to {}, row by row", m_channels - 1);
    return fmt::format("{} {}", m_view == LayerView::Weights ? "filter" : "channel", channelAt(place));
}

void ActivationImages::sortByError() {
    std::vector<double> errors;
    for (Index c = 0; c < m_b.channels(); ++c) {
        const std::vector<float> a = planeOf(m_a.value(), c);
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
