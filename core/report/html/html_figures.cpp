#include "core/report/html/html_figures.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/diagnose/distribution.hpp"
#include "core/render/contact_sheet.hpp"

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

/// A closed outline in a box of 100 by 100, whose width stands for the range of `all`.
std::string outlineOf(const Histogram& histogram, const Moments& all) {
    const auto xOf = [&](Index bin) {
        // The values are halved first, since the difference of two doubles can overflow.
        return 100 * ((histogram.centre(bin) / 2 - all.min / 2) / (all.max / 2 - all.min / 2));
    };
    const Index bins = std::ssize(histogram.counts);
    const auto tallest = static_cast<double>(std::max<Index>(std::ranges::max(histogram.counts), 1));
    std::string points = fmt::format("{:.2f},100", xOf(0));
    for (Index bin = 0; bin < bins; ++bin)
        points +=
            fmt::format(" {:.2f},{:.1f}", xOf(bin), 100 - 100 * static_cast<double>(histogram.counts[bin]) / tallest);
    return points + fmt::format(" {:.2f},100", xOf(bins - 1));
}

std::string boxSvg(const Figure& figure, double fontSize) {
    const Corners& box = figure.place;
    const double score = figure.score.value_or(1);
    return fmt::format(
        R"(<g data-score="{:.4f}" color="#{:06x}"{}><rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)"
        R"(<text x="{:.1f}" y="{:.1f}">{}</text></g>)",
        score, figure.colour & 0xFFFFFFU, score < kUsualScore ? R"( style="display:none")" : "", box.left, box.top,
        box.width(), box.height(), std::max(box.left, 0.0) + fontSize / 4, std::max(box.top, 0.0) + fontSize,
        htmlEscaped(figure.label));
}

} // namespace

std::string detectionsHtml(const std::vector<std::pair<std::string, Layers>>& titledImages) {
    constexpr double kLinesOfText = 32;
    std::string figures;
    for (const auto& [title, layers] : titledImages) {
        const ImageView& view = layers.image.view;
        const double fontSize = static_cast<double>(std::max(view.width(), view.height())) / kLinesOfText;
        figures += fmt::format(
            R"(<figure><svg class="detections" role="img" aria-label="{0}" viewBox="0 0 {1} {2}" font-size="{3:.1f}">)"
            R"(<image width="{1}" height="{2}" href="{4}"/>)",
            htmlEscaped(title), view.width(), view.height(), fontSize, imageAddress({layers.image}, kLongestSide));
        for (const Figure& figure : layers.figures)
            figures += boxSvg(figure, fontSize);
        figures += fmt::format("</svg><figcaption><strong>{}</strong></figcaption></figure>\n", htmlEscaped(title));
    }
    return fmt::format(
        R"html(<section><label>Lowest score <input type="range" min="{0}" max="1" step="0.01" value="{1}" oninput=")html"
        R"html(this.nextElementSibling.value = this.value; for (const box of this.closest('section').querySelectorAll('g')) )html"
        R"html(box.style.display = +box.dataset.score < +this.value ? 'none' : ''"> <output>{1}</output></label>)html"
        R"html(<div class="images">{2}</div></section>)html",
        kLowestScore, kUsualScore, figures);
}

std::string pngAddress(const std::string& png) {
    return "data:image/png;base64," + base64(png);
}

std::string imageAddress(const Layers& layers, Index longestSide) {
    const ImageView& view = layers.image.view;
    // The page enlarges a small image, which would make its lines and labels coarse.
    const double fitting =
        static_cast<double>(longestSide) / static_cast<double>(std::max(view.width(), view.height()));
    const std::string png = layers.figures.empty() ? pngOf(layers, longestSide)
                                                   : ContactSheet(1, [&](Index) { return layers; }).png({}, fitting);
    return pngAddress(png);
}

std::string imageHtml(const Layers& layers, const std::string& title, const ClassNames* names) {
    constexpr std::size_t kMostInLegend = 24;
    std::vector<LegendEntry> entries = legendOf(layers, names);
    entries.resize(std::min(entries.size(), kMostInLegend));
    std::string legend;
    for (const LegendEntry& entry : entries)
        legend += fmt::format(R"(<span class="chip"><span style="color: #{:06x}">&#9632;</span> {}</span> )",
                              entry.colour & 0xFFFFFFU, htmlEscaped(entry.title));
    return fmt::format(R"(<figure><img alt="{0}" src="{1}">)"
                       "<figcaption><strong>{0}</strong><small>{2}</small>{3}</figcaption></figure>\n",
                       htmlEscaped(title), imageAddress(layers, kLongestSide),
                       htmlEscaped(capitalized(layers.image.captionText())), legend);
}

std::string lanesHtml(const Inspection& inspection, const Control& control) {
    const Moments& all = inspection.statistics.all;
    if (!(all.max > all.min))
        return "";
    const Distribution distribution = distributionOf(inspection, {}, control);
    const Index lanes = std::ssize(distribution.histograms);
    std::string html;
    for (Index c = 0; c < lanes; ++c) {
        const Moments& values = distribution.moments[c];
        if (values.count == 0)
            continue;
        html += fmt::format(R"(<div class="lane" style="color: #{:06x}"><strong>{}</strong>)"
                            R"(<svg viewBox="0 0 100 100" preserveAspectRatio="none"><polygon points="{}"/></svg>)"
                            "<span>{} &plusmn; {}</span></div>\n",
                            channelColour(inspection, c) & 0xFFFFFFU, lanes > 1 ? channelName(inspection, c) : "All",
                            outlineOf(distribution.histograms[c], all), numberText(values.mean, 3),
                            numberText(values.deviation(), 3));
    }
    html += fmt::format("<div class=\"scale\"><span>{}</span><span>{}</span></div>\n", numberText(all.min, 4),
                        numberText(all.max, 4));
    if (distribution.outliers > 0)
        html += fmt::format("<p>Left out: {} far from the rest.</p>\n", counted(distribution.outliers, "value"));
    return html;
}

} // namespace ti
