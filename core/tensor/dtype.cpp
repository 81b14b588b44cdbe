#include "core/tensor/dtype.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ti {
namespace {

// The rows are in the order of `DType`.
constexpr std::array kDTypes{
    DTypeInfo{DType::Bool, "bool", 1, 0, "b1", "BOOL", "BoolStorage", 9},
    DTypeInfo{DType::UInt8, "uint8", 1, 0, "u1", "U8", "ByteStorage", 2},
    DTypeInfo{DType::Int8, "int8", 1, 0, "i1", "I8", "CharStorage", 3},
    DTypeInfo{DType::UInt16, "uint16", 2, 0, "u2", "U16", "-", 4},
    DTypeInfo{DType::Int16, "int16", 2, 0, "i2", "I16", "ShortStorage", 5},
    DTypeInfo{DType::UInt32, "uint32", 4, 0, "u4", "U32", "-", 12},
    DTypeInfo{DType::Int32, "int32", 4, 0, "i4", "I32", "IntStorage", 6},
    DTypeInfo{DType::UInt64, "uint64", 8, 0, "u8", "U64", "-", 13},
    DTypeInfo{DType::Int64, "int64", 8, 0, "i8", "I64", "LongStorage", 7},
    DTypeInfo{DType::Float8E4M3, "float8_e4m3fn", 1, 4, "V1", "F8_E4M3", "-", 17},
    DTypeInfo{DType::Float8E5M2, "float8_e5m2", 1, 3, "f1", "F8_E5M2", "-", 19},
    DTypeInfo{DType::Float16, "float16", 2, 11, "f2", "F16", "HalfStorage", 10},
    DTypeInfo{DType::BFloat16, "bfloat16", 2, 8, "V2", "BF16", "BFloat16Storage", 16},
    DTypeInfo{DType::Float32, "float32", 4, 24, "f4", "F32", "FloatStorage", 1},
    DTypeInfo{DType::Float64, "float64", 8, 53, "f8", "F64", "DoubleStorage", 11},
};

constexpr std::array<std::pair<std::string_view, DType>, 14> kAliases{{
    {"half", DType::Float16},
    {"fp16", DType::Float16},
    {"f16", DType::Float16},
    {"bf16", DType::BFloat16},
    {"float", DType::Float32},
    {"fp32", DType::Float32},
    {"f32", DType::Float32},
    {"double", DType::Float64},
    {"fp64", DType::Float64},
    {"f64", DType::Float64},
    {"long", DType::Int64},
    {"byte", DType::UInt8},
    {"uchar", DType::UInt8},
    {"float8_e4m3", DType::Float8E4M3},
}};

/// The exponent, as `frexp` gives it, below which numbers are subnormal and their spacing stops shrinking.
int lowestExponent(DType dtype) {
    switch (dtype) {
    case DType::Float8E4M3: return -5;
    case DType::Float8E5M2:
    case DType::Float16: return -13;
    case DType::Float64: return -1021;
    default: return -125;
    }
}

} // namespace

std::span<const DTypeInfo> allDTypes() {
    return kDTypes;
}

const DTypeInfo& infoOf(DType dtype) {
    return kDTypes[static_cast<std::size_t>(dtype)];
}

DType parseDType(std::string_view name) {
    std::string word = lowered(trimmed(name));
    word.erase(0, word.rfind('.') + 1); // "np." or "torch."
    if (const auto dtype = findDType(&DTypeInfo::name, word))
        return *dtype;
    for (const auto& [alias, dtype] : kAliases)
        if (alias == word)
            return dtype;
    std::vector<std::string> names;
    for (const DTypeInfo& info : allDTypes())
        names.emplace_back(info.name);
    reject("unknown dtype '{}'; use one of {}", printable(name), joined(names));
}

double spacingAt(DType dtype, double value) {
    int exponent = lowestExponent(dtype);
    if (value != 0)
        std::frexp(value, &exponent);
    return std::ldexp(1.0, std::max(exponent, lowestExponent(dtype)) - infoOf(dtype).significandBits);
}

double roundedTo(DType dtype, double value) {
    if (!std::isfinite(value))
        return value;
    const double spacing = spacingAt(dtype, value);
    return std::nearbyint(value / spacing) * spacing;
}

std::string shortNameOf(DType dtype) {
    std::string name(nameOf(dtype));
    for (const std::string_view word : {"float", "uint", "int"})
        if (const std::size_t at = name.find(word); at != std::string::npos)
            return name.erase(at + 1, word.size() - 1);
    return name;
}

} // namespace ti
