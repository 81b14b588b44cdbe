#include "core/ops/axes/swap_red_and_blue.hpp"

#include "core/ops/axes/flip.hpp"
#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string SwapRedAndBlue::description() const {
    return Flip{axis}.description();
}

Tensor SwapRedAndBlue::apply(const Tensor& tensor) const {
    return Flip{axis}.apply(tensor);
}

std::optional<Op> SwapRedAndBlue::inverse() const {
    return *this;
}

std::string SwapRedAndBlue::python(const Python& language) const {
    return Flip{axis}.python(language);
}

std::string SwapRedAndBlue::openCv() const {
    const bool isConvertible = dtype == DType::UInt8 || dtype == DType::UInt16 || dtype == DType::Float32;
    if (axis == -1 && isConvertible)
        return opencv::onInterleaved("cv::cvtColor(pixels, pixels, cv::COLOR_BGR2RGB);");
    return fmt::format("{{\n    const size_t plane = x.step[{}];\n"
                       "    for (uchar* item = x.data; item < x.data + x.total() * x.elemSize(); item += 3 * plane)\n"
                       "        std::swap_ranges(item, item + plane, item + 2 * plane);\n}}",
                       opencv::axisOf(axis));
}

} // namespace ti::op
