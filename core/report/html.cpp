#include "core/report/html.hpp"

#include "core/base/text.hpp"
#include "core/diagnose/distribution.hpp"
#include "core/render/difference.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/inspection_text.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Keeps a page to a few megabytes, which issue trackers accept.
constexpr Index kLongestSide = 768;

std::string base64(std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        unsigned group = 0;
        for (std::size_t part = 0; part < 3; ++part)
            group = group << 8U | (at + part < bytes.size() ? static_cast<unsigned char>(bytes[at + part]) : 0U);
        for (std::size_t part = 0; part < 4; ++part)
            text += at + part <= bytes.size() ? kDigits[group >> (18 - 6 * part) & 63U] : '=';
    }
    return text;
}

std::string figure(const Rendition& rendition, const std::string& title) {
    const std::string caption = htmlEscaped(title + (rendition.captions.empty() ? "" : ": " + rendition.captionText()));
    return fmt::format(
        R"(<figure><img alt="{0}" src="data:image/png;base64,{1}"><figcaption>{0}</figcaption></figure>)", caption,
        base64(rendition.png(kLongestSide)));
}

std::string histogramFigure(const Inspection& inspection, const Control& control) {
    const Distribution distribution = distributionOf(inspection, {}, control);
    const Moments& all = inspection.statistics.all;
    if (!(all.max > all.min))
        return "";
    Index tallest = 1;
    for (const Histogram& histogram : distribution.histograms)
        tallest = std::max(tallest, std::ranges::max(histogram.counts));
    std::string lines;
    for (Index c = 0; c < std::ssize(distribution.histograms); ++c) {
        const Histogram& histogram = distribution.histograms[c];
        lines +=
            fmt::format(R"(<polyline fill="none" stroke="#{:06x}" points=")", channelColour(inspection, c) & 0xFFFFFFU);
        for (Index bin = 0; bin < std::ssize(histogram.counts); ++bin)
            lines += fmt::format("{:.1f},{:.1f} ", 320 * (histogram.centre(bin) - all.min) / (all.max - all.min),
                                 200 - 200 * static_cast<double>(histogram.counts[bin]) / static_cast<double>(tallest));
        lines += "\"/>";
    }
    return fmt::format(
        R"(<figure><svg viewBox="-2 -2 324 204">{}</svg><figcaption>Histogram, from {} to {}</figcaption></figure>)",
        lines, numberText(all.min, 4), numberText(all.max, 4));
}

std::string preformatted(const std::string& text) {
    return "<pre>" + htmlEscaped(text) + "</pre>\n";
}

std::string page(const std::string& title, const std::string& lead, const std::string& body) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>{0}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }}
h1 {{ font-size: 1.4rem; overflow-wrap: anywhere }} .lead {{ font-size: 1.2rem }}
pre {{ background: #8881; padding: 1rem; white-space: pre-wrap }}
figure {{ display: inline-block; vertical-align: top; width: 20rem; margin: 0 1rem 1rem 0 }}
img {{ width: 100%; image-rendering: pixelated }} figcaption {{ font-size: .85rem }}
</style></head><body>
<h1>{0}</h1><p class="lead">{1}</p>
{2}<footer>Tensor Inspector {3}</footer></body></html>
)",
                       htmlEscaped(title), htmlEscaped(lead), body, TI_VERSION);
}

std::string reportBlock(const Inspection& inspection, const Control& control) {
    return preformatted(reportText(inspection, dialectOf(inspection.tensor.backend), control));
}

} // namespace

std::string reportHtml(const Inspection& inspection, const std::string& name, Index item, const Control& control) {
    std::string body;
    if (inspection.tensor.size() > 0)
        body = figure(renditionOf(inspection, item, {}),
                      inspection.view.items() > 1 ? fmt::format("Item {}, corrected", item) : "Corrected") +
               figure(renditionOf(inspection, item, {PreviewMode::AsStored}), "As stored") +
               histogramFigure(inspection, control);
    return page(name, verdictText(inspection), body + reportBlock(inspection, control));
}

std::string comparisonHtml(const Comparison& comparison, const std::string& nameA, const std::string& nameB,
                           const Control& control) {
    std::string body;
    if (comparison.a->tensor.size() > 0 && comparison.b->tensor.size() > 0) {
        const PairView asGiven = pairViewOf(comparison, {}, comparison.item);
        const PairView undone = pairViewOf(comparison, comparison.chain.causes, comparison.item);
        body = figure(asGiven.a, "A") + figure(asGiven.b, "B") + "<br>";
        if (asGiven.difference)
            body += figure(*asGiven.difference, "B - A");
        if (!comparison.causes.empty())
            body += figure(undone.b, "B, with the causes undone") +
                    (undone.difference ? figure(*undone.difference, "What is left") : "");
    }
    body += preformatted(comparisonText(comparison, {}));
    for (const auto& [title, side] : {std::pair{"A: " + nameA, comparison.a}, std::pair{"B: " + nameB, comparison.b}})
        body += "<h2>" + htmlEscaped(title) + "</h2>" + histogramFigure(*side, control) + reportBlock(*side, control);
    return page(nameA + " against " + nameB, summaryText(comparison), body);
}

} // namespace ti
