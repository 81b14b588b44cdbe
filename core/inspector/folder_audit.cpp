#include "core/inspector/folder_audit.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/inspector/inspector.hpp"
#include "core/platform/parallel.hpp"
#include "core/report/check_text.hpp"
#include "core/report/majority_text.hpp"
#include "core/report/verdict.hpp"
#include "core/rules/checked_tensor.hpp"

#include <map>

namespace ti {
namespace {

/// Why a file is in its group. Causes sort from the worst to the best.
struct AuditCause {
    enum class Level : std::uint8_t { Unreadable, MissingTensor, Fault, Outlier, Suspect, None };

    Level level = Level::None;
    int rank = 0; ///< Within the level.
    std::string title;

    auto operator<=>(const AuditCause&) const = default;

    [[nodiscard]] static AuditCause unreadable() { return {Level::Unreadable, 0, "Cannot be read"}; }
    [[nodiscard]] static AuditCause none(std::string title) { return {Level::None, 0, std::move(title)}; }
    [[nodiscard]] static AuditCause of(const Finding& finding) {
        return {finding.isFault() ? Level::Fault : Level::Suspect, static_cast<int>(finding.id),
                capitalized(shortTitleOf(finding.id))};
    }
    [[nodiscard]] static AuditCause of(Outlier outlier) {
        return {Level::Outlier, static_cast<int>(outlier), std::string(titleOf(outlier))};
    }
    [[nodiscard]] static AuditCause of(const CheckResult& result) {
        if (result.status() == CheckResult::Status::Rejected)
            return unreadable();
        if (result.findings.empty())
            return none("Meet the contract");
        const std::optional<RuleKey> broken = ruleKeyOf(result.findings.front().mismatch.value().rule);
        if (!broken)
            return {Level::MissingTensor, 0, "A tensor is missing"};
        const RuleKey key = *broken;
        return {Level::Fault, static_cast<int>(kindOf(key).stage),
                key == RuleKey::Finite ? "NaN or Inf" : fmt::format("Fails the {} rule", nameOf(key))};
    }

    [[nodiscard]] Outcome outcome() const {
        if (level == Level::None)
            return Outcome::Clear;
        return level > Level::Fault ? Outcome::Suspect : Outcome::Fault;
    }
};

using FilesByCause = std::map<AuditCause, std::vector<AuditedFile>>;

std::vector<AuditGroup> groupsOf(FilesByCause byCause) {
    std::vector<AuditGroup> groups;
    for (auto& [cause, files] : byCause)
        groups.push_back({cause.title, cause.outcome(), std::move(files)});
    return groups;
}

/// The little that is kept of a file once it has been inspected.
struct FileSummary {
    CheckResult result; ///< Holds only the reason for a rejection, or else the channel statistics.
    /// Nothing if it cannot be read, or if its dtype and shape are a guess.
    std::optional<FileTraits> traits;
    std::optional<AuditCause> worstFinding;
    std::vector<std::string> details;
};

FileSummary summaryOfInspected(const Inspection& inspection, Index number, Index count) {
    FileSummary summary;
    const TensorRules noRules;
    CheckedTensor(noRules, inspection.asStored(), EvidenceSource::Expectation).addTo(summary.result);
    for (const Finding& finding : inspection.findings) {
        // In a large folder, some files look like BGR by chance. So the channel order is left to the majority.
        if (!finding.isRaised() || finding.kind().topic == Topic::Order)
            continue;
        // The same goes for any other guess, so that is mentioned, but does not set the file apart.
        const bool isGuess = !finding.isFault() && finding.basis == FindingBasis::Inferred;
        if (!summary.worstFinding && !isGuess)
            summary.worstFinding = AuditCause::of(finding);
        summary.details.push_back(finding.title + finding.where(inspection.view.items()));
    }
    if (inspection.tensor.guessed)
        summary.details.emplace_back("not compared, since its dtype and shape are a guess");
    else
        summary.traits = FileTraits::of(inspection.asStored(), number, count);
    return summary;
}

FileSummary summaryOfFile(const Inspector& inspector, const FileList& files, Index number) {
    const std::string& path = files.paths[number];
    try {
        const InspectedSample inspected =
            inspector.inspect(inspector.load(inspector.open(pathOf(path))), {.reach = Reach::Sample});
        return Inspector::read(inspected.sources(), [&] {
            return summaryOfInspected(*inspected.inspection, number, std::ssize(files.paths));
        });
    } catch (const InputError& error) {
        return {.result = {path, error.what()}};
    } catch (const std::bad_alloc&) {
        return {.result = {path, "not enough memory"}};
    }
}

/// The worst cause, and the details of all.
std::pair<AuditCause, std::string> judgedAgainst(const Majority& majority, const FileSummary& file) {
    if (file.result.status() == CheckResult::Status::Rejected)
        return {AuditCause::unreadable(), checkDetails(file.result)};
    AuditCause worst =
        file.worstFinding.value_or(AuditCause::none(majority.exists() ? "Like the majority" : "No fault found"));
    std::vector<std::string> details = file.details;
    if (file.traits) {
        for (const Outlier outlier : majority.outliersOf(*file.traits)) {
            worst = std::min(worst, AuditCause::of(outlier));
            details.push_back(outlierText(outlier, *file.traits, majority));
        }
    }
    return {worst, joined(details, "; ")};
}

FolderAudit auditByMajority(const FileList& files, const Control& control) {
    const Inspector quiet(control.silent());
    std::vector<FileSummary> summaries(files.paths.size());
    parallelFor(std::ssize(summaries), control,
                [&](Index number) { summaries[number] = summaryOfFile(quiet, files, number); });

    std::vector<const FileTraits*> compared;
    for (const FileSummary& summary : summaries)
        if (summary.traits)
            compared.push_back(&*summary.traits);
    const Majority majority = Majority::of(compared);

    FilesByCause byCause;
    AuditTotals totals{.skipped = files.skipped};
    for (std::size_t number = 0; number < summaries.size(); ++number) {
        auto [cause, details] = judgedAgainst(majority, summaries[number]);
        // An outlier stays out of the statistics, since another recipe would skew the mean and std.
        if (cause.level != AuditCause::Level::Unreadable && cause.level != AuditCause::Level::None)
            ++totals.failed;
        else
            totals.add(summaries[number].result);
        byCause[cause].push_back({files.paths[number], std::move(details)});
    }
    return {groupsOf(std::move(byCause)), std::move(totals),
            majorityText(majority, std::ssize(compared), std::ssize(summaries))};
}

} // namespace

FolderAudit Inspector::auditByCause(const FileList& files, const Contract* contract) const {
    if (contract == nullptr)
        return auditByMajority(files, m_control);
    FilesByCause byCause;
    AuditTotals totals = audit(files, *contract, {}, {}, [&](const CheckResult& result) {
        byCause[AuditCause::of(result)].push_back({result.file, checkDetails(result)});
    });
    return {groupsOf(std::move(byCause)), std::move(totals)};
}

} // namespace ti
