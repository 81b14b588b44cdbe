#include "core/diagnose/detectors/outputs/names_count.hpp"

#include "core/diagnose/detector.hpp"

namespace ti {
namespace {

/// The rows of a text recognizer are steps in time, most of which are its blank. No dictionary lists the blank.
bool areMostlyBlank(const std::vector<TopClasses>& rows, Index classes) {
    const auto isBlank = [&](const TopClasses& row) {
        return !row.empty() && (row[0].id == 0 || row[0].id == classes - 1);
    };
    return rows.size() > 1 && 3 * std::ranges::count_if(rows, isBlank) >= std::ssize(rows);
}

std::optional<Finding> checkNamesOfDetections(const Detections& detections, Index names) {
    if (const std::optional<Index> classes = detections.classes) {
        const bool fits = names == *classes || (detections.hasBackground && names == *classes + 1);
        return fits ? std::nullopt : std::optional(otherNumberOfNames(names, *classes));
    }
    Index highest = 0;
    for (Index item = 0; item < std::ssize(detections.items); ++item)
        for (const Detection& detection : detections.of(item))
            highest = std::max(highest, detection.id);
    if (highest < names)
        return std::nullopt;
    Finding finding = otherNumberOfNames(names, highest + 1);
    finding.evidence = {"there are {names}, and one detection has class {class}.",
                        {Fact::count("names", names, "name"), Fact::count("class", highest)}};
    finding.fix.text = "Use the list of names that this model was trained with.";
    return finding;
}

void detectOtherNumberOfNames(TensorCase& whole) {
    const Inspection& inspection = whole.inspection;
    const ClassNames* given = inspection.choices.classNames.get();
    if (given == nullptr || given->empty() || inspection.isEmpty())
        return;
    const Index names = given->rbegin()->first + 1; // A map may leave out unused ids.
    if (inspection.meaning.detections) {
        if (const std::optional<Finding> finding = checkNamesOfDetections(*inspection.meaning.detections, names))
            whole.report(*finding);
        return;
    }
    const Index classes = inspection.tensor.rank() > 0 ? inspection.tensor.shape.back() : 1;
    const bool isDictionary = names < classes && areMostlyBlank(inspection.meaning.values.top, classes);
    if (names != classes && !isDictionary)
        whole.report(otherNumberOfNames(names, classes));
}

} // namespace

Finding otherNumberOfNames(Index names, Index classes) {
    std::string fix = fmt::format("Use the list of {} names that this model was trained with.", classes);
    if (names + 1 == classes)
        fix += " If its first class is the background, put a name for that in front.";
    // Names beyond the last class may do no harm.
    const bool isShort = names < classes;
    return {.id = FindingId::NamesCount,
            .basis = isShort ? FindingBasis::Fact : FindingBasis::Inferred,
            .title =
                isShort ? "the class names do not cover the model's classes" : "the class names may be another model's",
            .evidence = {"there are {names} for {classes} classes, so a class can get another's name.",
                         {Fact::count("names", names, "name"), Fact::count("classes", classes)}},
            .fix = Action::advice(fix, "The names have to change, and not the tensor.")};
}

const Detectors detectors::kNamesCount{
    .tensor = TensorDetector{TensorScope::Reading, {Kind::Scores, Kind::Detections}, detectOtherNumberOfNames}};

} // namespace ti
