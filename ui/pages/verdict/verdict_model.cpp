#include "ui/pages/verdict/verdict_model.hpp"

#include "core/base/strings.hpp"
#include "core/report/check_text.hpp"
#include "core/report/model_text.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"

namespace ti::ui {
namespace {

using VerdictLine = VerdictModel::Line;

VerdictWords wordsWhileWaiting(const Document* document) {
    if (document != nullptr && !document->busy())
        return {"No verdict", "The scan was cancelled", "Press F5 to run it again."};
    if (document == nullptr || document->inspection() == nullptr)
        return {"No verdict yet", "Reading the file...", ""};
    return {"No verdict yet", "Scanning every element...", "The image is provisional until the exact figures are in."};
}

std::optional<VerdictLine> noticeOf(const Document& document) {
    const Document::Content& content = document.content();
    if (!document.staleness().isEmpty())
        return VerdictLine{Tone::Suspect, QObject::tr("Stale: this is the last good version."), document.staleness()};
    if (!content.source->isDump())
        return std::nullopt;
    const QString reading = qs(content.source->dumpReadings()[0].description());
    if (content.tensor->guessed)
        return VerdictLine{Tone::Suspect, QObject::tr("No header: %1 is a guess.").arg(reading)};
    return VerdictLine{Tone::Neutral, QObject::tr("No header: read as %1.").arg(reading)};
}

VerdictLine lineOf(const Finding& finding, const Inspection& inspection) {
    const VerdictWords words = verdictOf(finding, inspection);
    VerdictLine line{toneOf(finding), qs(words.title), qs(words.detail), qs(nameOf(finding.id))};
    if (finding.region || (!finding.items.empty() && inspection.view.items() > 1)) {
        line.show = [finding](Document& document) { showFinding(document, finding); };
    } else if (!finding.tensor.empty() && finding.items.empty()) {
        line.show = [key = finding.tensor](Document& document) {
            if (document.content().source->find(key) != nullptr)
                document.selectEntry(key);
        };
    }
    return line;
}

QString wayTo(const Finding& finding, const Inspection& inspection) {
    if (!finding.tensor.empty() && finding.items.empty())
        return QObject::tr("Open that entry");
    if (finding.items.empty() || inspection.view.items() == 1)
        return QObject::tr("Show where");
    return finding.items.size() == 1 ? QObject::tr("Show item %1").arg(finding.items[0])
                                     : QObject::tr("Show them in turn");
}

/// The entry may first have to be loaded, so the place is worked out once it is in.
void showRule(Document& document, const Mismatch& rule) {
    const auto point = [&document, index = rule.index] {
        if (index)
            document.changeView([&](ViewState& view) { view.pointAt(*index, *document.inspection()); });
    };
    if (document.content().entry->name == rule.entry)
        return point();
    QObject::connect(&document, &Document::contentChanged, &document, point, Qt::SingleShotConnection);
    document.selectEntry(rule.entry);
}

VerdictLine lineOfBrokenRule(const Finding& broken) {
    const Mismatch& mismatch = broken.mismatch.value();
    VerdictLine line{
        toneOf(broken), qs(mismatchText(broken)), {}, qs(fmt::format("{} {}", broken.tensor, nameOf(mismatch.rule)))};
    if (broken.source == EvidenceSource::Contract && mismatch.rule != Check::Missing)
        line.show = [mismatch](Document& document) { showRule(document, mismatch); };
    return line;
}

void addFindings(VerdictModel& model, const Inspection& inspection, const Finding* leading) {
    for (const Finding& finding : inspection.findings) {
        if (finding.id == FindingId::RuleMismatch) {
            model.problems.push_back(lineOfBrokenRule(finding));
            continue;
        }
        VerdictLine line = lineOf(finding, inspection);
        if (!finding.isRaised()) {
            model.evidence.push_back(line);
            if (!finding.channels.empty()) // The grid marks them, so the verdict must not be silent on them.
                model.checks.push_back({Tone::Neutral, line.detail});
            continue;
        }
        model.evidence.push_back({line.tone, line.text, line.detail + " " + qs(finding.fix.text)});
        line.detail.clear();
        if (&finding == leading)
            model.worst = VerdictLine{.text = wayTo(finding, inspection), .name = line.name, .show = line.show};
        else
            model.problems.push_back(line);
    }
}

void addRules(VerdictModel& model, const CheckResult& check, const QString& contractName) {
    const bool passes = check.status() == CheckResult::Status::Pass;
    const QString status = passes ? QObject::tr("Meets %1") : QObject::tr("Fails %1");
    model.checks.insert(model.checks.begin(), {passes ? Tone::Good : Tone::Fault, status.arg(shownNameOf(contractName)),
                                               qs(check.reason), "contractStatus"});
    for (const CheckRecord& record : check.coverage.records) {
        const QString name = qs(fmt::format("{} {}", record.tensor, nameOf(record.check)));
        if (record.status == CheckStatus::Passed)
            model.otherRules.push_back({Tone::Good, name + ": " + qs(record.expected), {}, name});
        else if (record.status == CheckStatus::Skipped)
            model.otherRules.push_back(
                {Tone::Unchecked, QObject::tr("%1 is not checked, as %2").arg(name, qs(record.reason)), {}, name});
    }
}

} // namespace

VerdictModel VerdictModel::of(const Document* document, const QString& contractName) {
    VerdictModel model;
    if (document != nullptr && document->inspection() != nullptr)
        model.notice = noticeOf(*document);
    if (document == nullptr || !document->content().complete) {
        model.words = wordsWhileWaiting(document);
        return model;
    }
    const Inspection& inspection = *document->inspection();
    model.tone = toneOf(inspection.outcome());
    model.words = verdictOf(inspection);
    // More numbers than a colour image has would push all else out of view.
    model.block = qs(blockText(inspection, kMostColourChannels)).trimmed();
    model.action = &inspection.action;
    const Finding* leading = leadingFindingOf(*document);
    if (leading != inspection.leading()) {
        model.tone = toneOf(*leading);
        model.words = verdictOf(*leading, inspection);
        model.action = &leading->fix;
    }
    addFindings(model, inspection, leading);
    for (const CheckLine& check : checklistOf(inspection))
        model.checks.push_back({toneOf(check.status), qs(check.text)});
    if (document->content().check)
        addRules(model, *document->content().check, contractName);
    // What was assumed in reading is never folded away.
    for (const std::string& note : inspection.tensor.notes)
        model.checks.push_back({Tone::Neutral, qs(note)});
    if (const ModelPtr& held = document->content().model) {
        const VerdictWords words = verdictOf(*held);
        model.evidence.push_back({Tone::Neutral, qs(held->name + ": " + words.title), qs(joined(held->evidence, " "))});
    }
    for (const auto& [label, text] : remarksOf(inspection))
        model.evidence.push_back({Tone::Neutral, qs(capitalized(label) + ": " + text)});
    return model;
}

const Finding* leadingFindingOf(const Document& document) {
    if (!document.content().complete)
        return nullptr;
    const Inspection& inspection = *document.inspection();
    const ViewState& view = document.view();
    // Beside one item's image, the verdict and the fix are that item's.
    for (const Finding& finding : inspection.findings)
        if (view.arrangement == Arrangement::One && finding.isRaised() &&
            finding.concernsSomeOf(inspection.view.items()) && std::ranges::binary_search(finding.items, view.item))
            return &finding;
    return inspection.leading();
}

void showFinding(Document& document, const Finding& finding) {
    document.changeView([&](ViewState& view) {
        const auto next = std::ranges::upper_bound(finding.items, view.item);
        const bool amongThem =
            view.arrangement == Arrangement::One && std::ranges::binary_search(finding.items, view.item);
        Index item = view.item;
        if (!finding.items.empty())
            item = amongThem && next != finding.items.end() ? *next : finding.items.front();
        view.pointAt(finding, *document.inspection(), item);
    });
}

} // namespace ti::ui
