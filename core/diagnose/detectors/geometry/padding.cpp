#include "core/base/english.hpp"
#include "core/diagnose/detector.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

void detectPadding(ItemCase& item) {
    if (!item.border)
        return;
    const auto& [content, fill] = *item.border;
    Evidence evidence{"it has a border of {fill}", {Fact::perChannel("fill", fill)}};
    std::vector<double> levels;
    for (Index c = 0; c < std::ssize(fill); ++c) // Rounds to a tenth; adding 0.0 turns -0 into 0.
        levels.push_back(std::round(item.restoration.level(c, fill[c]) * 10) / 10 + 0.0);
    if (item.restoration.values && levels != fill)
        evidence.add(" (pixel value {level})", {Fact::perChannel("level", levels)});

    std::vector<std::string> padded;
    for (const auto& [side, size] :
         {std::pair{"top", content.top}, std::pair{"bottom", item.view.height() - content.bottom()},
          std::pair{"left", content.left}, std::pair{"right", item.view.width() - content.right()}}) {
        evidence.facts.push_back(Fact::count(side, size));
        if (size > 0)
            padded.push_back(fmt::format("{0} {{{0}}}", side));
    }
    evidence.add(": " + listed(padded) + " pixels.");
    item.report({.id = FindingId::Padding,
                 .basis = FindingBasis::Fact,
                 .title = "the image is padded",
                 .evidence = evidence,
                 .fix = Action::advice("Pad with the value and on the sides that the model was trained with.",
                                       "YOLO pads with 114 before scaling; SAM with 0 after standardizing."),
                 .region = content});
}

} // namespace

const Detectors detectors::kPadding{.item = ItemDetector{ItemScope::Image, kPhotographs, detectPadding}};

} // namespace ti
