#include "core/base/text.hpp"
#include "core/meaning/texture.hpp"
#include "core/trace/step_checks/step_check.hpp"

#include <set>

namespace ti {
namespace {

/// Whether the first item's elements follow one another as they did, whatever their type has become.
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

Problem scrambling(const Inspection& a, const Inspection& b, bool onlyReshapes) {
    Problem problem{{.id = FindingId::ScrambledAxes,
                     .severity = Severity::Fault,
                     .title = "the axes are scrambled",
                     .evidence = {"a reshape keeps the order of memory. Going from {from} to {to} needs a transpose.",
                                  {Fact::word("from", nameOf(a.layout())), Fact::word("to", nameOf(b.layout()))}},
                     .fix = {"Transpose instead of reshaping."}}};
    if (!onlyReshapes || a.view.bounds() != b.view.bounds() || a.tensor.rank() > b.tensor.rank() ||
        a.axes().order() == b.axes().order())
        return problem;
    problem.place = FixPlace::Instead;
    problem.fix.pipeline = movingChannels(a, b);
    return problem;
}

Problem shearing(const Inspection& a, const Inspection& b) {
    const std::string fix =
        a.view.itemSize() != b.view.itemSize()
            ? "Resize an image with cv2.resize or Pillow. NumPy's resize only refills the memory."
            : fmt::format("Keep the shape {}, which has the height before the width. To turn the image, "
                          "transpose it; to change its size, resize it.",
                          shapeText(a.tensor.shape));
    return {{.id = FindingId::WrongRowLength,
             .severity = Severity::Fault,
             .title = "the rows are cut at the wrong length",
             .evidence = {"rows of {row_length} pixels are read as rows of {declared}. A reshape neither turns nor "
                          "resizes an image.",
                          {Fact::count("row_length", a.view.width()), Fact::count("declared", b.view.width())}},
             .fix = {fix}}};
}

} // namespace

std::optional<Problem> findWrongReshape(const Step& before, const Step& after) {
    const Inspection& a = *before.inspection;
    const Inspection& b = *after.inspection;
    // A reshape may as well be what puts a buffer right.
    if (a.harmTo({Harm::Axes, Harm::Rows}) != nullptr || !isImageSized(a.view) || !isImageSized(b.view))
        return std::nullopt;
    const bool isReshape = a.view.channels() == b.view.channels() && keepsSequence(a, b);
    const bool changesOrder = a.view.channels() > 1 && a.axes().order() != b.axes().order();
    if (isReshape && !changesOrder && a.view.width() != b.view.width() &&
        roughnessOf(b.view.item(0)) > roughnessOf(a.view.item(0)))
        return shearing(a, b);
    if ((isReshape && changesOrder && a.view.itemSize() == b.view.itemSize()) ||
        (after.has(CauseId::Scrambled) && after.isExplained()))
        return scrambling(a, b,
                          isReshape && a.tensor.dtype() == b.tensor.dtype() && a.tensor.backend == b.tensor.backend);
    return std::nullopt;
}

} // namespace ti
