#include "core/inspector/folder_audit.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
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
    enum class Tier : std::uint8_t { Unreadable, MissingTensor, Fault, Oddity, None };

    Tier tier = Tier::None;
    int rank = 0; ///< Within the tier.
    std::string title;

    auto operator<=>(const AuditCause&) const = default;

    [[nodiscard]] static AuditCause unreadable() { return {Tier::Unreadable, 0, "Cannot be read"}; }
    [[nodiscard]] static AuditCause none(std::string title) { return {Tier::None, 0, std::move(title)}; }
    [[nodiscard]] static AuditCause of(FindingId fault) {
        return {Tier::Fault, static_cast<int>(fault), capitalized(shortTitleOf(fault))};
    }
    [[nodiscard]] static AuditCause of(Oddity oddity) {
        return {Tier::Oddity, static_cast<int>(oddity), std::string(titleOf(oddity))};
    }
    [[nodiscard]] static AuditCause of(const CheckResult& result) {
        if (result.status() == CheckResult::Status::Rejected)
            return unreadable();
        const auto failed = std::ranges::find(result.rules, Outcome::Fail, &RuleResult::outcome);
        if (failed == result.rules.end())
            return none("Meet the contract");
        if (!failed->rule)
            return {Tier::MissingTensor, 0, "A tensor is missing"};
        const RuleKey key = failed->rule->key();
        return {Tier::Fault, static_cast<int>(kindOf(key).stage),
                key == RuleKey::Finite ? "NaN or Inf" : fmt::format("Fails the {} rule", nameOf(key))};
    }

    [[nodiscard]] ReportOutcome outcome() const {
        if (tier == Tier::None)
            return ReportOutcome::Clear;
        return tier == Tier::Oddity ? ReportOutcome::Suspect : ReportOutcome::Fault;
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
    CheckResult result; ///< Only why it was rejected, or else its figures.
    /// Nothing if it cannot be read, or if its dtype and shape are a guess.
    std::optional<FileTraits> traits;
    std::optional<FindingId> worstFault;
    std::vector<std::string> faults;
    std::vector<std::string> remarks; ///< Told, but no cause for a group.
};

/// One file's colours mislead too often to be remarked on in a folder, so the order is left to the majority.
bool restsOnColours(const Finding& finding) {
    return finding.id == FindingId::LooksBgr || finding.id == FindingId::ConstantsOrder;
}

std::string clauseOf(const Finding& finding, Index itemCount) {
    return finding.title + (finding.concernsSomeOf(itemCount) ? ", in " + numbered("item", finding.items) : "");
}

FileSummary summaryOfInspected(const Inspection& inspection, Index number, Index count) {
    FileSummary summary;
    const TensorRules noRules;
    CheckedTensor(noRules, inspection, true).addTo(summary.result);
    if (inspection.hasFault())
        summary.worstFault = inspection.findings.front().id;
    for (const Finding& finding : inspection.findings)
        if (finding.isRaised() && !restsOnColours(finding))
            (finding.isFault() ? summary.faults : summary.remarks)
                .push_back(clauseOf(finding, inspection.view.items()));
    if (inspection.tensor.guessed)
        summary.remarks.emplace_back("not compared, since its dtype and shape are a guess");
    else
        summary.traits = FileTraits::of(inspection, number, count);
    return summary;
}

FileSummary summaryOfFile(const Inspector& inspector, const FileList& files, Index number) {
    const std::string& path = files.paths[number];
    try {
        const InspectedSample inspected =
            inspector.inspect(inspector.load(inspector.open(pathOf(path))), {.reach = Reach::Stored});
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
    AuditCause worst = AuditCause::none(majority.exists() ? "Like the majority" : "No fault found");
    if (file.worstFault)
        worst = AuditCause::of(*file.worstFault);
    std::vector<std::string> details = file.faults;
    if (file.traits) {
        for (const Oddity oddity : majority.odditiesOf(*file.traits)) {
            worst = std::min(worst, AuditCause::of(oddity));
            details.push_back(oddityText(oddity, *file.traits, majority));
        }
    }
    details.insert(details.end(), file.remarks.begin(), file.remarks.end());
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
        // An odd file stays out of the figures, since another recipe would skew the mean and std.
        if (cause.tier == AuditCause::Tier::Fault || cause.tier == AuditCause::Tier::Oddity)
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
