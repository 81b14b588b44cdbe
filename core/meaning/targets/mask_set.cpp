#include "core/meaning/targets/mask_set.hpp"

#include "core/meaning/label_map.hpp"
#include "core/meaning/texture.hpp"

#include <set>

namespace ti {
namespace {

/// The planes of each item, for a part that has the images' own axes, less the batch and perhaps the channels.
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
    if (part.rank() == 4 && part.shape[1] == 1) { // As Mask R-CNN predicts them.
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

/// What scattered pixels of a few items show.
struct MaskSurvey {
    Index pixels = 0;
    Index flat = 0;
    Index grey = 0; ///< Pixels whose planes all have one value, which is not 0.
    Index set = 0;  ///< Pixels with any value that is not 0.
    std::set<double> values;
    std::set<double> flatValues;
    std::set<Index> planeCounts;

    void add(const ImageView& planes) {
        constexpr Index kSamples = 256;
        // More than a few planes tell no more.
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
            set += *here.rbegin() != 0 ? 1 : 0;
            grey += here.size() == 1 && *here.begin() != 0 ? 1 : 0;
            if (same)
                flatValues.insert(here.begin(), here.end());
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
    [[nodiscard]] bool areShares() const {
        return std::ranges::all_of(values, [](double value) { return (value >= 0 && value <= 1) || value == kWhite; });
    }
    /// A matte has such values only along its edges.
    [[nodiscard]] bool fillsRegionsBelowOne() const {
        return flatValues.upper_bound(0) != flatValues.lower_bound(1) && *values.rbegin() <= 1;
    }
};

MaskSurvey surveyOfMasks(const std::vector<ImageView>& planes) {
    constexpr Index kMostLookedAt = 8;
    MaskSurvey survey;
    const Index count = std::min(std::ssize(planes), kMostLookedAt);
    for (Index number = 0; number < count; ++number)
        survey.add(planes[spread(number, count, std::ssize(planes))]);
    return survey;
}

std::optional<MaskSet::Type> contentOfMasks(const std::vector<ImageView>& planes, const MaskSurvey& survey,
                                            const LinkedEntry& linked) {
    const bool named = linked.clues.namesLabelMap();
    // The second member of a tuple has no name to go by.
    const bool mayBeMeant = named || linked.clues.isUnnamed();
    // Each image may just happen to have one object.
    const bool ofObjects =
        linked.split != LinkedEntry::Split::FirstAxis && linked.parts[0].tensor.rank() >= 3 &&
        (linked.clues.says({"masks"}) || (linked.clues.says({"mask"}) && linked.clues.says({"labels"})));
    const bool single = survey.planeCounts == std::set<Index>{1};
    if (single && mayBeMeant && survey.isFlat() && survey.fillsRegionsBelowOne() && survey.areWholeTimes(kWhite))
        return MaskSet::Type::ScaledIds;
    const bool planar = single || !planes[0].isPacked(MemoryOrder::Interleaved);
    if (ofObjects && planar && survey.areShares())
        return MaskSet::Type::Instances;
    if (single && survey.areWholeTimes(1))
        return named || hasFlatIds(planes[planes.size() / 2]) ? std::optional(MaskSet::Type::Ids) : std::nullopt;
    if (!survey.isFlat())
        return std::nullopt;
    if (single) // Blended by a resize, which is found in the entry itself.
        return hasFlatIds(planes[0]) ? std::optional(MaskSet::Type::Ids) : std::nullopt;

    const bool repeated = survey.set > 0 && survey.grey == survey.set;
    const bool colourPlanes = survey.planeCounts == std::set<Index>{3} || survey.planeCounts == std::set<Index>{4};
    // Instances are 0 or 1; the simplest palettes have 0 and 128.
    const bool palette = !survey.isTwoValued() || (survey.set > 0 && *survey.values.rbegin() != 1 && !planar);
    if (colourPlanes && mayBeMeant && (repeated || palette))
        return repeated ? MaskSet::Type::RepeatedIds : MaskSet::Type::Colours;
    return survey.isTwoValued() && survey.areWholeTimes(1) ? std::optional(MaskSet::Type::Instances) : std::nullopt;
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
    const MaskSurvey survey = surveyOfMasks(masks.m_planes);
    const std::optional<Type> type = contentOfMasks(masks.m_planes, survey, linked);
    if (!type)
        return std::nullopt;
    masks.m_type = *type;
    masks.m_padsWithWhite = survey.values.contains(1);
    return masks;
}

ImageView MaskSet::idsOf(Index item, Index mostSide) const {
    const ImageView planes =
        thinned(m_planes[item], ceilDiv(std::max(m_planes[item].width(), m_planes[item].height()), mostSide));
    if (m_type != Type::Instances)
        return withChannels(planes, 0, 1);
    constexpr float kInside = 0.5; // Where a predicted mask is cut.
    std::vector<std::uint16_t> ids(planes.pixels());
    std::vector<float> row(planes.width());
    for (Index plane = 0; plane < planes.channels(); ++plane) {
        for (Index y = 0; y < planes.height(); ++y) {
            planes.readRow(plane, y, 0, row);
            for (Index x = 0; x < planes.width(); ++x)
                if (row[x] >= kInside && !(m_padsWithWhite && row[x] == kWhite))
                    ids[y * planes.width() + x] = static_cast<std::uint16_t>(plane + 1);
        }
    }
    return viewOf(Tensor::packed(Bytes::owning(std::move(ids)), {DType::UInt16}, {planes.height(), planes.width()}),
                  Layout::HW);
}

ImageView MaskSet::idsToDraw(Index item) const {
    // Detectors take images of up to 1,333 pixels, and this bounds what is kept to 4 MiB an item.
    constexpr Index kMostSide = 1400;
    constexpr std::size_t kMostKept = 128;
    if (m_type != Type::Instances)
        return m_planes[item];
    {
        const std::scoped_lock lock(m_merged->mutex);
        if (const auto kept = m_merged->byItem.find(item); kept != m_merged->byItem.end())
            return kept->second;
    }
    const ImageView ids = idsOf(item, kMostSide);
    const std::scoped_lock lock(m_merged->mutex);
    if (m_merged->byItem.size() >= kMostKept)
        m_merged->byItem.clear();
    return m_merged->byItem[item] = ids;
}

} // namespace ti
