#include "core/ops/values/mix_channels.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>
#include <numeric>

namespace ti::op {
namespace {

/// The three rows with their offsets, each between these brackets.
std::string rowsOf(const MixChannels& mix, char open, char close) {
    std::vector<std::string> rows;
    for (std::size_t c = 0; c < 3; ++c)
        rows.push_back(fmt::format("{}{}, {}, {}, {}{}", open, literalOf(mix.weights[c][0]),
                                   literalOf(mix.weights[c][1]), literalOf(mix.weights[c][2]),
                                   literalOf(mix.offsets[c]), close));
    return open + joined(rows, ",\n    ") + close;
}

} // namespace

std::string MixChannels::description() {
    return "mix the channels";
}

Tensor MixChannels::apply(const Tensor& tensor) const {
    const int along = axisIn(tensor.rank(), axis);
    if (tensor.shape[along] != 3)
        reject("the shape is {}", shapeText(tensor.shape));
    const Tensor packed = tensor.contiguous();
    std::vector<float> values(tensor.size());
    readElements(packed.encoding, packed.first(), sizeOf(packed.dtype()), values);
    const Index stride = elementCount({tensor.shape.begin() + along + 1, tensor.shape.end()});
    for (Index pixel = 0; pixel < tensor.size() / 3; ++pixel) {
        float* first = values.data() + pixel / stride * 3 * stride + pixel % stride;
        const Triple old{first[0], first[stride], first[2 * stride]};
        for (Index c = 0; c < 3; ++c)
            first[c * stride] =
                static_cast<float>(std::inner_product(old.begin(), old.end(), weights[c].begin(), offsets[c]));
    }
    return tensor.holding(Bytes::owning(std::move(values)), {DType::Float32}, tensor.shape);
}

std::string MixChannels::python(const Python& language) const {
    return fmt::format("mix = {0}\nr, g, b = {1}.moveaxis({2}, {3}, 0)\n"
                       "x = {1}.stack([r * m[0] + g * m[1] + b * m[2] + m[3] for m in mix], {3})",
                       rowsOf(*this, '[', ']'), language.module(), language.converted(DType::Float32), axis);
}

std::string MixChannels::openCv() const {
    return fmt::format("x.convertTo(x, CV_32F);\n"
                       "x.forEach<float>([axis = {}, old = x.clone()](float& v, const int* at) {{\n"
                       "    const double mix[3][4] = {};\n    const double* m = mix[at[axis]];\n"
                       "    const size_t apart = old.step1(axis);\n"
                       "    const float* first = &old.at<float>(at) - at[axis] * apart;\n"
                       "    v = float(first[0] * m[0] + first[apart] * m[1] + first[2 * apart] * m[2] + m[3]);\n}});",
                       opencv::axisOf(axis), rowsOf(*this, '{', '}'));
}

} // namespace ti::op
