#pragma once

#include "core/base/index.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace ti {

enum class DType : std::uint8_t {
    Bool,
    UInt8,
    Int8,
    UInt16,
    Int16,
    UInt32,
    Int32,
    UInt64,
    Int64,
    Float8E4M3,
    Float8E5M2,
    Float16,
    BFloat16,
    Float32,
    Float64,
};

/// One row of the dtype table: what the type is, and what each format calls it.
struct DTypeInfo {
    DType dtype;
    std::string_view name; ///< NumPy's name, which torch and JAX share.
    Index bytes;
    int significandBits; ///< 0 for integers.
    std::string_view npyCode;
    std::string_view safetensorsCode;
    std::string_view torchStorage;
    int onnxCode;
};

[[nodiscard]] std::span<const DTypeInfo> allDTypes();
[[nodiscard]] const DTypeInfo& infoOf(DType dtype);
[[nodiscard]] inline std::string_view nameOf(DType dtype) {
    return infoOf(dtype).name;
}
/// An abbreviation such as "f32" for "float32", for labels that must also fit a shape.
[[nodiscard]] std::string shortNameOf(DType dtype);
[[nodiscard]] inline Index sizeOf(DType dtype) {
    return infoOf(dtype).bytes;
}
[[nodiscard]] inline bool isFloat(DType dtype) {
    return infoOf(dtype).significandBits > 0;
}
/// Whether float32 holds every value of the type exactly.
[[nodiscard]] inline bool fitsFloat32(DType dtype) {
    return sizeOf(dtype) <= 2 || dtype == DType::Float32;
}

/// Whether NumPy has the type without ml_dtypes, which bfloat16 and the float8 types need.
[[nodiscard]] inline bool isNativeNumPyDType(DType dtype) {
    return !isFloat(dtype) || infoOf(dtype).significandBits >= infoOf(DType::Float16).significandBits;
}

/// The type whose `column` in the table is `key`.
template <class Column, class Key>
[[nodiscard]] std::optional<DType> findDType(Column DTypeInfo::*column, const Key& key) {
    for (const DTypeInfo& info : allDTypes())
        if (info.*column == key)
            return info.dtype;
    return std::nullopt;
}

/// Parses a name as users write it ("float32", "FP16", "torch.half"). Rejects an unknown name.
[[nodiscard]] DType parseDType(std::string_view name);

/// `value` rounded to the nearest number of a float type.
[[nodiscard]] double roundedTo(DType dtype, double value);
/// The distance between neighbouring numbers of a float type at `value`.
[[nodiscard]] double spacingAt(DType dtype, double value);

} // namespace ti
