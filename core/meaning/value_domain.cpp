#include "core/meaning/value_domain.hpp"

#include "core/base/names.hpp"

namespace ti {
namespace {

constexpr std::array<std::string_view, 4> kRangeNames{"raw", "normalized", "standardized", "unusual"};

/// The white of the smallest camera bit depth that holds the values: 10, 12, 14 or 16 bits.
double whiteOfDeepSamples(double largest) {
    for (const double white : {1023.0, 4095.0, 16383.0})
        if (largest <= white)
            return white;
    return kWhite16;
}

} // namespace

std::string_view nameOf(Range range) {
    return kRangeNames[static_cast<std::size_t>(range)];
}

Range parseRange(std::string_view name) {
    return parseName<Range>("range", kRangeNames, name);
}

Range rangeOf(DType dtype, const Moments& values) {
    // White, with a little room for a filter's overshoot.
    constexpr double kHighestNormalized = 1.01;
    if (dtype == DType::UInt8)
        return Range::Raw;
    if (!isFloat(dtype) || values.count == 0)
        return Range::Unusual;
    if (values.min >= 0 && values.max <= kHighestNormalized)
        return Range::Normalized;
    const bool standardized = values.min < 0 && std::abs(values.mean) < kStandardizedMean &&
                              values.deviation() >= kLowestStandardizedStd &&
                              values.deviation() <= kHighestStandardizedStd;
    return standardized ? Range::Standardized : Range::Unusual;
}

ValueDomain ValueDomain::of(const Tensor& tensor, const Moments& values) {
    ValueDomain domain{.range = rangeOf(tensor.ownDType(), values)};
    if (tensor.dtype() == DType::Bool) {
        domain.white = 1;
    } else if (tensor.imageFile && tensor.imageFile->white > 0) {
        domain.white = tensor.imageFile->white;
        domain.basis = Basis::Declared;
    } else if (tensor.ownDType() == DType::UInt16 && values.max > kWhite) {
        domain.white = whiteOfDeepSamples(values.max);
    }
    return domain;
}

} // namespace ti
