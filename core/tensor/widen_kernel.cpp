#include "core/tensor/widen_kernel.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/tensor/widen_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ti::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Ints = hn::RebindToSigned<Floats>;

struct FromInteger {
    HWY_INLINE auto operator()(hn::Vec<Ints> value) const { return hn::ConvertTo(Floats(), value); }
};

struct FromBFloat16 {
    HWY_INLINE auto operator()(hn::Vec<Ints> bits) const { return hn::BitCast(Floats(), hn::ShiftLeft<16>(bits)); }
};

/// The conversion is written out, because Highway 1.0's own makes NaN and Inf finite on targets without F16C.
struct FromFloat16 {
    HWY_INLINE auto operator()(hn::Vec<Ints> bits) const {
        const Floats floats;
        const Ints ints;
        const auto magnitude = hn::And(bits, hn::Set(ints, 0x7FFF));
        const auto rebias = hn::IfThenElse(hn::Gt(magnitude, hn::Set(ints, 0x7BFF)), hn::Set(ints, 0x70000000),
                                           hn::Set(ints, 0x38000000));
        const auto normal = hn::Add(hn::ShiftLeft<13>(magnitude), rebias);
        const auto subnormal = hn::BitCast(ints, hn::Mul(hn::ConvertTo(floats, magnitude), hn::Set(floats, 0x1p-24F)));
        const auto wide = hn::IfThenElse(hn::Lt(magnitude, hn::Set(ints, 0x0400)), subnormal, normal);
        return hn::BitCast(floats, hn::Or(wide, hn::ShiftLeft<16>(hn::Xor(bits, magnitude))));
    }
};

template <class Stored, class Convert>
Index widen(const std::byte* first, std::span<float> out, Convert convert) {
    if (reinterpret_cast<std::uintptr_t>(first) % alignof(Stored) != 0)
        return 0;
    const auto* in = reinterpret_cast<const Stored*>(first);
    const auto lanes = static_cast<Index>(hn::Lanes(Floats()));
    Index at = 0;
    for (; at + lanes <= std::ssize(out); at += lanes) {
        const auto narrow = hn::LoadU(hn::Rebind<Stored, Floats>(), in + at);
        hn::StoreU(convert(hn::PromoteTo(Ints(), narrow)), Floats(), out.data() + at);
    }
    return at;
}

Index widenAny(DType dtype, const std::byte* first, std::span<float> out) {
    switch (dtype) {
    case DType::UInt8: return widen<std::uint8_t>(first, out, FromInteger());
    case DType::Int8: return widen<std::int8_t>(first, out, FromInteger());
    case DType::UInt16: return widen<std::uint16_t>(first, out, FromInteger());
    case DType::Int16: return widen<std::int16_t>(first, out, FromInteger());
    case DType::Float16: return widen<std::uint16_t>(first, out, FromFloat16());
    case DType::BFloat16: return widen<std::uint16_t>(first, out, FromBFloat16());
    case DType::Float32: std::memcpy(out.data(), first, out.size_bytes()); return std::ssize(out);
    default: return 0;
    }
}

} // namespace
} // namespace ti::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ti {

HWY_EXPORT(widenAny);

Index widenToFloat(DType dtype, const std::byte* first, std::span<float> out) {
    return out.empty() ? 0 : HWY_DYNAMIC_DISPATCH(widenAny)(dtype, first, out);
}

} // namespace ti
#endif
