#include "core/model/input_form.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/ops/images/resample.hpp"
#include "core/tensor/encode.hpp"

namespace ti {
namespace {

/// This is one 4K image, or 128 images of the usual size. The input is allocated in this process, so a model that
/// declares a larger one is not run.
constexpr Index kMostFedValues = 25'000'000;

AxisPlan resizing(Index from, Index to) {
    return {.sourceLength = from, .resized = to, .length = to};
}

double fedValue(const ImageView& image, Index channels, Index c, Index y, Index x) {
    if (channels == 1 && image.channels() >= 3)
        return (image.at(0, y, x) + image.at(1, y, x) + image.at(2, y, x)) / 3;
    return image.at(c < image.channels() ? c : 0, y, x);
}

} // namespace

Index InputForm::sizeOf(AxisRole role) const {
    const int axis = Axes::of(layout, shape).find(role);
    return axis < 0 ? 1 : shape[axis];
}

std::string InputForm::shapeText() const {
    std::vector<std::string> sizes;
    for (const Index size : shape)
        sizes.push_back(size == kAnySize ? "any" : std::to_string(size));
    return "(" + joined(sizes) + ")";
}

Tensor InputForm::holding(const ImageView& image, Index longestSide) const {
    const Axes axes = Axes::of(layout, shape);
    const Index shrink = ceilDiv(std::max(image.width(), image.height()), longestSide);
    Shape sizes = shape;
    for (const auto& [role, size] : {std::pair{AxisRole::Batch, Index{1}},
                                     {AxisRole::Channel, image.channels()},
                                     {AxisRole::Height, ceilDiv(image.height(), shrink)},
                                     {AxisRole::Width, ceilDiv(image.width(), shrink)}})
        if (const int axis = axes.find(role); axis >= 0 && sizes[axis] == kAnySize)
            sizes[axis] = size;
    if (elementCount(sizes) > kMostFedValues)
        reject("its input of {} is too large to try", ti::shapeText(sizes));

    const Form form{sizes, axes};
    const Index channels = form.sizeOf(AxisRole::Channel);
    const Rect frame{0, 0, form.sizeOf(AxisRole::Width), form.sizeOf(AxisRole::Height)};
    const ImageView fitted = image.bounds() == frame
                                 ? image
                                 : resample(image, Filter::PilBilinear, resizing(image.width(), frame.width),
                                            resizing(image.height(), frame.height), false);
    std::vector<double> values(channels * frame.width * frame.height);
    const bool planar = isChannelsFirst(layout);
    for (Index c = 0; c < channels; ++c) {
        for (Index pixel = 0; pixel < fitted.pixels(); ++pixel) {
            const double value = fedValue(fitted, channels, c, pixel / frame.width, pixel % frame.width);
            values[planar ? c * fitted.pixels() + pixel : pixel * channels + c] =
                isFloat(dtype) ? value : std::round(value);
        }
    }
    const Buffer buffer(byteCount(dtype, sizes));
    for (Index at = 0; at < buffer.size(); at += std::ssize(values) * ti::sizeOf(dtype))
        writeElements(dtype, values, buffer.data() + at);
    return Tensor::packed(buffer.bytes(), {dtype}, sizes);
}

} // namespace ti
