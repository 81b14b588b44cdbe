#include "core/diagnose/engine/tensor_case.hpp"

#include "core/meaning/border.hpp"
#include "core/meaning/texture.hpp"

namespace ti {

std::vector<ImageView> TensorCase::someImages() const {
    // Enough images that an augmentation is unlikely to affect most of them.
    constexpr Index kMostImages = 7;
    const Index items = std::ssize(batch.blank);
    std::vector<ImageView> images;
    for (Index number = 0; number < std::min(items, kMostImages); ++number) {
        const Index item = spread(number, std::min(items, kMostImages), items);
        if (batch.blank[item] || !isImageSized(inspection.view))
            continue;
        const ImageView image = batch.restorations.of(item).repaired(inspection.view.item(item));
        if (const ImageView content = cropped(image, contentOf(image)); isImageSized(content))
            images.push_back(content);
    }
    return images;
}

} // namespace ti
