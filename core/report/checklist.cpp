#include "core/base/text.hpp"
#include "core/diagnose/detector.hpp"
#include "core/report/kind_words.hpp"
#include "core/report/verdict.hpp"

namespace ti {
namespace {

/// Empty if everything was checked.
std::string uncheckedLine(const Inspection& inspection) {
    std::vector<std::string> subjects;
    for (const Unchecked& one : inspection.unchecked)
        if (one.key != "order" || !inspection.meaning.hasColours)
            subjects.push_back(subjectOf(one));
    return subjects.empty() ? "" : "Not checked: " + listed(subjects);
}

std::optional<CheckLine> expectationsLine(const Inspection& inspection) {
    // A lone mismatch is the verdict already.
    if (inspection.mismatches.size() > (inspection.hasFault() ? 0 : 1)) {
        std::vector<std::string> keys;
        for (const Mismatch& mismatch : inspection.mismatches)
            if (std::ranges::count(keys, mismatch.key) == 0)
                keys.push_back(mismatch.key);
        return CheckLine{Outcome::Fail, "Not as expected: " + listed(keys)};
    }
    if (inspection.isWrong() || !inspection.model.empty() || inspection.isUnchecked("model") ||
        inspection.isUnchecked("recipe"))
        return std::nullopt;
    return CheckLine{Outcome::Pass, "Meets the expectations that were checked"};
}

bool fitsModelIn(const Inspection& inspection, std::string_view key) {
    return std::ranges::count(inspection.fitsModelIn, key) > 0;
}

std::optional<CheckLine> modelLine(const Inspection& inspection) {
    std::vector<std::string> parts;
    for (const auto& [key, part] : {std::pair{"shape", "shape"}, {"dtype", "dtype"}, {"recipe", "scaling"}})
        if (fitsModelIn(inspection, key))
            parts.emplace_back(part);
    if (parts.empty())
        return std::nullopt;
    return CheckLine{Outcome::Pass, capitalized(listed(parts)) + (parts.size() > 1 ? " fit" : " fits") + " the model"};
}

bool isKnownFinite(const Inspection& inspection) {
    const Moments& all = inspection.statistics.all;
    return isFloat(inspection.tensor.dtype()) && all.count > 0 && all.nonFinite() == 0 &&
           inspection.harmTo({Harm::Bytes}) == nullptr &&
           std::ranges::count(inspection.findings, FindingId::NonFinite, &Finding::id) == 0;
}

/// Whether both detectors saw every item, and found nothing.
bool isKnownVaried(const Inspection& inspection) {
    const ImageView& view = inspection.view;
    const auto speaksAgainst = [](const Finding& finding) {
        return finding.id == FindingId::BlankItem || finding.id == FindingId::DuplicateItems ||
               finding.kind().silences >= Silences::RestOfItem;
    };
    return kImages.contains(inspection.meaning.kind.value) && inspection.statistics.all.count > 0 && view.items() > 1 &&
           view.items() == inspection.statistics.itemsKept() && view.pixels() >= kSmallestBlank &&
           std::ranges::none_of(inspection.findings, speaksAgainst);
}

std::optional<CheckLine> orderLine(const Inspection& inspection) {
    const auto raisesOrder = [](const Finding& one) { return one.id == FindingId::LooksBgr && one.isRaised(); };
    if (!inspection.meaning.hasColours || std::ranges::any_of(inspection.findings, raisesOrder) ||
        inspection.doubtsOrder())
        return std::nullopt;
    const OrderEstimate& order = inspection.meaning.order;
    return CheckLine{order.basis == Basis::Inferred ? Outcome::Unchecked : Outcome::Pass,
                     "Channel order: " + orderText(order) +
                         (fitsModelIn(inspection, "order") ? ", as the model wants" : "")};
}

} // namespace

std::string subjectOf(const Unchecked& unchecked) {
    using Wording = std::pair<std::string_view, std::string_view>;
    constexpr std::array kSubjects{Wording{"model", "what your model expects"},
                                   Wording{"order", "the channel order"},
                                   Wording{"recipe", "the recipe"},
                                   Wording{"structure", "the order in memory"},
                                   Wording{"entries", "the other entries"},
                                   Wording{"alignment", "whether the masks fit"}};
    const auto known = std::ranges::find(kSubjects, unchecked.key, &Wording::first);
    return known == kSubjects.end() ? "the " + unchecked.key + " rule" : std::string(known->second);
}

std::string uncheckedText(const Inspection& inspection) {
    const std::string line = uncheckedLine(inspection);
    return line.empty() ? line : line + ".";
}

std::vector<CheckLine> checklistOf(const Inspection& inspection) {
    std::vector<CheckLine> lines;
    if (const auto line = expectationsLine(inspection))
        lines.push_back(*line);
    if (const auto line = modelLine(inspection))
        lines.push_back(*line);
    if (isKnownFinite(inspection))
        lines.push_back({Outcome::Pass, "No NaN or Inf"});
    if (isKnownVaried(inspection))
        lines.push_back({Outcome::Pass, "No blank or repeated items"});
    std::ranges::copy(sampleChecksOf(inspection), std::back_inserter(lines));
    if (const auto line = orderLine(inspection))
        lines.push_back(*line);
    if (const std::string line = uncheckedLine(inspection); !line.empty())
        lines.push_back({Outcome::Unchecked, line});
    return lines;
}

} // namespace ti
