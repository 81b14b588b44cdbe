#include "core/diagnose/engine/tensor_case.hpp"

#include "core/meaning/border.hpp"
#include "core/meaning/texture.hpp"

namespace ti {

bool TensorCase::isAlreadyHarmed() const {
    return std::ranges::any_of(survey.findings, [](const Finding& finding) {
        return finding.kind().harm != Harm::None && finding.id != FindingId::NonFinite;
    });
}

std::vector<ImageView> TensorCase::somePictures() const {
    // Enough for a majority that no augmentation reaches.
    constexpr Index kMostPictures = 7;
    const Index items = std::ssize(survey.blank);
    std::vector<ImageView> pictures;
    for (Index number = 0; number < std::min(items, kMostPictures); ++number) {
        const Index item = spread(number, std::min(items, kMostPictures), items);
        if (survey.blank[item] || !isPictureSized(inspection.view))
            continue;
        const ImageView picture = survey.restorations.of(item).repaired(inspection.view.item(item));
        if (const ImageView content = cropped(picture, contentOf(picture)); isPictureSized(content))
            pictures.push_back(content);
    }
    return pictures;
}

} // namespace ti
