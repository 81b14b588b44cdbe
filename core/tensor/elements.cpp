#include "core/tensor/elements.hpp"

#include "core/tensor/widen_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace ti {
namespace {

static_assert(std::endian::native == std::endian::little, "Big-endian hosts are not supported.");

float fromFloat16(std::uint16_t bits) {
    const std::uint32_t magnitude = bits & 0x7FFFU;
    const std::uint32_t sign = (bits & 0x8000U) << 16U;
    const std::uint32_t rebias = magnitude >= 0x7C00U ? 0x70000000U : 0x38000000U;
    const std::uint32_t wide = magnitude < 0x0400U
                                   ? std::bit_cast<std::uint32_t>(static_cast<float>(magnitude) * 0x1p-24F)
                                   : (magnitude << 13U) + rebias;
    return std::bit_cast<float>(wide | sign);
}

float fromFloat8E4M3(std::uint8_t bits) {
    const unsigned magnitude = bits & 0x7FU;
    if (magnitude == 0x7FU)
        return std::numeric_limits<float>::quiet_NaN();
    // Shifting the bits into a float16's fields gives a number that is 2^8 too small, for subnormals too.
    return 256 * fromFloat16(static_cast<std::uint16_t>((bits & 0x80U) << 8U | magnitude << 7U));
}

template <class Stored, bool Swapped>
Stored load(const std::byte* at) {
    std::array<std::byte, sizeof(Stored)> bytes{};
    std::memcpy(bytes.data(), at, sizeof(Stored));
    if constexpr (Swapped)
        std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<Stored>(bytes);
}

template <bool Swapped, class Use>
auto withDecoderOf(DType dtype, Use use) {
    using At = const std::byte*;
    using std::uint16_t;
    using std::uint8_t;
    switch (dtype) {
    case DType::Bool: return use([](At at) { return load<uint8_t, false>(at) != 0 ? 1 : 0; });
    case DType::UInt8: return use([](At at) { return load<uint8_t, false>(at); });
    case DType::Int8: return use([](At at) { return load<std::int8_t, false>(at); });
    case DType::UInt16: return use([](At at) { return load<uint16_t, Swapped>(at); });
    case DType::Int16: return use([](At at) { return load<std::int16_t, Swapped>(at); });
    case DType::UInt32: return use([](At at) { return load<std::uint32_t, Swapped>(at); });
    case DType::Int32: return use([](At at) { return load<std::int32_t, Swapped>(at); });
    case DType::UInt64: return use([](At at) { return load<std::uint64_t, Swapped>(at); });
    case DType::Int64: return use([](At at) { return load<std::int64_t, Swapped>(at); });
    case DType::Float8E4M3: return use([](At at) { return fromFloat8E4M3(load<uint8_t, false>(at)); });
    case DType::Float8E5M2:
        return use([](At at) { return fromFloat16(static_cast<uint16_t>(load<uint8_t, false>(at) * 256)); });
    case DType::Float16: return use([](At at) { return fromFloat16(load<uint16_t, Swapped>(at)); });
    case DType::BFloat16:
        return use([](At at) { return std::bit_cast<float>(std::uint32_t{load<uint16_t, Swapped>(at)} << 16U); });
    case DType::Float32: return use([](At at) { return load<float, Swapped>(at); });
    case DType::Float64: break;
    }
    return use([](At at) { return load<double, Swapped>(at); });
}

/// This is the only place that dispatches on the dtype. It passes `use` a decoder that the compiler can inline into the
/// loop.
template <class Use>
auto withDecoder(Encoding encoding, Use use) {
    return encoding.swapped ? withDecoderOf<true>(encoding.dtype, use) : withDecoderOf<false>(encoding.dtype, use);
}

template <class Real>
void readStrided(Encoding encoding, const std::byte* first, Index stride, std::span<Real> out) {
    withDecoder(encoding, [=](auto decode) {
        for (Index at = 0; at < std::ssize(out); ++at)
            out[at] = static_cast<Real>(decode(first + at * stride));
    });
}

} // namespace

double readElement(Encoding encoding, const std::byte* at) {
    return withDecoder(encoding, [at](auto decode) { return static_cast<double>(decode(at)); });
}

void readElements(Encoding encoding, const std::byte* first, Index stride, std::span<float> out) {
    const bool packed = stride == sizeOf(encoding.dtype) && !encoding.swapped;
    const Index done = packed ? widenToFloat(encoding.dtype, first, out) : 0;
    if (done < std::ssize(out))
        readStrided(encoding, first + done * stride, stride, out.subspan(done));
}

void readElements(Encoding encoding, const std::byte* first, Index stride, std::span<double> out) {
    readStrided(encoding, first, stride, out);
}

void gatherElements(Encoding encoding, const std::byte* base, std::span<const Index> offsets, double* out) {
    withDecoder(encoding, [=](auto decode) {
        for (Index at = 0; at < std::ssize(offsets); ++at)
            out[at] = static_cast<double>(decode(base + offsets[at]));
    });
}

} // namespace ti
