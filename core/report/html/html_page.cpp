#include "core/report/html/html_page.hpp"

#include "core/base/printable.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

constexpr std::string_view kPageStyle = R"(
:root { --ground: #fff; --well: #f4f5f7; --line: #dfe1e6; --text: #1b1d22; --quiet: #5f6672; --accent: #3b5bdb;
        --fault: #c92a2a; --suspect: #9a6700; --clear: #1f7a37 }
@media (prefers-color-scheme: dark) {
  :root { --ground: #17181d; --well: #0e0f12; --line: #2b2d35; --text: #e9eaee; --quiet: #949baa; --accent: #748ffc;
          --fault: #ff7b72; --suspect: #e8b44f; --clear: #56d27a }
}
body { font: 15px/24px Inter, system-ui, sans-serif; color: var(--text); background: var(--ground); max-width: 960px;
       margin: 32px auto; padding: 0 16px; overflow-wrap: anywhere }
header { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; padding-bottom: 16px;
         border-bottom: 1px solid var(--line) }
header + header { padding-top: 16px }
header strong { margin-right: 8px }
.chip { font-size: 13px; padding: 2px 8px; border: 1px solid var(--line); border-radius: 6px; background: var(--well) }
h1 { font-size: 22px; line-height: 32px; margin: 0 }
h2, .outcome { font-size: 13px; font-weight: 600; letter-spacing: .04em; text-transform: uppercase; margin: 32px 0 8px }
h2, footer, small, .unchecked { color: var(--quiet) }
p { margin: 8px 0; max-width: 720px }
small, footer { font-size: 13px }
footer { margin-top: 32px }
.outcome { color: var(--tone) }
.fault { --tone: var(--fault); --mark: "\2715" }
.suspect { --tone: var(--suspect); --mark: "\25B2" }
.clear { --tone: var(--clear); --mark: "\2713" }
.unchecked, .unknown { --tone: var(--quiet); --mark: "?" }
.remark { --tone: var(--quiet); --mark: "\2022" }
.outcome::before, .checks li::before { content: var(--mark); color: var(--tone); display: inline-block; width: 24px }
.checks { list-style: none; margin: 16px 0; padding: 0 }
pre, .lane span, .scale { font: 13px/20px "JetBrains Mono", ui-monospace, monospace; font-variant-ligatures: none }
pre { margin: 8px 0; padding: 16px; white-space: pre-wrap; background: var(--well); border: 1px solid var(--line);
      border-radius: 8px }
.images { display: grid; grid-template-columns: repeat(auto-fit, minmax(224px, 1fr)); gap: 16px; margin: 32px 0 }
figure { margin: 0; max-width: 472px }
img { display: block; width: 100%; max-height: 472px; object-fit: contain; object-position: left;
      image-rendering: pixelated; border-radius: 4px; margin-bottom: 8px }
.detections { display: block; width: 100%; max-height: 472px; border-radius: 4px; margin-bottom: 8px }
.detections rect { fill: none; stroke: currentColor; stroke-width: 2; vector-effect: non-scaling-stroke }
.detections text { fill: currentColor; stroke: #000; stroke-width: .2em; stroke-linejoin: round; paint-order: stroke;
                   font-weight: 600 }
label input { vertical-align: middle }
figcaption small { display: block; line-height: 20px }
.lane, .step { display: grid; align-items: end; gap: 16px }
.lane { grid-template-columns: 24px 1fr 160px }
.lane svg { width: 100%; height: 40px; margin-top: 8px; border-bottom: 1px solid var(--line) }
.lane polygon { fill: currentColor; fill-opacity: .25; stroke: currentColor; vector-effect: non-scaling-stroke }
.lane span, .scale { color: var(--quiet); text-align: right }
.scale { display: flex; justify-content: space-between; margin: 4px 176px 0 40px }
.step { grid-template-columns: 1fr 160px; align-items: center; padding: 8px 0; border-bottom: 1px solid var(--line) }
.step small { display: block }
.bar { height: 8px; border-radius: 4px; background: var(--line) }
.bar div { height: 100%; border-radius: 4px; background: var(--accent) }
)";

} // namespace

std::string element(std::string_view tag, const std::string& text) {
    return text.empty() ? "" : fmt::format("<{0}>{1}</{0}>\n", tag, htmlEscaped(text));
}

std::string verdictHtml(const VerdictWords& words, Outcome outcome) {
    return fmt::format("<p class=\"outcome {}\">{}</p>\n", nameOf(outcome), htmlEscaped(words.outcomeLabel)) +
           element("h1", words.title) + element("p", words.detail);
}

std::string checklistHtml(const std::vector<CheckLine>& lines) {
    constexpr std::array<std::string_view, 3> kClassOfStatus{"clear", "fault", "unchecked"};
    std::string html = "<ul class=\"checks\">";
    for (const auto& [status, text] : lines)
        html += fmt::format("<li class=\"{}\">{}</li>",
                            status ? kClassOfStatus[static_cast<std::size_t>(*status)] : "remark", htmlEscaped(text));
    return html + "</ul>\n";
}

std::string htmlPage(const std::string& title, const std::string& body) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>{}</title>
<style>{}</style></head><body>
{}<footer>Tensor Inspector {}</footer></body></html>
)",
                       htmlEscaped(title), kPageStyle, body, TI_VERSION);
}

} // namespace ti
