#include "core/base/number_text.hpp"
#include "core/meaning/texture.hpp"
#include "core/trace/step_checks/step_check.hpp"

#include <set>

namespace ti {
namespace {

/// Whether the first item's elements are in the same flat order as before, even if their dtype has changed.
bool keepsSequence(const Inspection& a, const Inspection& b) {
    constexpr Index kPlaces = 512;
    // Two images of different sizes may both just start with a plain background.
    constexpr std::size_t kFewestValuesOfPart = 16;
    std::set<double> values;
    for (Index number = 0; number < kPlaces; ++number) {
        const Index place = scatter(number, std::min(a.view.itemSize(), b.view.itemSize()));
        const double value = a.tensor.at(unravel(place, a.tensor.shape));
        if (value != b.tensor.at(unravel(place, b.tensor.shape)))
            return false;
        values.insert(value);
    }
    return a.view.itemSize() == b.view.itemSize() ? !a.statistics.all.isConstant()
                                                  : values.size() >= kFewestValuesOfPart;
}

Finding scrambling(const Inspection& a, const Inspection& b, bool onlyReshapes) {
    Finding finding{.id = FindingId::ScrambledAxes,
                    .basis = FindingBasis::Fact,
                    .title = "the axes are scrambled",
                    .evidence = {"a reshape keeps the order of memory. Going from {from} to {to} needs a transpose.",
                                 {Fact::word("from", nameOf(a.layout())), Fact::word("to", nameOf(b.layout()))}},
                    .fix = {"Transpose instead of reshaping."}};
    if (!onlyReshapes || a.view.bounds() != b.view.bounds() || a.tensor.rank() > b.tensor.rank() ||
        a.axes().order() == b.axes().order())
        return finding;
    finding.place = FixPlace::Instead;
    finding.fix.pipeline = movingChannels(a, b);
    return finding;
}

Finding shearing(const Inspection& a, const Inspection& b) {
    const std::string fix =
        a.view.itemSize() != b.view.itemSize()
            ? "Resize an image with cv2.resize or Pillow. NumPy's resize only refills the memory."
            : fmt::format("Keep the shape {}, which has the height before the width. To turn the image, "
                          "transpose it; to change its size, resize it.",
                          shapeText(a.tensor.shape));
    return {.id = FindingId::WrongRowLength,
            .basis = FindingBasis::Fact,
            .title = "the rows are cut at the wrong length",
            .evidence = {"rows of {row_length} pixels are read as rows of {declared}. A reshape neither turns nor "
                         "resizes an image.",
                         {Fact::count("row_length", a.view.width()), Fact::count("declared", b.view.width())}},
            .fix = {fix}};
}

/// A reshape of an already garbled buffer may well be its fix.
bool areIntactImages(const Inspection& a, const Inspection& b) {
    return a.harmTo({Harm::Axes, Harm::Rows}) == nullptr && isImageSized(a.view) && isImageSized(b.view);
}

bool isReshape(const Inspection& a, const Inspection& b) {
    return a.view.channels() == b.view.channels() && keepsSequence(a, b);
}

bool movesChannelAxis(const Inspection& a, const Inspection& b) {
    return a.view.channels() > 1 && a.axes().order() != b.axes().order();
}

std::optional<Finding> findShearingReshape(const Step& before, const Step& after) {
    const Inspection& a = *before.inspection;
    const Inspection& b = *after.inspection;
    if (!areIntactImages(a, b) || movesChannelAxis(a, b) || a.view.width() == b.view.width() || !isReshape(a, b))
        return std::nullopt;
    return roughnessOf(b.view.item(0)) > roughnessOf(a.view.item(0)) ? std::optional(shearing(a, b)) : std::nullopt;
}

std::optional<Finding> findScramblingReshape(const Step& before, const Step& after) {
    const Inspection& a = *before.inspection;
    const Inspection& b = *after.inspection;
    // The frames of a clip may end up where an image has its channels.
    if (!areIntactImages(a, after.has(CauseId::Scrambled) ? a : b))
        return std::nullopt;
    const bool reshapes = isReshape(a, b);
    const bool standsForTranspose = reshapes && movesChannelAxis(a, b) && a.view.itemSize() == b.view.itemSize();
    if (!standsForTranspose && !(after.has(CauseId::Scrambled) && after.isExplained()))
        return std::nullopt;
    if (findShearingReshape(before, after))
        return std::nullopt;
    return scrambling(a, b, reshapes && a.tensor.dtype() == b.tensor.dtype() && a.tensor.backend == b.tensor.backend);
}

} // namespace

const StepChecks stepChecks::kScrambledAxes{.change = findScramblingReshape};
const StepChecks stepChecks::kWrongRowLength{.change = findShearingReshape};

} // namespace ti
