#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string_view>

namespace ti {

/// The causes of a difference between two tensors, in the order of causes.def.
enum class CauseId : std::uint8_t {
#define TI_CAUSE(name, ...) name,
#include "core/compare/causes.def"
#undef TI_CAUSE
};

using CauseSet = std::set<CauseId>;

/// Whether a cause is expected between a source image and its tensor, as resizing and scaling are, or is a mistake.
enum class FromSource : std::uint8_t { Intended, Mistake };
/// Whether the code of a recovered pipeline can reproduce the cause. If a cause is `Unwritten`, no code is generated.
enum class InCode : std::uint8_t { Written, Unwritten };

struct CauseMethods;

/// One row of causes.def.
struct CauseKind {
    std::string_view id;
    int urgency;
    FromSource fromSource;
    InCode inCode;
    std::string_view title; ///< The title to use if the cause's description gives no more specific one.
    const CauseMethods* methods;
};

[[nodiscard]] std::span<const CauseKind> allCauseKinds();
[[nodiscard]] const CauseKind& kindOf(CauseId id);
[[nodiscard]] inline std::string_view nameOf(CauseId id) {
    return kindOf(id).id;
}

} // namespace ti
