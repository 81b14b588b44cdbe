#include "core/report/audit/audit_text.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::string_view nounOf(const Audit& audit) {
    return audit.tensors > 0 ? "file" : "image";
}

bool hasFinding(const Audit& audit, std::initializer_list<FindingId> ids) {
    return std::ranges::any_of(ids, [&](FindingId id) { return audit.find(id) != nullptr; });
}

/// "9 of 1204 images", or "2 places" for cases that are about no image.
std::string extentOf(const CaseGroup& group, const Audit& audit) {
    std::vector<Index> items;
    std::ranges::transform(group.cases, std::back_inserter(items), &AuditCase::item);
    if (items.front() == AuditCase::kNone)
        return counted(std::ssize(items), "place");
    const auto distinct = std::unique(items.begin(), items.end()) - items.begin();
    return fmt::format("{} of {}", distinct, counted(std::ssize(audit.dataset->items), nounOf(audit)));
}

void addPassedChecks(std::vector<CheckLine>& lines, const Audit& audit) {
    using enum FindingId;
    const Dataset& dataset = *audit.dataset;
    const auto passIf = [&](bool holds, std::string text) {
        if (holds)
            lines.push_back({CheckStatus::Passed, std::move(text)});
    };
    passIf(audit.readable > 0, counted(audit.readable, nounOf(audit)) + " can be read.");
    const bool hasLabels = dataset.layout.id != "plain";
    passIf(hasLabels && !hasFinding(audit, {MissingLabel, MissingPicture, BadLabel}),
           "Every image has labels, and every label its image.");
    passIf(!audit.boxSample.empty() && !hasFinding(audit, {BoxFormat, InvertedBoxes, EmptyBoxes, BoxesOutside}),
           "Every box is well formed and inside its image.");
    const bool hasTwoRoles = dataset.roleOf(0) != dataset.roleOf(std::ssize(dataset.items) - 1);
    passIf(hasTwoRoles && !hasFinding(audit, {SplitLeak}), "No copy was found in two splits.");
    passIf(audit.hasContract && !hasFinding(audit, {RuleMismatch}), "No file breaks a rule.");
}

std::string findingText(const Finding& finding, const Audit& audit) {
    const Index shown = finding.isRaised() ? 10 : 3;
    const CaseGroup& group = audit.groupOf(finding);
    const VerdictWords words = verdictOf(finding, audit);
    std::string text =
        fmt::format("\n{}: {} [{}]\n", lowered(words.outcomeLabel), words.sentences(), nameOf(finding.id));
    for (const AuditCase& found : std::span(group.cases).first(std::min(std::ssize(group.cases), shown)))
        text += fmt::format("    {}\n", caseText(found, *audit.dataset));
    if (std::ssize(group.cases) > shown)
        text += fmt::format("    and {} more, which the JSON lists\n", std::ssize(group.cases) - shown);
    return text + (finding.isRaised() ? fmt::format("  fix: {}\n", finding.fix.text) : "");
}

} // namespace

Outcome outcomeOf(const Finding& finding) {
    if (!finding.isRaised())
        return Outcome::Clear;
    return finding.isFault() ? Outcome::Fault : Outcome::Suspect;
}

VerdictWords verdictOf(const Finding& finding, const Audit& audit) {
    std::string weight = finding.isRoutine() ? "Routine" : capitalized(std::string(nameOf(outcomeOf(finding))));
    if (finding.ignored)
        weight = "Ignored";
    return {fmt::format("{} in {}", weight, extentOf(audit.groupOf(finding), audit)), capitalized(finding.title),
            capitalized(finding.evidence.sentence())};
}

VerdictWords verdictOf(const Audit& audit) {
    if (const Finding* worst = audit.leading())
        return verdictOf(*worst, audit);
    if (!audit.isComplete)
        return {"No verdict yet",
                fmt::format("Nothing stands out in the first {}", counted(audit.examined, nounOf(audit)))};
    if (audit.outcome() == Outcome::Unknown)
        return {"Not checked", "No file could be read"};
    return {"Clear",
            fmt::format("Nothing {}stands out among {}",
                        std::ranges::any_of(audit.findings, &Finding::ignored) ? "else " : "",
                        counted(audit.examined, nounOf(audit))),
            audit.usual};
}

std::vector<CheckLine> checklistOf(const Audit& audit) {
    const Dataset& dataset = *audit.dataset;
    std::vector<CheckLine> lines;
    if (audit.isComplete)
        addPassedChecks(lines, audit);
    if (!audit.usual.empty() && audit.leading() != nullptr)
        lines.push_back({std::nullopt, audit.usual});
    const auto skipIf = [&](bool holds, const std::string& text) {
        if (holds)
            lines.push_back({CheckStatus::Skipped, "Not checked: " + text + "."});
    };
    skipIf(!audit.isComplete, "copies, and the images that have not been read yet");
    skipIf(dataset.leftOut > 0,
           counted(dataset.leftOut, "image") + " in no split or list, such as " + printable(dataset.firstLeftOut));
    skipIf(dataset.unreadLabelFiles > 0,
           counted(dataset.unreadLabelFiles, "text file") + " in no known format of labels");
    skipIf(audit.withUncheckedRules > 0, "some rules, in " + counted(audit.withUncheckedRules, "file"));
    skipIf(audit.skippedByDetectors > 0, fmt::format("faults of preprocessing in {}, since a sample had none",
                                                     counted(audit.skippedByDetectors, "image")));
    skipIf(audit.tensors > 0, "copies of tensors that are not exact");
    skipIf(dataset.layout.id != "plain", "whether the labels are true");
    return lines;
}

std::string sizeText(const Audit& audit) {
    return counted(std::ssize(audit.dataset->items), nounOf(audit)) +
           (audit.dataset->boxFormat ? ", " + counted(audit.objects, "object") : "");
}

std::string placeOf(const AuditCase& found, const Dataset& dataset) {
    if (found.file.empty())
        return found.item == AuditCase::kNone ? "" : printable(dataset.items[found.item].image);
    return printable(found.file) + (found.line > 0 ? fmt::format(":{}", found.line) : "");
}

std::string caseText(const AuditCase& found, const Dataset& dataset) {
    std::string text = placeOf(found, dataset);
    if (found.original != AuditCase::kNone && !dataset.isSameFile(found.item, found.original))
        text += " and " + printable(dataset.items[found.original].image);
    // A file that labels a whole split does not say which image is meant.
    if (found.item != AuditCase::kNone && !found.file.empty() &&
        found.file == dataset.splits[dataset.items[found.item].split].labelFile)
        text += ", for " + printable(dataset.items[found.item].image);
    return text + (text.empty() || found.detail.empty() ? "" : ": ") + found.detail;
}

std::string normalizationCode(const Audit& audit) {
    constexpr std::size_t kMostChannels = 16;
    if (audit.channels.empty() || audit.channels.size() > kMostChannels)
        return "";
    std::vector<double> means;
    std::vector<double> deviations;
    for (const Moments& channel : audit.channels) {
        means.push_back(channel.mean);
        deviations.push_back(channel.deviation());
    }
    return fmt::format("mean = {}\nstd = {}", numbersText(means, 3), numbersText(deviations, 3));
}

std::string_view countedInClasses(const Audit& audit) {
    return audit.dataset->boxFormat ? "objects" : "images";
}

std::string classesTable(const Audit& audit, Index mostRows) {
    std::vector<std::vector<std::string>> rows{{"id", "class"}};
    for (const Split& split : audit.dataset->splits)
        rows[0].push_back(split.name);
    // A list of 80 names may be used for a few classes, but one or two with no label are worth seeing.
    const bool listsUnused = std::ssize(audit.classes) <= mostRows;
    Index unused = 0;
    Index others = 0;
    for (const ClassCount& one : audit.classes) {
        if ((one.total() == 0 && !listsUnused) || std::ssize(rows) > mostRows) {
            ++(one.total() == 0 ? unused : others);
            continue;
        }
        std::vector<std::string>& row = rows.emplace_back(std::vector{std::to_string(one.id), one.name});
        for (const Index count : one.bySplit)
            row.push_back(std::to_string(count));
    }
    return alignedRows(rows) + (others > 0 ? fmt::format("  and {} more\n", others) : "") +
           (unused > 0 ? fmt::format("  and {} that no label has\n", unused) : "");
}

std::string auditText(const Audit& audit) {
    constexpr Index kMostClasses = 20;
    const Dataset& dataset = *audit.dataset;
    std::vector<std::string> splits;
    for (std::int32_t number = 0; number < std::ssize(dataset.splits) && dataset.splits.size() > 1; ++number)
        splits.push_back(fmt::format("{} {}", dataset.splits[number].name, std::ssize(dataset.itemsOfSplit(number))));
    std::string text = fmt::format("{}: {}{}\n", dataset.layout.title, sizeText(audit),
                                   splits.empty() ? "" : " (" + joined(splits) + ")");
    if (audit.leading() == nullptr)
        text += fmt::format("\n{}: {}\n", nameOf(audit.outcome()), verdictOf(audit).sentences());
    for (const Finding& finding : audit.findings)
        text += findingText(finding, audit);
    if (!audit.classes.empty())
        text += fmt::format("\n{} of each class:\n{}", countedInClasses(audit), classesTable(audit, kMostClasses));
    if (const std::string code = normalizationCode(audit); !code.empty())
        text += fmt::format("\nfor Normalize, from {}:\n  {}\n", dataset.firstSplit().name,
                            joined(split(code, "\n"), "\n  "));
    text += "\n";
    for (const CheckLine& line : checklistOf(audit))
        text += fmt::format("{}: {}\n", line.status == CheckStatus::Passed ? "ok" : "note", line.text);
    return text + fmt::format("\nnext: {}\n", audit.action.text);
}

} // namespace ti
