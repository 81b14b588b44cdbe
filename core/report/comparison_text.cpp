#include "core/report/comparison_text.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/detection_words.hpp"
#include "core/report/inspection_text.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::string causesText(const Comparison& comparison) {
    constexpr int kBarLength = 10;
    std::string text = "\ncauses, with the error left after each";
    text += comparison.b->view.items() > 1 ? fmt::format(" in item {}:\n", comparison.item) : ":\n";
    for (const Cause& cause : comparison.causes) {
        const std::optional<double> share = shareLeft(cause, comparison);
        const std::string bar =
            share ? std::string(std::lround(*share * kBarLength), '#') : std::string(kBarLength, '.');
        text += fmt::format("  |{:<{}}| {} ({}) [{}]\n", bar, kBarLength, titleOf(cause), leftText(cause),
                            nameOf(cause.id));
        text += fmt::format("  {:<{}}   {}\n", "", kBarLength, cause.message);
    }
    return text;
}

bool needsCv2(const Comparison& comparison, std::optional<Dialect> dialect) {
    const auto isOpenCvs = [](const Cause& cause) { return cause.filter && !isPillows(*cause.filter); };
    return dialect != Dialect::Torch && std::ranges::any_of(comparison.causes, isOpenCvs);
}

} // namespace

std::vector<MetricRow> metricRows(const Comparison& comparison) {
    std::vector<MetricRow> rows;
    const auto add = [&](std::string name, auto text) {
        rows.push_back({std::move(name), comparison.before ? text(*comparison.before) : "-",
                        comparison.after ? text(*comparison.after) : "-"});
    };
    const auto addError = [&](std::string name, double (Errors::*figure)() const) {
        add(std::move(name), [&](const Metrics& metrics) {
            const std::string levels =
                metrics.levels
                    ? fmt::format(" ({} levels)", numberText(std::round((metrics.inLevels().*figure)() * 100) / 100, 3))
                    : "";
            return numberText((metrics.all.*figure)(), 3) + levels;
        });
    };
    addError("max error", &Errors::largest);
    addError("mean error", &Errors::mean);
    addError("RMS error", &Errors::rms);
    add("RMS by channel", [](const Metrics& metrics) {
        std::vector<double> values;
        for (const Errors& channel :
             std::span(metrics.channels).first(std::min<std::size_t>(metrics.channels.size(), kMostColourChannels)))
            values.push_back(channel.rms());
        return numbersText(values, 2) + (metrics.channels.size() > values.size() ? "..." : "");
    });
    const Inspection& b = *comparison.b;
    add("worst index", [&](const Metrics& metrics) {
        return metrics.worst ? indexText(indexOf(*metrics.worst, b.tensor.shape, b.axes())) : "-";
    });
    add("out of tolerance", [](const Metrics& metrics) { return percentText(metrics.all.shareOutside()); });
    add("PSNR", [](const Metrics& metrics) { return fmt::format("{:.1f} dB", metrics.all.psnr(metrics.peak)); });
    add("cosine", [](const Metrics& metrics) { return numberText(metrics.all.cosine(), 6); });
    add("SSIM", [&](const Metrics& metrics) {
        return numberText(metrics.ssim, 4) +
               (metrics.ssimItems < b.view.items() ? fmt::format(" (of {})", counted(metrics.ssimItems, "item")) : "") +
               (metrics.ssimCropped ? " (centre)" : "");
    });
    return rows;
}

std::string leftText(const Cause& cause) {
    return cause.left ? fmt::format("{} RMS", numberText(cause.left->rms(), 3)) : "sizes still differ";
}

std::optional<double> shareLeft(const Cause& cause, const Comparison& comparison) {
    if (!cause.left)
        return std::nullopt;
    double largest = 0;
    for (const Cause& step : comparison.causes)
        if (step.left)
            largest = std::max(largest, step.left->rms());
    const double share = cause.left->rms() / largest;
    // The error that remains of an explained difference is only rounding, so its bar is empty.
    const bool settled = comparison.verdict == CompareVerdict::Explained && cause.id == comparison.causes.back().id;
    return settled || !std::isfinite(share) ? 0 : share;
}

std::string fixText(const Comparison& comparison, std::optional<Dialect> dialect) {
    return comparison.fix ? comparison.fix->pipeline.code(dialect.value_or(dialectOf(comparison.b->tensor.backend)))
                          : "";
}

std::vector<std::string> unmatchedLinesOf(const Comparison& comparison) {
    if (!comparison.matches)
        return {};
    return unmatchedLines(*comparison.matches, *comparison.a->meaning.detections, *comparison.b->meaning.detections,
                          comparison.b->choices.classNames.get());
}

std::string pipelineText(const Comparison& comparison, std::optional<Dialect> dialect) {
    if (!comparison.pipeline)
        return "";
    if (dialect == Dialect::OpenCv)
        return comparison.pipeline->cpp;
    return needsCv2(comparison, dialect) ? comparison.pipeline->openCv : comparison.pipeline->pillow;
}

std::string_view languageOfPipeline(const Comparison& comparison, std::optional<Dialect> dialect) {
    if (dialect == Dialect::OpenCv)
        return titleOf(*dialect);
    return needsCv2(comparison, dialect) ? "OpenCV" : "Pillow";
}

std::string comparisonText(const Comparison& comparison, std::optional<Dialect> dialect, const std::string& moreLines) {
    std::string text = fmt::format("{}: {}\n", nameOf(comparison.verdict), summaryText(comparison));
    for (const auto& [side, inspection] : {std::pair{"A", comparison.a}, std::pair{"B", comparison.b}}) {
        text += fmt::format("  {}: {} {} {}\n", side, nameOf(inspection->tensor.ownDType()),
                            shapeText(inspection->tensor.shape), inspection->meaning.axes.layoutName());
        for (const std::string& note : inspection->tensor.notes)
            text += fmt::format("     {}\n", note);
    }
    for (const std::string& line : unmatchedLinesOf(comparison))
        text += fmt::format("  {}\n", line);
    if (!comparison.causes.empty())
        text += causesText(comparison);
    if (comparison.after) {
        text += fmt::format("\n  {:<18}{:<30}{}\n", "", "before", "after");
        for (const auto& [name, before, after] : metricRows(comparison))
            text += fmt::format("  {:<18}{:<29} {}\n", name, before, after);
    }
    // If A is a source image, the recovered pipeline says the same in the more useful direction.
    if (comparison.fix && comparison.causes.size() > 1 && !comparison.pipeline)
        text += fmt::format("\nall causes undone, with B as x:\n    {}\n",
                            joined(split(fixText(comparison, dialect), "\n"), "\n    "));
    if (comparison.pipeline)
        text +=
            fmt::format("\npipeline, {}:\n    {}\n", dialect == Dialect::OpenCv ? "in C++" : "from the image at `path`",
                        joined(split(pipelineText(comparison, dialect), "\n"), "\n    "));
    return text + (moreLines.empty() ? "" : "\n") + moreLines + "\n" +
           actionText(comparison.action.text,
                      comparison.action.pipeline.code(dialect.value_or(dialectOf(comparison.b->tensor.backend))));
}

} // namespace ti
