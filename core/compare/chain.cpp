#include "core/compare/chain.hpp"

#include <cmath>
#include <numeric>

namespace ti {
namespace {

/// A new picture whose row `y` of channel `c` is whatever `fill` writes.
template <class Fill>
ImageView generated(Index channels, Index height, Index width, Fill fill) {
    std::vector<float> planes(channels * height * width);
    std::vector<double> row(width);
    for (Index c = 0; c < channels; ++c) {
        for (Index y = 0; y < height; ++y) {
            fill(c, y, std::span(row));
            std::ranges::transform(row, planes.begin() + (c * height + y) * width,
                                   [](double value) { return static_cast<float>(value); });
        }
    }
    return viewOfPlanes(std::move(planes), channels, height, width);
}

template <class Convert>
ImageView converted(const ImageView& item, const std::vector<Index>& channels, Convert convert) {
    return generated(std::ssize(channels), item.height(), item.width(), [&](Index c, Index y, std::span<double> row) {
        item.readRow(channels[c], y, 0, row);
        for (double& value : row)
            value = convert(c, value);
    });
}

ImageView lumaOf(const ImageView& item, const Scaling& levels) {
    constexpr Triple kBt601{0.299, 0.587, 0.114};
    std::vector<double> part(item.width());
    return generated(1, item.height(), item.width(), [&](Index, Index y, std::span<double> row) {
        std::ranges::fill(row, 0);
        for (Index c = 0; c < 3; ++c) {
            item.readRow(c, y, 0, part);
            for (std::size_t x = 0; x < row.size(); ++x)
                row[x] += kBt601[c] * levels.level(c, part[x]);
        }
    });
}

ImageView placed(const ImageView& item, const Geometry& geometry) {
    if (const auto& pipeline = geometry.pipeline)
        return resample(item, pipeline->filter, pipeline->across, pipeline->down, pipeline->eightBit);
    return warp(cropped(item, geometry.source), geometry.across, geometry.down, geometry.shared.width,
                geometry.shared.height, true);
}

ImageView padded(const ImageView& picture, const Geometry& geometry, const Rect& frame) {
    return generated(picture.channels(), frame.height, frame.width, [&](Index c, Index y, std::span<double> row) {
        std::ranges::fill(row, geometry.fill[c]);
        if (y >= geometry.shared.top && y < geometry.shared.bottom())
            picture.readRow(c, y - geometry.shared.top, 0, row.subspan(geometry.shared.left, picture.width()));
    });
}

/// The geometry as it would be without the causes that are switched off.
Geometry reduced(Geometry geometry, const CauseSet& dropped, const Rect& frame) {
    const auto stepOf = [](Index from, Index to) { return static_cast<double>(from) / static_cast<double>(to); };
    if (dropped.contains(CauseKind::Resize) && geometry.pipeline)
        geometry.pipeline->filter =
            geometry.pipeline->filter == Filter::CvNearest ? Filter::PilBilinear : Filter::CvNearest;
    if (dropped.contains(CauseKind::Padding)) {
        geometry.across.step *= stepOf(geometry.shared.width, frame.width);
        geometry.down.step *= stepOf(geometry.shared.height, frame.height);
        geometry.shared = frame;
        geometry.fill.clear();
        geometry.pipeline.reset();
    }
    if (dropped.contains(CauseKind::Crop)) {
        geometry.shared = geometry.fill.empty() ? frame : geometry.shared;
        geometry.across = {0, stepOf(geometry.source.width, geometry.shared.width)};
        geometry.down = {0, stepOf(geometry.source.height, geometry.shared.height)};
        geometry.pipeline.reset();
    }
    return geometry;
}

} // namespace

std::string_view nameOf(CauseKind kind) {
    constexpr std::array<std::string_view, 14> kNames{
        "layout", "scrambled", "row-length", "byte-order",    "batch-order", "orientation", "resize",
        "crop",   "padding",   "channels",   "channel-order", "gamma",       "scaling",     "precision"};
    return kNames[static_cast<std::size_t>(kind)];
}

ValueMap ValueMap::identity(Index channels) {
    ValueMap map{std::vector<Index>(channels), std::vector<Affine>(channels), std::vector<Affine>(channels)};
    std::iota(map.channels.begin(), map.channels.end(), 0);
    return map;
}

double Precision::operator()(Index c, double value) const {
    // Float32 leaves a whole level up to this far short, which must not truncate to the level below.
    constexpr double kLevelError = 1e-3;
    if (isFloat(dtype))
        return roundedTo(dtype, value);
    const double level = levels.level(c, value);
    return levels.value(c, truncated ? std::floor(level + kLevelError) : std::nearbyint(level));
}

Chain Chain::only(const CauseSet& kept, const ImageView& b) const {
    using enum CauseKind;
    Chain part = *this;
    CauseSet dropped = causes;
    std::erase_if(dropped, [&](CauseKind kind) { return kept.contains(kind); });
    std::erase_if(part.causes, [&](CauseKind kind) { return !kept.contains(kind); });
    const auto off = [&](CauseKind kind) { return dropped.contains(kind); };
    if (off(Scrambled) || off(RowLength) || off(ByteOrder))
        part.repairOfB = {};
    if (off(BatchOrder))
        part.itemOfA.clear();
    if (off(Orientation))
        part.orientation = {};
    const bool moves = part.causes.contains(Resize) || part.causes.contains(Crop) || part.causes.contains(Padding);
    // The geometry was measured on the turned picture, and fits no other.
    if (!moves || (off(Orientation) && orientation.transposed) || off(RowLength))
        part.geometry.reset();
    else if (geometry)
        part.geometry = reduced(*geometry, dropped, repaired(b.item(0), part.repairOfB).bounds());
    if (off(Scaling))
        part.values.affine = values.unscaled;
    if (off(ChannelOrder) || off(Channels)) {
        const ValueMap plain = ValueMap::identity(b.channels());
        part.values.channels = plain.channels;
        part.values.affine = part.values.scales() ? part.values.affine : plain.affine;
        part.values.unscaled = plain.unscaled;
    }
    if (off(Gamma))
        part.values.gamma = 1;
    if (off(Precision))
        part.precision.reset();
    return part;
}

ImageView Aligned::expected() const {
    return converted(a, channels, [&](Index c, double value) { return affine[c](value); });
}

std::optional<Aligned> align(const Chain& chain, const ImageView& itemOfA, const ImageView& itemOfB) {
    const ValueMap& values = chain.values;
    Aligned pair{oriented(itemOfA, chain.orientation), repaired(itemOfB, chain.repairOfB), values.channels,
                 values.affine};
    pair.regionOfB = pair.b.bounds();
    if (std::ssize(values.channels) != pair.b.channels() || std::ranges::max(values.channels) >= pair.a.channels() ||
        (!chain.geometry && pair.a.bounds() != pair.b.bounds()))
        return std::nullopt;
    if (chain.geometry)
        pair.a = placed(pair.a, *chain.geometry);
    if (values.channels[0] == kLuma) {
        pair.a = lumaOf(pair.a, values.levelsOfA);
        std::ranges::fill(pair.channels, 0);
    }
    const ValueMap plain = ValueMap::identity(pair.b.channels());
    const bool pads = chain.geometry && !chain.geometry->fill.empty();
    if (values.gamma != 1 || chain.precision || pads) {
        pair.a = converted(pair.a, pair.channels, [&](Index c, double value) {
            const Index from = pair.channels[c];
            if (values.gamma != 1)
                value = values.levelsOfA.value(
                    from, kWhite * std::pow(std::max(values.levelsOfA.level(from, value), 0.0) / kWhite, values.gamma));
            return chain.precision ? (*chain.precision)(c, values.affine[c](value)) : values.affine[c](value);
        });
        pair.channels = plain.channels;
        pair.affine = plain.affine;
    }
    if (pads) {
        pair.a = padded(pair.a, *chain.geometry, pair.regionOfB);
    } else if (chain.geometry) {
        pair.regionOfB = chain.geometry->shared;
        pair.b = cropped(pair.b, pair.regionOfB);
    }
    if (chain.precision) // It may be A that was rounded.
        pair.b = converted(pair.b, plain.channels, *chain.precision);
    return pair;
}

std::pair<ImageView, ImageView> undone(const Chain& chain, const ImageView& itemOfA, const ImageView& itemOfB) {
    const ValueMap& values = chain.values;
    const std::vector<Index> inOrder = ValueMap::identity(std::ssize(values.channels)).channels;
    const bool permutes = std::ranges::is_permutation(values.channels, inOrder);
    std::vector<Index> sources = inOrder;
    for (Index c = 0; permutes && c < std::ssize(sources); ++c)
        sources[values.channels[c]] = c;
    const bool changesValues =
        sources != inOrder || std::ranges::any_of(values.affine, [](const Affine& map) { return map != Affine{}; });
    const auto back = [&](const ImageView& item) {
        return oriented(
            changesValues ? converted(item, sources,
                                      [&](Index c, double value) { return values.affine[sources[c]].inverse()(value); })
                          : item,
            chain.orientation.inverse());
    };
    const bool onlyViews = !chain.geometry && !chain.precision && values.gamma == 1 && permutes;
    const std::optional<Aligned> pair = onlyViews ? std::nullopt : align(chain, itemOfA, itemOfB);
    if (!pair)
        return {itemOfA, back(repaired(itemOfB, chain.repairOfB))};
    return {back(pair->expected()), back(pair->b)};
}

} // namespace ti
