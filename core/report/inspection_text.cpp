#include "core/report/inspection_text.hpp"

#include "core/base/text.hpp"
#include "core/report/check_text.hpp"
#include "core/stats/histogram.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::string confidenceText(double confidence) {
    return fmt::format("{:.2f}", std::min(confidence, 0.99));
}

std::string whyUnusual(const Moments& values) {
    if (std::abs(values.mean) >= kStandardizedMean)
        return values.mean < 0 ? "dark" : "bright";
    return values.deviation() > kHighestStandardizedStd ? "high in contrast" : "low in contrast for this rule";
}

std::string recipeText(const Inspection& inspection) {
    const auto& fit = inspection.recipe();
    if (!fit)
        return "none fits";
    const Recipe& recipe = fit->recipe();
    std::string text = fmt::format(
        "{}, {}; {} (confidence {})", recipe.name,
        recipe.isPixels() ? "0..255 as decoded" : recipe.scaling.description(inspection.view.channels()),
        fit->exact ? "exact" : "likely, but the values are not all on its 8-bit grid", confidenceText(fit->confidence));
    if (!fit->hypothesis.isHealthy())
        text += "; once the fault is undone";
    if (recipe.isCustom())
        text += fmt::format("; std is measured, and the mean is only known within {} levels",
                            numberText(std::max(fit->meanSlack, 1.0)));
    if (!fit->rival.empty())
        text += fmt::format("; {} fits too", fit->rival);
    const bool unharmed =
        std::ranges::all_of(inspection.findings, [](const Finding& one) { return one.kind().harm == Harm::None; });
    if (inspection.meaning.values.range == Range::Unusual && recipe.standardizes() && unharmed &&
        inspection.outcome() != ReportOutcome::Suspect)
        text += ". The range is 'unusual' only because the picture is " + whyUnusual(inspection.statistics.all);
    return text;
}

std::string orderText(const OrderEstimate& order) {
    const std::string_view name = titleOf(order.value);
    if (order.basis != Basis::Inferred)
        return fmt::format("{} ({})", name, order.basis == Basis::Chosen ? "chosen" : "from the file");
    return order.value == ChannelOrder::Unknown
               ? "unknown"
               : fmt::format("likely {} (confidence {})", name, confidenceText(order.confidence));
}

std::string labelsText(const LabelMap& labels) {
    constexpr std::size_t kMostListed = 40;
    std::vector<std::string> parts;
    for (const auto& [id, count] : std::span(labels.counts).first(std::min(labels.counts.size(), kMostListed)))
        parts.push_back(fmt::format("{}: {}", id, count));
    return joined(parts) +
           (labels.counts.size() > kMostListed ? fmt::format(" and {} more", labels.counts.size() - kMostListed) : "");
}

std::string histogramText(const Inspection& inspection, const Control& control) {
    constexpr Index kRows = 12;
    constexpr Index kLongestBar = 40;
    std::vector<Histogram> all{
        Histogram::over(inspection.statistics.all, isFloat(inspection.tensor.dtype()) ? 0 : 1, kRows)};
    countInto(all, inspection.view, control);
    const Histogram& histogram = all[0];
    const Index tallest = std::max<Index>(std::ranges::max(histogram.counts), 1);
    std::string text = "histogram:\n";
    for (Index bin = 0; bin < std::ssize(histogram.counts); ++bin)
        text += fmt::format("  {:>12} |{:<{}} {}\n", numberText(histogram.centre(bin), 4),
                            std::string(ceilDiv(histogram.counts[bin] * kLongestBar, tallest), '#'), kLongestBar,
                            histogram.counts[bin]);
    return text;
}

} // namespace

std::string verdictText(const Inspection& inspection) {
    if (inspection.hasFault())
        return inspection.findings.front().headline(inspection.view.items());
    if (!inspection.mismatches.empty()) {
        const Mismatch& first = inspection.mismatches.front();
        return fmt::format("Not as expected: {} should be {}, and is {}.", first.key, first.expected, first.got);
    }
    if (inspection.tensor.size() == 0)
        return "The tensor has no elements.";
    if (inspection.outcome() == ReportOutcome::Suspect) {
        const Finding& worst = inspection.findings.front();
        return "Suspect: " + worst.title + worst.where(inspection.view.items()) + ".";
    }
    if (inspection.meaning.axes.ambiguous)
        return "No fault found, but the layout is ambiguous.";
    if (const auto& labels = inspection.meaning.values.labels)
        return fmt::format("No fault found: a label map with {}.", counted(std::ssize(labels->counts), "id"));
    const auto& fit = inspection.recipe();
    if (!fit || inspection.meaning.is(Kind::Other))
        return "No fault found.";
    if (fit->recipe().isPixels())
        return fit->exact ? "No fault found: plain 0..255 pixels." : "No fault found: likely 0..255 pixels.";
    if (fit->recipe().isCustom())
        return "No fault found: 8-bit pixels under constants that are not listed.";
    // Under this, another recipe is nearly as likely, and the verdict does not choose.
    constexpr double kSure = 0.75;
    if (fit->confidence < kSure && !fit->rival.empty())
        return fmt::format("No fault found: the {} or the {} recipe.", fit->recipe().name, fit->rival);
    return fmt::format("No fault found: {} the {} recipe.", fit->exact ? "exactly" : "likely", fit->recipe().name);
}

std::string uncheckedText(const Inspection& inspection) {
    std::vector<std::string> parts;
    for (const Unchecked& one : inspection.unchecked) {
        if (one.key == "model")
            parts.emplace_back("what your model wants");
        else
            parts.push_back(one.key == "order" ? "the channel order" : "the " + one.key);
    }
    return parts.empty() ? "" : "Not checked: " + listed(parts) + ".";
}

std::string blockText(const Inspection& inspection) {
    std::vector<double> means;
    std::vector<double> deviations;
    for (const Moments& channel : inspection.channelMoments()) {
        means.push_back(channel.count > 0 ? channel.mean : kNaN);
        deviations.push_back(channel.deviation());
    }
    const Tensor& tensor = inspection.tensor;
    const Moments& all = inspection.statistics.all;
    return fmt::format("[inspector]\n"
                       "  backend:   {}\n"
                       "  rank:      {}\n"
                       "  layout:    {}\n"
                       "  dtype:     {}\n"
                       "  shape:     {}\n"
                       "  range:     {}\n"
                       "  min/max:   {} / {}\n"
                       "  per-channel mean: {}\n"
                       "  per-channel std:  {}\n"
                       "  likely source:    {}\n"
                       "  likely target:    {}\n",
                       nameOf(tensor.backend), tensor.rank(), inspection.meaning.axes.layoutName(),
                       nameOf(tensor.dtype()), shapeText(tensor.shape), nameOf(inspection.meaning.values.range),
                       numberText(all.count > 0 ? all.min : kNaN), numberText(all.count > 0 ? all.max : kNaN),
                       numbersText(means, 4), numbersText(deviations, 4), inspection.source.value,
                       nameOf(inspection.target.value));
}

std::vector<Remark> remarksOf(const Inspection& inspection) {
    std::vector<Remark> remarks;
    remarks.push_back({"outcome", std::string(nameOf(inspection.outcome()))});
    for (const auto& [key, reason] : inspection.unchecked)
        remarks.push_back({"unchecked", fmt::format("{} ({})", key, reason)});
    for (const std::string& note : inspection.tensor.notes)
        remarks.push_back({"note", note});
    if (inspection.meaning.axes.basis == Basis::Chosen)
        remarks.push_back({"reading", fmt::format("{} was chosen, not inferred", nameOf(inspection.layout()))});
    if (inspection.tensor.device)
        remarks.push_back({"device", *inspection.tensor.device});
    if (inspection.meaning.values.labels)
        remarks.push_back({"pixels per id", labelsText(*inspection.meaning.values.labels)});
    const auto& fit = inspection.recipe();
    remarks.push_back({"recipe", recipeText(inspection)});
    remarks.push_back({"ImageNet match confidence", confidenceText(fit ? fit->imageNetConfidence : 0)});
    if (inspection.meaning.hasColours)
        remarks.push_back({"channel order", orderText(inspection.meaning.order)});
    remarks.push_back({"why " + inspection.source.value, inspection.source.reason});
    remarks.push_back({fmt::format("why {}", nameOf(inspection.target.value)), inspection.target.reason});
    return remarks;
}

std::string itemsText(const Finding& finding, const Inspection& inspection) {
    if (finding.items.empty() || inspection.view.items() == 1)
        return "";
    return std::ssize(finding.items) == inspection.view.items() ? "all items" : numbered("item", finding.items);
}

std::string actionText(const std::string& text, const std::string& code) {
    return fmt::format("next: {}\n    {}\n", text, joined(split(code, "\n"), "\n    "));
}

std::string reportText(const Inspection& inspection, Dialect dialect, const Control& control) {
    std::string text = blockText(inspection) + "\n";
    for (const Mismatch& mismatch : inspection.mismatches)
        text += "mismatch: " + mismatchText(mismatch) + "\n";
    for (const Finding& finding : inspection.findings) {
        const std::string items = itemsText(finding, inspection);
        text += fmt::format("{} {}{}: {}\n", nameOf(finding.severity), nameOf(finding.id),
                            items.empty() ? "" : " (" + items + ")", finding.message());
    }
    for (const auto& [label, remark] : remarksOf(inspection))
        text += fmt::format("{}: {}\n", label, remark);
    if (inspection.meaning.values.range == Range::Unusual && inspection.statistics.all.count > 0)
        text += histogramText(inspection, control);
    return text + "\n" + actionText(inspection.action.text, inspection.action.pipeline.code(dialect));
}

} // namespace ti
