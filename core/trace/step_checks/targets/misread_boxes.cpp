#include "core/meaning/targets/box_reading.hpp"
#include "core/trace/step_checks/step_check.hpp"
#include "core/trace/targets/routes.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// The tables that one line takes to be in one format.
struct Use {
    Index step = 0;
    BoxForm form = BoxForm::Xyxy;
    bool isDeclared = false;
    std::vector<BoxesOfImage> tables;
};

std::vector<BoxNumbers> boxesAt(const Step& table, Index column) {
    const std::vector<double> values = table.values.value().values();
    std::vector<BoxNumbers> boxes;
    for (std::size_t row = column; row + 4 <= values.size(); row += table.shape.back())
        boxes.push_back({values[row], values[row + 1], values[row + 2], values[row + 3]});
    return boxes;
}

bool isConversion(const std::vector<BoxNumbers>& before, BoxForm from, const std::vector<BoxNumbers>& after) {
    const auto converts = [&](BoxForm to) {
        return to != from && std::ranges::equal(before, after, [&](const BoxNumbers& one, const BoxNumbers& other) {
                   return std::ranges::equal(
                       Corners::of(one, {from}, {}).numbers({to}, {}), other,
                       [](double a, double b) { return std::abs(a - b) <= 1e-4 * (1 + std::abs(a)); });
               });
    };
    return before != after && std::ranges::any_of(kBoxForms, converts);
}

/// The largest image of the step's pass. Boxes that leave it leave any of them.
Sides largestImageWith(const Trace& trace, const Step& table) {
    Sides largest{0, 0};
    for (const Index number : trace.stepsOf(table.pass))
        if (const Step& step = trace.steps[number]; step.inspection && step.role != StepRole::Batch)
            largest = {std::max(largest.width, sidesOf(step).width), std::max(largest.height, sidesOf(step).height)};
    return largest.width > 0 ? largest : kBoundlessImage;
}

std::vector<Use> usesOfFormats(const Trace& trace) {
    std::vector<Use> uses;
    const auto add = [&](const Step& step, BoxForm form, bool isDeclared, std::vector<BoxNumbers> boxes) {
        auto use = std::ranges::find_if(
            uses, [&](const Use& one) { return trace.steps[one.step].site.isAt(step.site) && one.form == form; });
        Use& own = use == uses.end() ? uses.emplace_back(Use{step.number, form, isDeclared}) : *use;
        std::erase_if(boxes, isPaddingBox);
        own.tables.push_back({largestImageWith(trace, step), boxes});
    };
    for (const Step& step : trace.steps) {
        if (step.kind != Kind::Boxes || !step.isTable() || !step.library.empty())
            continue;
        const Step* before =
            step.from && trace.steps[*step.from].kind == Kind::Boxes ? &trace.steps[*step.from] : nullptr;
        if (step.declaredForm && (before == nullptr || !before->declaredForm))
            add(step, *step.declaredForm, true, boxesAt(step, 0));
        for (Index column = 0; before != nullptr && column + 4 <= before->shape.back(); ++column) {
            const std::vector<BoxNumbers> given = boxesAt(*before, column);
            for (const BoxForm from : kBoxForms)
                if (isConversion(given, from, boxesAt(step, 0)) ||
                    isConversion(given, from, boxesAt(step, step.shape.back() - 4)))
                    add(step, from, false, given);
        }
    }
    return uses;
}

/// A line takes boxes in a format in which many are invalid, though all are valid in another.
std::vector<Finding> findBoxFormat(const Trace& trace) {
    // In the wrong format, about half of the boxes leave their image.
    constexpr double kManyInvalid = 0.15;
    std::vector<Finding> findings;
    for (const Use& use : usesOfFormats(trace)) {
        const BoxReading reading = readBoxFormat(use.tables);
        const BoxFormat taken{use.form, reading.format.normalized};
        double boxes = 0;
        for (const BoxesOfImage& table : use.tables)
            boxes += static_cast<double>(table.boxes.size());
        const double invalid = invalidShareOf(taken, use.tables);
        if (!reading.fits || reading.format == taken || invalid < kManyInvalid || invalid * boxes < 1.5)
            continue;
        const std::string fitting(nameOf(reading.format.form));
        const std::string kind = reading.decided ? fitting : fitting + " or another format";
        findings.push_back(
            {.id = FindingId::BoxFormat,
             .basis = FindingBasis::Verified,
             .title = fmt::format("the boxes are {} as {}, but they are {}", use.isDeclared ? "declared" : "converted",
                                  nameOf(use.form), kind),
             .evidence = {"read as {stated}, {invalid} of them are inside out or leave their image. Read as {fitting}, "
                          "they are valid.",
                          {Fact::word("stated", taken.title()), Fact::share("invalid", invalid),
                           Fact::word("fitting", reading.format.title())}},
             .fix = {use.isDeclared ? fmt::format("Convert them from {} first, or declare that format.", fitting)
                                    : fmt::format("Convert them from {} here.", fitting)},
             .step = use.step});
    }
    for (const TracedSample& sample : findings.empty() ? std::span(trace.samples) : std::span<const TracedSample>())
        for (const TargetFit& fit : sample.targets)
            if (fit.result == TargetFit::Result::TakenForCorners)
                findings.push_back({.id = FindingId::BoxFormat,
                                    .basis = FindingBasis::Verified,
                                    .title = "these boxes have a width and a height, but are moved as xyxy",
                                    .evidence = {"read as two corners, some are inside out, and they leave their "
                                                 "objects once the image is moved."},
                                    .fix = {"Convert them to xyxy where they are read: x2, y2 = x + w, y + h."},
                                    .step = fit.culprit});
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kBoxFormat{.run = findBoxFormat};

} // namespace ti
