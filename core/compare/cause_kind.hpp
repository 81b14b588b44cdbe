#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string_view>

namespace ti {

/// In the order of causes.def.
enum class CauseId : std::uint8_t {
#define TI_CAUSE(name, ...) name,
#include "core/compare/causes.def"
#undef TI_CAUSE
};

using CauseSet = std::set<CauseId>;

/// What a cause is between a source image and its tensor, which is meant to be resized and scaled.
enum class FromSource : std::uint8_t { Intended, Mistake };
/// Whether the code of a recovered pipeline accounts for the cause. If not, no such code is given.
enum class InCode : std::uint8_t { Written, Unwritten };

struct CauseMethods;

/// One row of causes.def.
struct CauseKind {
    std::string_view id;
    int urgency;
    FromSource fromSource;
    InCode inCode;
    std::string_view title; ///< For an account that has no more exact one.
    const CauseMethods* methods;
};

[[nodiscard]] std::span<const CauseKind> allCauseKinds();
[[nodiscard]] const CauseKind& kindOf(CauseId id);
[[nodiscard]] inline std::string_view nameOf(CauseId id) {
    return kindOf(id).id;
}

} // namespace ti
