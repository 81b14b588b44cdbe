#include "core/ops/images/luma.hpp"

#include "core/base/error.hpp"
#include "core/ops/images/image.hpp"

namespace ti::op {

std::string Luma::description() {
    return "convert to grey";
}

Tensor Luma::apply(const Tensor& tensor) const {
    const ImageView image = imageIn(tensor);
    if (image.channels() < 3)
        reject("it has no three colours");
    std::vector<float> plane(image.pixels());
    std::vector<double> part(image.width());
    for (Index y = 0; y < image.height(); ++y) {
        std::vector<double> sums(image.width());
        for (Index c = 0; c < 3; ++c) {
            image.readRow(c, y, 0, part);
            for (Index x = 0; x < image.width(); ++x)
                sums[x] += kLumaWeights[c] * levels.level(c, part[x]);
        }
        std::ranges::copy(sums, plane.begin() + y * image.width());
    }
    return Tensor::ofFloats(std::move(plane), {1, image.height(), image.width()});
}

} // namespace ti::op
