#include "core/io/quantization.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"

namespace ti {
namespace {

bool suitsShape(const Quantization& quantization, const Shape& shape) {
    const Index count = std::ssize(quantization.scales);
    if (count != std::ssize(quantization.zeroPoints))
        return false;
    const bool hasAxis = quantization.axis >= 0 && quantization.axis < std::ssize(shape);
    return count == 1 || (hasAxis && count == shape[quantization.axis]);
}

} // namespace

void setQuantization(Tensor& tensor, Quantization quantization) {
    if (!suitsShape(quantization, tensor.shape))
        reject("damaged: its quantization has {} for the shape {}", counted(std::ssize(quantization.scales), "scale"),
               shapeText(tensor.shape));
    std::string how = "per channel";
    if (quantization.scales.size() == 1)
        how = fmt::format("with scale {} and zero point {}", numberText(quantization.scales[0]),
                          numberText(quantization.zeroPoints[0]));
    tensor.notes.push_back(fmt::format("Quantized {}; the stored integers are shown.", how));
    tensor.quantization = std::move(quantization);
}

Tensor dequantized(const Tensor& tensor) {
    const Quantization& quantization = tensor.quantization.value();
    const Index scales = std::ssize(quantization.scales);
    Index valuesPerScale = 1;
    if (scales > 1)
        valuesPerScale = elementCount({tensor.shape.begin() + quantization.axis + 1, tensor.shape.end()});
    const Tensor stored = tensor.contiguous();
    std::vector<float> values(tensor.size());
    readElements(stored.encoding, stored.bytes.data(), sizeOf(stored.dtype()), values);
    for (Index at = 0; at < std::ssize(values); ++at) {
        const Index channel = at / valuesPerScale % scales;
        values[at] = static_cast<float>((values[at] - quantization.zeroPoints[channel]) * quantization.scales[channel]);
    }
    Tensor real = tensor.holding(Bytes::owning(std::move(values)), {DType::Float32}, tensor.shape);
    real.notes = {"It is dequantized."};
    return real;
}

} // namespace ti
