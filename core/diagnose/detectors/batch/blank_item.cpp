#include "core/diagnose/detector.hpp"

namespace ti {
namespace {

void detectBlankItem(ItemCase& item) {
    if (!item.blank)
        return;
    std::vector<double> values;
    for (const Moments& channel : item.moments)
        values.push_back(channel.min);
    item.report({.id = FindingId::BlankItem,
                 .basis = FindingBasis::Fact,
                 .title = "the image is blank",
                 .predicate = Predicate{"is blank", "are blank"},
                 .evidence = {"every pixel is {value}. It may be a real dark image, a failed load, or a buffer that "
                              "was never filled.",
                              {Fact::perChannel("value", values)}},
                 .fix = Action::advice("Look at the source of the blank image.",
                                       "Let the loader raise on a failed read instead of returning zeros.")});
}

} // namespace

const Detectors detectors::kBlankItem{.item = ItemDetector{ItemScope::Statistics, kImages, detectBlankItem}};

} // namespace ti
