#include "core/tensor/encode.hpp"

#include "core/tensor/elements.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace ti {
namespace {

/// The bit pattern of `value` in a float type of one or two bytes.
std::uint64_t narrowFloatBits(DType dtype, double value) {
    const int fractionBits = infoOf(dtype).significandBits - 1;
    const int magnitudeBits = static_cast<int>(8 * sizeOf(dtype)) - 1;
    const int exponentBits = magnitudeBits - fractionBits;
    const int bias = (1 << (exponentBits - 1)) - 1;
    const double notANumber = std::ldexp(1.0, magnitudeBits) - 1;
    // E4M3 has no infinity, and overflows to NaN.
    const double overflow = dtype == DType::Float8E4M3 ? notANumber : std::ldexp(2 * bias + 1, fractionBits);

    const double magnitude = std::abs(roundedTo(dtype, value));
    double bits = std::isnan(value) ? notANumber : overflow;
    if (std::isfinite(magnitude)) {
        // `steps` includes the implicit leading 1, which carries into the exponent field. So one formula covers both
        // normal and subnormal numbers.
        const int exponent = std::max(magnitude > 0 ? std::ilogb(magnitude) : -bias, 1 - bias);
        const double steps = std::ldexp(magnitude, fractionBits - exponent);
        bits = std::min(std::ldexp(exponent + bias - 1, fractionBits) + steps, overflow);
    }
    return static_cast<std::uint64_t>(bits + (std::signbit(value) ? notANumber + 1 : 0));
}

/// The low bytes of the result are also the right bits for every narrower integer type.
std::uint64_t integerBits(double value) {
    if (!(std::abs(value) < 0x1p64))
        return 0; // NumPy leaves the cast of NaN and of out-of-range values undefined.
    const auto magnitude = static_cast<std::uint64_t>(std::abs(value));
    return value < 0 ? 0 - magnitude : magnitude;
}

std::uint64_t bitsOf(DType dtype, double value) {
    switch (dtype) {
    case DType::Bool: return value != 0 ? 1 : 0;
    case DType::Float32: return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    case DType::Float64: return std::bit_cast<std::uint64_t>(value);
    default: return isFloat(dtype) ? narrowFloatBits(dtype, value) : integerBits(value);
    }
}

} // namespace

double castTo(DType dtype, double value) {
    const std::uint64_t bits = bitsOf(dtype, value);
    return readElement({dtype}, reinterpret_cast<const std::byte*>(&bits));
}

void writeElements(DType dtype, std::span<const double> values, std::uint8_t* out) {
    if (dtype == DType::Float32) { // Nearly every operation gives float32, so it has a loop that vectorizes.
        for (std::size_t at = 0; at < values.size(); ++at) {
            const auto value = static_cast<float>(values[at]);
            std::memcpy(out + at * sizeof(float), &value, sizeof(float));
        }
        return;
    }
    const Index width = sizeOf(dtype);
    for (Index at = 0; at < std::ssize(values); ++at) {
        const std::uint64_t bits = bitsOf(dtype, values[at]);
        std::memcpy(out + at * width, &bits, width);
    }
}

} // namespace ti
