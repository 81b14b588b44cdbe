#include "core/meaning/targets/mask_set.hpp"

#include "core/meaning/label_map.hpp"
#include "core/meaning/targets/ringing.hpp"
#include "core/meaning/texture.hpp"

#include <set>

namespace ti {
namespace {

/// The mask of each item, for a tensor that has the axes of the images without the batch axis, and with one channel or
/// no channel axis.
std::vector<ImageView> planesAlongside(const Tensor& part, const InterpretedTensor& images) {
    for (const bool withChannel : {false, true}) {
        std::vector<AxisRole> roles;
        Shape shape;
        for (int axis = 0; axis < images.axes().rank(); ++axis) {
            const AxisRole role = images.axes().roles()[axis];
            if (role != AxisRole::Batch && (withChannel || role != AxisRole::Channel)) {
                roles.push_back(role);
                shape.push_back(role == AxisRole::Channel ? 1 : images.tensor.shape[axis]);
            }
        }
        if (shape != part.shape)
            continue;
        const ImageView view = viewOf(part, Axes(roles));
        std::vector<ImageView> planes;
        for (Index item = 0; item < view.items(); ++item)
            planes.push_back(view.item(item));
        return planes;
    }
    return {};
}

std::vector<ImageView> planesOfPart(const Tensor& part, const InterpretedTensor& images, Index itemsPerPart) {
    if (itemsPerPart > 1)
        return planesAlongside(part, images);
    if (part.rank() == 4 && part.shape[1] == 1) { // Mask R-CNN predicts masks as (N, 1, H, W).
        Tensor planes = part;
        planes.shape.erase(planes.shape.begin() + 1);
        planes.strides.erase(planes.strides.begin() + 1);
        return planesOfPart(planes, images, 1);
    }
    if (part.rank() != 2 && part.rank() != 3)
        return {};
    const bool channelsLast = part.rank() == 3 && part.shape[2] < kSmallestImage;
    const Layout ofRankThree = channelsLast ? Layout::HWC : Layout::CHW;
    const ImageView view = viewOf(part, part.rank() == 2 ? Layout::HW : ofRankThree);
    return std::min(view.width(), view.height()) < kSmallestImage ? std::vector<ImageView>{} : std::vector{view};
}

/// Statistics of scattered pixels in the masks of a few items.
struct MaskSample {
    Index pixels = 0;
    Index flat = 0;
    Index grey = 0;    ///< Pixels whose planes all have one value, which is not 0.
    Index nonZero = 0; ///< Pixels with any value that is not 0.
    Index between = 0; ///< Pixels with a value between 0 and 1.
    Index flatBetween = 0;
    std::set<double> values;
    std::set<Index> planeCounts;

    void add(const ImageView& planes) {
        constexpr Index kSamples = 256;
        // The first few planes are enough to tell the type.
        const Index count = std::min(planes.channels(), kMostColourChannels);
        planeCounts.insert(planes.channels());
        for (Index number = 0; number < kSamples && count > 0; ++number) {
            const Index y = scatter(number, planes.height());
            const Index x = scatter(number + kSamples, planes.width() - 1);
            std::set<double> here;
            bool same = true;
            for (Index c = 0; c < count; ++c) {
                const double value = planes.at(c, y, x);
                here.insert(std::isfinite(value) ? value : 0);
                same = same && value == planes.at(c, y, x + 1);
            }
            ++pixels;
            flat += same ? 1 : 0;
            nonZero += *here.rbegin() != 0 ? 1 : 0;
            grey += here.size() == 1 && *here.begin() != 0 ? 1 : 0;
            const bool isBetween = here.upper_bound(0) != here.lower_bound(1);
            between += isBetween ? 1 : 0;
            flatBetween += isBetween && same ? 1 : 0;
            values.merge(here);
        }
    }

    [[nodiscard]] bool areWholeTimes(double factor) const {
        constexpr double kRounding = 1e-3;
        return std::ranges::all_of(
            values, [&](double value) { return std::abs(value * factor - std::round(value * factor)) < kRounding; });
    }
    /// Masks are 80 to 99% flat, and photos under 20%.
    [[nodiscard]] bool isFlat() const { return 3 * flat >= 2 * pixels; }
    [[nodiscard]] bool isTwoValued() const { return values.size() - values.count(0) <= 1; }
    /// Whether the values run from 0 to 1, with perhaps the 255 that Mask2Former pads with.
    [[nodiscard]] bool areInUnitRange() const {
        return std::ranges::all_of(values, [](double value) { return (value >= 0 && value <= 1) || value == kWhite; });
    }
    /// Whether values between 0 and 1 fill whole regions. An alpha matte has such values only along its edges.
    [[nodiscard]] bool fillsRegionsBelowOne() const {
        return flatBetween > 0 && 3 * flatBetween >= 2 * between && *values.rbegin() <= 1;
    }
};

MaskSample sampleMasks(const std::vector<ImageView>& planes) {
    constexpr Index kMostLookedAt = 8;
    MaskSample sample;
    const Index count = std::min(std::ssize(planes), kMostLookedAt);
    for (Index number = 0; number < count; ++number)
        sample.add(planes[spread(number, count, std::ssize(planes))]);
    return sample;
}

std::optional<MaskSet::Type> typeOfMasks(const std::vector<ImageView>& planes, const MaskSample& sample,
                                         const LinkedEntry& linked) {
    const bool named = linked.clues.namesLabelMap();
    // The second member of a tuple has no name to go by.
    const bool mayBeMasks = named || linked.clues.isUnnamed();
    // The name must tell instance masks from label maps, since each image may happen to have just one object.
    const bool namedAsInstances =
        linked.split != LinkedEntry::Split::FirstAxis && linked.parts[0].tensor.rank() >= 3 &&
        (linked.clues.says({"masks"}) || (linked.clues.says({"mask"}) && linked.clues.says({"labels"})));
    const bool single = sample.planeCounts == std::set<Index>{1};
    if (single && mayBeMasks && !sample.isTwoValued() && hasJpegRinging(planes))
        return MaskSet::Type::Ringing;
    if (single && mayBeMasks && sample.isFlat() && sample.fillsRegionsBelowOne() && sample.areWholeTimes(kWhite))
        return MaskSet::Type::ScaledIds;
    const bool planar = single || !planes[0].isPacked(MemoryOrder::Interleaved);
    if (namedAsInstances && planar && sample.areInUnitRange())
        return MaskSet::Type::Instances;
    if (single && sample.areWholeTimes(1))
        return named || hasFlatIds(planes[planes.size() / 2]) ? std::optional(MaskSet::Type::Ids) : std::nullopt;
    if (!sample.isFlat())
        return std::nullopt;
    if (single) // The ids may have been blended by a resize, which inspecting the entry itself reports.
        return hasFlatIds(planes[0]) ? std::optional(MaskSet::Type::Ids) : std::nullopt;

    const bool repeated = sample.nonZero > 0 && sample.grey == sample.nonZero;
    const bool colourPlanes = sample.planeCounts == std::set<Index>{3} || sample.planeCounts == std::set<Index>{4};
    // Instance masks hold 0 and 1, whereas the simplest colour palettes hold 0 and 128.
    const bool palette = !sample.isTwoValued() || (sample.nonZero > 0 && *sample.values.rbegin() != 1 && !planar);
    if (colourPlanes && mayBeMasks && (repeated || palette))
        return repeated ? MaskSet::Type::RepeatedIds : MaskSet::Type::Colours;
    return sample.isTwoValued() && sample.areWholeTimes(1) ? std::optional(MaskSet::Type::Instances) : std::nullopt;
}

} // namespace

std::optional<MaskSet> MaskSet::of(const LinkedEntry& linked, const InterpretedTensor& images) {
    MaskSet masks;
    masks.named = linked.clues.namesLabelMap();
    const Index items =
        images.members.empty() ? viewOf(images.tensor, images.axes()).items() : std::ssize(images.members);
    for (const LinkedEntry::Part& part : linked.parts) {
        const std::vector<ImageView> planes = planesOfPart(part.tensor, images, items / std::ssize(linked.parts));
        if (planes.empty())
            return std::nullopt;
        masks.m_keys.push_back(part.entry->name);
        masks.m_planes.insert(masks.m_planes.end(), planes.begin(), planes.end());
    }
    if (std::ssize(masks.m_planes) != items)
        return std::nullopt;
    const MaskSample sample = sampleMasks(masks.m_planes);
    const std::optional<Type> type = typeOfMasks(masks.m_planes, sample, linked);
    if (!type)
        return std::nullopt;
    masks.m_type = *type;
    masks.m_padsWith255 = sample.values.contains(1);
    return masks;
}

ImageView MaskSet::idsOf(Index item, Index mostSide) const {
    const ImageView planes =
        thinned(m_planes[item], ceilDiv(std::max(m_planes[item].width(), m_planes[item].height()), mostSide));
    if (m_type != Type::Instances)
        return withChannels(planes, 0, 1);
    constexpr float kInside = 0.5; // The threshold for a predicted mask.
    std::vector<std::uint16_t> ids(planes.pixels());
    std::vector<float> row(planes.width());
    for (Index plane = 0; plane < planes.channels(); ++plane) {
        for (Index y = 0; y < planes.height(); ++y) {
            planes.readRow(plane, y, 0, row);
            for (Index x = 0; x < planes.width(); ++x)
                if (row[x] >= kInside && !(m_padsWith255 && row[x] == kWhite))
                    ids[y * planes.width() + x] = static_cast<std::uint16_t>(plane + 1);
        }
    }
    return viewOf(Tensor::packed(Bytes::owning(std::move(ids)), {DType::UInt16}, {planes.height(), planes.width()}),
                  Layout::HW);
}

ImageView MaskSet::idsToDraw(Index item) const {
    // Object detectors take images of up to 1,333 pixels a side. This limit keeps the cache to 4 MiB an item.
    constexpr Index kMostSide = 1400;
    constexpr std::size_t kMostKept = 128;
    if (m_type != Type::Instances)
        return m_planes[item];
    {
        const std::scoped_lock lock(m_idCache->mutex);
        if (const auto kept = m_idCache->byItem.find(item); kept != m_idCache->byItem.end())
            return kept->second;
    }
    const ImageView ids = idsOf(item, kMostSide);
    const std::scoped_lock lock(m_idCache->mutex);
    if (m_idCache->byItem.size() >= kMostKept)
        m_idCache->byItem.clear();
    return m_idCache->byItem[item] = ids;
}

} // namespace ti
