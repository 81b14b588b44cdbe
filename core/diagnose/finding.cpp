#include "core/diagnose/finding.hpp"

#include "core/base/text.hpp"

namespace ti {

std::string Finding::message() const {
    return capitalized(title) + ": " + evidence;
}

void sortFindings(std::vector<Finding>& findings) {
    // A fault comes before those that it can cause or hide; the risk that nearly every tensor carries comes last.
    constexpr std::array<std::string_view, 22> kWorstFirst{
        "misread-bytes",    "non-finite",           "partly-filled",       "scrambled-axes",     "wrong-row-length",
        "wrapped-values",   "scaled-twice",         "not-scaled",          "standardized-twice", "std-inverted",
        "layout-ambiguous", "blank-item",           "constants-order",     "looks-bgr",          "mixed-recipes",
        "duplicate-items",  "dead-channel",         "interpolated-labels", "exif-orientation",   "clipped",
        "padding",          "channel-order-unknown"};
    std::ranges::stable_sort(findings, {}, [&](const Finding& finding) {
        return std::pair(finding.severity, std::ranges::find(kWorstFirst, finding.id) - kWorstFirst.begin());
    });
}

std::string Mismatch::text() const {
    return "[expected " + expected + " got " + got + "]";
}

} // namespace ti
