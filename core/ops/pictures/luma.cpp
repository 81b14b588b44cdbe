#include "core/ops/pictures/luma.hpp"

#include "core/base/error.hpp"
#include "core/ops/pictures/picture.hpp"

namespace ti::op {

std::string Luma::description() {
    return "convert to grey";
}

Tensor Luma::apply(const Tensor& tensor) const {
    const ImageView picture = pictureIn(tensor);
    if (picture.channels() < 3)
        reject("it has no three colours");
    std::vector<float> plane(picture.pixels());
    std::vector<double> part(picture.width());
    for (Index y = 0; y < picture.height(); ++y) {
        std::vector<double> sums(picture.width());
        for (Index c = 0; c < 3; ++c) {
            picture.readRow(c, y, 0, part);
            for (Index x = 0; x < picture.width(); ++x)
                sums[x] += kLumaWeights[c] * levels.level(c, part[x]);
        }
        std::ranges::copy(sums, plane.begin() + y * picture.width());
    }
    return Tensor::ofFloats(std::move(plane), {1, picture.height(), picture.width()});
}

} // namespace ti::op
