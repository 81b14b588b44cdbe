#include "core/meaning/targets/mask_set.hpp"

#include "core/meaning/label_map.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

/// The planes of each item, for a part that has the pictures' own axes, less the batch and perhaps the channels.
std::vector<ImageView> planesAlongside(const Tensor& part, const InterpretedTensor& pictures) {
    for (const bool withChannel : {false, true}) {
        std::vector<AxisRole> roles;
        Shape shape;
        for (int axis = 0; axis < pictures.axes().rank(); ++axis) {
            const AxisRole role = pictures.axes().roles()[axis];
            if (role != AxisRole::Batch && (withChannel || role != AxisRole::Channel)) {
                roles.push_back(role);
                shape.push_back(role == AxisRole::Channel ? 1 : pictures.tensor.shape[axis]);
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

std::vector<ImageView> planesOfPart(const Tensor& part, const InterpretedTensor& pictures, Index itemsPerPart) {
    if (itemsPerPart > 1)
        return planesAlongside(part, pictures);
    if (part.rank() != 2 && part.rank() != 3)
        return {};
    const bool channelsLast = part.rank() == 3 && part.shape[2] < kSmallestPicture;
    const Layout ofRankThree = channelsLast ? Layout::HWC : Layout::CHW;
    const ImageView view = viewOf(part, part.rank() == 2 ? Layout::HW : ofRankThree);
    return std::min(view.width(), view.height()) < kSmallestPicture ? std::vector<ImageView>{} : std::vector{view};
}

/// What scattered pixels of a few items show.
struct MaskSurvey {
    Index pixels = 0;
    Index flat = 0;
    Index grey = 0; ///< Pixels whose planes all have one value, which is not 0.
    Index set = 0;  ///< Pixels with any value that is not 0.
    std::set<double> values;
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
};

std::optional<MaskSet::Holds> contentOfMasks(const std::vector<ImageView>& planes, bool named) {
    constexpr Index kMostLookedAt = 8;
    MaskSurvey survey;
    const Index count = std::min(std::ssize(planes), kMostLookedAt);
    for (Index number = 0; number < count; ++number)
        survey.add(planes[spread(number, count, std::ssize(planes))]);
    const bool single = survey.planeCounts == std::set<Index>{1};
    if (single && survey.areWholeTimes(1))
        return named || hasFlatIds(planes[planes.size() / 2]) ? std::optional(MaskSet::Holds::Ids) : std::nullopt;
    if (!survey.isFlat())
        return std::nullopt;
    // A matte has many values, and 0 and 1 alone are ids as they stand.
    constexpr std::size_t kMostScaledIds = 160;
    if (single && survey.areWholeTimes(kWhite) && *survey.values.rbegin() <= 1 &&
        survey.values.size() <= kMostScaledIds && named && survey.flat * 20 >= survey.pixels * 17)
        return MaskSet::Holds::ScaledIds;
    if (single) // Blended by a resize, which is found in the entry itself.
        return hasFlatIds(planes[0]) ? std::optional(MaskSet::Holds::Ids) : std::nullopt;
    const bool repeated = survey.set > 0 && survey.grey == survey.set;
    const bool colourPlanes = survey.planeCounts == std::set<Index>{3} || survey.planeCounts == std::set<Index>{4};
    // Instances are 0 or 1; the simplest palettes have 0 and 128.
    const bool palette = !survey.isTwoValued() || (survey.set > 0 && *survey.values.rbegin() != 1 &&
                                                   planes[0].isPacked(MemoryOrder::Interleaved));
    if (colourPlanes && named && (repeated || palette))
        return MaskSet::Holds::Colours;
    return survey.isTwoValued() && survey.areWholeTimes(1) ? std::optional(MaskSet::Holds::Instances) : std::nullopt;
}

} // namespace

std::optional<MaskSet> MaskSet::of(const Tie& tie, const InterpretedTensor& pictures) {
    MaskSet masks;
    masks.named = tie.clues.namesLabelMap();
    const Index items =
        pictures.members.empty() ? viewOf(pictures.tensor, pictures.axes()).items() : std::ssize(pictures.members);
    for (const Tie::Part& part : tie.parts) {
        const std::vector<ImageView> planes = planesOfPart(part.tensor, pictures, items / std::ssize(tie.parts));
        if (planes.empty())
            return std::nullopt;
        masks.m_keys.push_back(part.entry->name);
        masks.m_planes.insert(masks.m_planes.end(), planes.begin(), planes.end());
    }
    const std::optional<Holds> holds =
        std::ssize(masks.m_planes) == items ? contentOfMasks(masks.m_planes, masks.named) : std::nullopt;
    if (!holds)
        return std::nullopt;
    // Each picture may just happen to have one object.
    const bool perObject =
        tie.way != Tie::Way::FirstAxis && tie.parts[0].tensor.rank() == 3 && tie.clues.says({"masks"});
    masks.m_holds = *holds == Holds::Ids && perObject ? Holds::Instances : *holds;
    return masks;
}

ImageView MaskSet::idsOf(Index item, Index mostSide) const {
    const ImageView planes =
        thinned(m_planes[item], ceilDiv(std::max(m_planes[item].width(), m_planes[item].height()), mostSide));
    if (m_holds != Holds::Instances)
        return withChannels(planes, 0, 1);
    std::vector<std::uint16_t> ids(planes.pixels());
    std::vector<float> row(planes.width());
    for (Index plane = 0; plane < planes.channels(); ++plane) {
        for (Index y = 0; y < planes.height(); ++y) {
            planes.readRow(plane, y, 0, row);
            for (Index x = 0; x < planes.width(); ++x)
                if (row[x] != 0)
                    ids[y * planes.width() + x] = static_cast<std::uint16_t>(plane + 1);
        }
    }
    return viewOf(Tensor::packed(Bytes::owning(std::move(ids)), {DType::UInt16}, {planes.height(), planes.width()}),
                  Layout::HW);
}

ImageView MaskSet::idsToDraw(Index item) const {
    // Detectors take pictures of up to 1,333 pixels, and this bounds what is kept to 4 MiB an item.
    constexpr Index kMostSide = 1400;
    constexpr std::size_t kMostKept = 128;
    if (m_holds != Holds::Instances)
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
