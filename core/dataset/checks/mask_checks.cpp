#include "core/dataset/checks/mask_checks.hpp"

#include "core/base/english.hpp"
#include "core/rules/majority/majority.hpp"

#include <fmt/core.h>

#include <numeric>
#include <set>

namespace ti {
namespace {

/// VOC and Cityscapes mark the pixels that no loss should count with this value.
constexpr std::int32_t kVoidId = 255;

/// A mask has long runs of one value, so only a change is looked up. Empty if it has more values than classes could.
template <class Read>
std::set<std::int32_t> distinctValues(Index pixels, const Read& valueAt) {
    constexpr std::size_t kMostIds = 128;
    std::set<std::int32_t> values;
    std::int32_t last = -1;
    for (Index at = 0; at < pixels && values.size() <= kMostIds; ++at)
        if (const std::int32_t value = valueAt(at); value != std::exchange(last, value))
            values.insert(value);
    return values.size() > kMostIds ? std::set<std::int32_t>() : values;
}

constexpr std::int32_t kGreyStep = 0x010101;

using Masks = std::vector<std::optional<MaskFacts>>;

/// Class ids are rarely just below 255, and a smoothed or compressed edge always has such values.
bool hasSoftEdges(const Tensor& bytes) {
    constexpr int kNearlyWhite = 224;
    constexpr int kNearlyBlack = 32;
    constexpr Index kFewestNearlyWhite = 4;
    std::array<Index, kVoidId + 1> counts{};
    for (const std::uint8_t value : std::span(bytes.bytes.octets(), bytes.size()))
        ++counts[value];
    const Index between = std::reduce(counts.begin() + kNearlyBlack, counts.begin() + kNearlyWhite);
    const auto nearlyWhite = std::count_if(counts.begin() + kNearlyWhite, counts.end() - 1, std::identity());
    return nearlyWhite >= kFewestNearlyWhite && isClearlyMost(bytes.size() - between, bytes.size());
}

void reportJpegMasks(const Dataset& dataset, Masks& masks, DefectLog& log) {
    const auto isSoftJpeg = [](const std::optional<MaskFacts>& mask) { return mask && mask->isJpeg && mask->isSoft; };
    const bool areUsual = 2 * std::ranges::count_if(masks, isSoftJpeg) > std::ssize(masks);
    for (Index item = 0; item < std::ssize(masks); ++item) {
        if (!masks[item] || !masks[item].value().isJpeg)
            continue;
        log.add(areUsual ? Defect::BinaryJpegMask : Defect::JpegMask, {item, "", dataset.items[item].mask});
        if (!isSoftJpeg(masks[item]) || !areUsual)
            masks[item].reset();
    }
}

/// Interpolation gives one mask many values of its own, which lie between the ids that masks share.
void reportBlendedMasks(const Dataset& dataset, std::vector<std::vector<std::int32_t>>& idsOfItem, DefectLog& log) {
    constexpr Index kFewestOwn = 4;
    std::map<std::int32_t, Index> masksWith;
    for (const std::vector<std::int32_t>& ids : idsOfItem)
        for (const std::int32_t id : ids)
            ++masksWith[id];
    std::map<std::int32_t, Index> shared = masksWith;
    std::erase_if(shared, [](const auto& one) { return one.second == 1; });
    for (Index item = 0; !shared.empty() && item < std::ssize(idsOfItem); ++item) {
        std::vector<Index> own;
        std::ranges::copy_if(idsOfItem[item], std::back_inserter(own),
                             [&](std::int32_t id) { return masksWith[id] == 1 && id < shared.rbegin()->first; });
        if (std::ssize(own) < kFewestOwn || 2 * own.size() < shared.size())
            continue;
        log.add(Defect::BlendedMask,
                {item, "no other mask has its " + numbered("value", own), dataset.items[item].mask});
        idsOfItem[item].clear();
    }
}

/// In a dataset of binary masks, some mark their object with 1 and others with 255.
void reportOtherMaskValue(const Dataset& dataset, std::vector<std::vector<std::int32_t>>& idsOfItem, DefectLog& log) {
    std::map<std::int32_t, std::vector<Index>> itemsByValue;
    for (Index item = 0; item < std::ssize(idsOfItem); ++item) {
        std::vector<std::int32_t> ids = idsOfItem[item];
        std::erase(ids, 0);
        if (ids.size() > 1)
            return;
        if (!ids.empty())
            itemsByValue[ids[0]].push_back(item);
    }
    if (itemsByValue.size() != 2 || !itemsByValue.contains(1) || !itemsByValue.contains(kVoidId))
        return;
    const auto [rare, usual] =
        itemsByValue[1].size() < itemsByValue[kVoidId].size() ? std::pair(1, kVoidId) : std::pair(kVoidId, 1);
    for (const Index item : itemsByValue[rare]) {
        log.add(Defect::OtherMaskValue,
                {item, fmt::format("{}, where most have {}", rare, usual), dataset.items[item].mask});
        idsOfItem[item].clear();
    }
}

void reportGreyAmongPalette(const Dataset& dataset, std::vector<std::optional<MaskFacts>>& masks, DefectLog& log) {
    const auto has = [](const std::optional<MaskFacts>& mask, ImageStorage::Colours colours) {
        return mask && mask->storage.colours == colours;
    };
    std::set<std::int32_t> paletteIds;
    Index withPalette = 0;
    for (const std::optional<MaskFacts>& mask : masks)
        if (has(mask, ImageStorage::Colours::Palette)) {
            ++withPalette;
            paletteIds.insert(mask.value().ids.begin(), mask.value().ids.end());
        }
    if (!isClearlyMost(withPalette, std::ssize(masks) - std::count(masks.begin(), masks.end(), std::nullopt)))
        return;
    for (Index item = 0; item < std::ssize(masks); ++item) {
        if (!has(masks[item], ImageStorage::Colours::Grey))
            continue;
        std::vector<Index> others;
        std::ranges::set_difference(masks[item].value().ids, paletteIds, std::back_inserter(others));
        if (others.empty())
            continue;
        log.add(Defect::GreyMask,
                {item, "no other mask has its " + numbered("value", others), dataset.items[item].mask});
        masks[item].reset();
    }
}

} // namespace

std::optional<MaskFacts> MaskFacts::of(const Tensor& mask) {
    const std::optional<ImageStorage> storage = ImageStorage::of(mask);
    if (!storage)
        return std::nullopt;
    const bool hasPalette = storage->colours == ImageStorage::Colours::Palette;
    const Tensor values = coloursOf(mask, hasPalette ? ImageStorage{ImageStorage::Colours::Grey} : *storage);
    const Index channels = values.shape[2];
    const Index pixels = values.size() / channels;
    const std::uint8_t* bytes = values.bytes.octets();
    const auto* words = reinterpret_cast<const std::uint16_t*>(bytes);
    std::set<std::int32_t> ids;
    if (storage->has16Bits)
        ids = distinctValues(pixels, [&](Index at) { return words[at * channels]; });
    else if (channels == 1)
        ids = distinctValues(pixels, [&](Index at) { return bytes[at]; });
    else
        ids = distinctValues(pixels, [&](Index at) {
            return static_cast<std::int32_t>(colourOf(bytes[3 * at], bytes[3 * at + 1], bytes[3 * at + 2], 0));
        });
    // Only a mask with more values than most have classes is worth a second pass.
    constexpr std::size_t kMostIdsIfSharp = 6;
    const bool mayBeSoft = !storage->has16Bits && !hasPalette && (ids.empty() || ids.size() > kMostIdsIfSharp);
    const auto isGrey = [&](std::int32_t id) { return channels == 1 || id % kGreyStep == 0; };
    if (mayBeSoft && std::ranges::all_of(ids, isGrey) && hasSoftEdges(values))
        return MaskFacts{.storage = *storage, .ids = {0, kVoidId}, .isSoft = true};
    return MaskFacts{*storage, {ids.begin(), ids.end()}, channels == 3 && !storage->has16Bits};
}

MaskClasses MaskClasses::of(const Dataset& dataset, std::vector<std::optional<MaskFacts>> masks, DefectLog& log) {
    reportJpegMasks(dataset, masks, log);
    reportGreyAmongPalette(dataset, masks, log);
    const auto showsColour = [](const std::optional<MaskFacts>& mask) {
        return mask && mask->hasColours &&
               std::ranges::any_of(mask->ids, [](std::int32_t id) { return id % kGreyStep != 0; });
    };
    const bool areColours = std::ranges::any_of(masks, showsColour);
    MaskClasses classes;
    std::set<std::int32_t> all;
    for (std::optional<MaskFacts>& mask : masks) {
        std::vector<std::int32_t>& ids = classes.ofItem.emplace_back();
        if (!mask || (areColours && !mask->hasColours))
            continue;
        ids = std::move(mask->ids);
        for (std::int32_t& id : ids)
            id /= mask->hasColours && !areColours ? kGreyStep : 1;
        all.insert(ids.begin(), ids.end());
    }
    if (areColours) {
        std::map<std::int32_t, std::int32_t> numbers;
        for (const std::int32_t colour : all) {
            numbers[colour] = static_cast<std::int32_t>(classes.names.size());
            classes.names[numbers[colour]] = fmt::format("#{:06x}", colour);
        }
        for (std::vector<std::int32_t>& ids : classes.ofItem)
            std::ranges::transform(ids, ids.begin(), [&](std::int32_t colour) { return numbers[colour]; });
        return classes;
    }
    reportBlendedMasks(dataset, classes.ofItem, log);
    reportOtherMaskValue(dataset, classes.ofItem, log);
    // In a binary mask, 255 is the object.
    const auto hasOtherId = [](const std::vector<std::int32_t>& ids) {
        return std::ranges::any_of(ids, [](std::int32_t id) { return id != 0 && id != kVoidId; });
    };
    if (std::ranges::any_of(classes.ofItem, hasOtherId))
        for (std::vector<std::int32_t>& ids : classes.ofItem)
            std::erase(ids, kVoidId);
    return classes;
}

} // namespace ti
