#include "core/meaning/targets/ringing.hpp"
#include "core/trace/step_checks/step_check.hpp"
#include "core/trace/step_checks/targets/mask_steps.hpp"

namespace ti {
namespace {

using MaskPath = std::vector<const Step*>;

bool scalesBy255(const Step& step) {
    return step.callsAny({"to_tensor", "ToTensor"}) || step.name == "ToTensor" || step.operations.contains("divide");
}

template <class Test>
double shareOf(const Step& mask, const Test& holds) {
    const ImageView plane = mask.inspection->view.item(0);
    std::vector<double> row(plane.width());
    Index count = 0;
    for (Index y = 0; y < plane.height(); ++y) {
        plane.readRow(0, y, 0, row);
        count += std::ranges::count_if(row, holds);
    }
    return static_cast<double>(count) / static_cast<double>(plane.pixels());
}

std::optional<Finding> findCastAfterScaling(const MaskPath& path) {
    const auto source = std::ranges::find_if(path, [](const Step* step) { return holdsSmallIds(*step); });
    const auto scaling =
        std::find_if(source, path.end(), [&](const Step* step) { return step != *source && scalesBy255(*step); });
    const auto cast = std::find_if(scaling, path.end(), [](const Step* step) { return !isFloat(step->dtype); });
    if (cast == path.end() || !holdsSmallIds(**std::prev(scaling)))
        return std::nullopt;
    // Only an id of 255 survives, as a 1. A threshold would keep the other ids too.
    const Step& given = **std::prev(cast);
    const double full = isFloat(given.dtype) ? 1 : kWhite;
    const double ofIds = shareOf(given, [&](double value) { return value > 0 && value < full; });
    const double ofFull = shareOf(given, [&](double value) { return value >= full; });
    if (ofIds == 0 || shareOf(**cast, [](double value) { return value != 0; }) > ofFull + ofIds / 100)
        return std::nullopt;
    return Finding{
        .id = FindingId::IdsLost,
        .basis = FindingBasis::Fact,
        .title = "the mask's class ids are wiped out",
        .evidence = {"they are divided by 255 and then cast to {dtype}, which turns every id below 255 into 0.",
                     {Fact::word("dtype", nameOf((*cast)->dtype))}},
        .fix = {"Keep the mask out of ToTensor and of any division. Use torch.as_tensor(np.array(mask), "
                "dtype=torch.int64)."},
        .step = (*scaling)->number};
}

std::optional<Finding> findRinging(const MaskPath& path) {
    const auto rings = [](const Step* step) {
        const ImageView plane = withChannels(step->inspection->view.item(0), 0, 1);
        return hasJpegRinging({&plane, 1});
    };
    const Step& reader = *path.front();
    if (reader.role != StepRole::Reader || !rings(&reader) || !rings(path.back()))
        return std::nullopt;
    return Finding{.id = FindingId::IdsLost,
                   .basis = FindingBasis::Verified,
                   .title = "the mask was stored as JPEG",
                   .evidence = {"beside its edges it has faint ripples, and they are still in the sample's target."},
                   .fix = {"Store masks as PNG. Until then, threshold them at half as soon as they are read."},
                   .step = reader.number};
}

/// A palette's colours become grey levels such as 38 and 75, which no head has classes for.
std::optional<Finding> findPaletteAsGrey(const MaskPath& path) {
    const auto hasPalette = [](const Step* step) {
        const std::optional<ImageFileInfo>& file = step->inspection->tensor.imageFile;
        return file && !file->palette.empty();
    };
    const auto grey = std::ranges::find_if_not(path, hasPalette);
    if (grey == path.end() || (grey == path.begin() && !(*grey)->file.hasPalette))
        return std::nullopt;
    const double largest = largestClassOf(**grey);
    const bool keepsIds = grey != path.begin() && largest == largestClassOf(**std::prev(grey));
    const bool reachesTarget = path.back()->dtype == DType::Int64 && largestClassOf(*path.back()) == largest;
    // The darkest colour of the usual palette, a dark blue, has this brightness.
    constexpr double kDarkestColour = 14;
    const bool isConverted = grey == path.begin() || (*grey)->isPillow;
    if (keepsIds || !reachesTarget || !isConverted || largest < kDarkestColour)
        return std::nullopt;
    return Finding{
        .id = FindingId::IdsLost,
        .basis = grey == path.begin() ? FindingBasis::Inferred : FindingBasis::Fact,
        .title = "a mask with a palette is read as grey",
        .evidence = {"it gets the brightness of each class's colour, such as {level}, in place of the class's id.",
                     {Fact::number("level", largest)}},
        .fix = {"Read the ids with np.array(Image.open(path)), and do not convert the mask."},
        .step = (*grey)->number};
}

std::vector<Finding> findIdsLost(const Trace& trace) {
    std::vector<Finding> findings;
    for (const MaskPath& path : pathsOfMasks(trace))
        for (const auto find : {findCastAfterScaling, findRinging, findPaletteAsGrey})
            if (const std::optional<Finding> finding = find(path))
                findings.push_back(*finding);
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kIdsLost{.run = findIdsLost};

} // namespace ti
