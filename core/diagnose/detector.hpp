#pragma once

#include "core/diagnose/engine/item_case.hpp"
#include "core/diagnose/engine/sample_case.hpp"
#include "core/diagnose/engine/tensor_case.hpp"

namespace ti {

/// When a detector is given one item, in the order in which that happens. Items are examined on all cores.
enum class ItemScope : std::uint8_t {
    Figures, ///< As stored, with its moments and recipe.
    Memory,  ///< The same, unless an image file vouches for its structure. A detector here may set a repair.
    Image,   ///< With that repair made, and its border known.
};

/// When a detector is given the whole tensor.
enum class TensorScope : std::uint8_t {
    Bytes,   ///< Before the items, unless an image file vouches for them. A detector here may set a repair.
    Values,  ///< After the items, with the recipe of the whole known.
    Reading, ///< Last, with the channel order known. It runs for an empty tensor too.
};

template <class Scope, class Case>
struct Detector {
    Scope scope;
    KindSet appliesTo;
    void (*run)(Case&) = nullptr;
};

using ItemDetector = Detector<ItemScope, ItemCase>;
using TensorDetector = Detector<TensorScope, TensorCase>;

/// How one finding is looked for: item by item, in the whole tensor, or in what a sample says of its images.
struct Detectors {
    std::optional<ItemDetector> item;
    std::optional<TensorDetector> tensor;
    void (*sample)(SampleCase&) = nullptr;
};

/// Whether a contract's rules can depend on the finding: it damages the values, or may hide or explain such damage.
[[nodiscard]] inline bool bearsOnContracts(FindingId id) {
    return kindOf(id).harm != Harm::None || kindOf(id).hides != Hides::Nothing || id == FindingId::MixedRecipes;
}

/// The kinds whose rows and columns show whether their memory is in order.
constexpr KindSet kPlanes = kPhotographs | KindSet{Kind::Map};
/// The kinds whose items should each show something of their own.
constexpr KindSet kImages = kPlanes | KindSet{Kind::Features};
/// The kinds whose values may have been through a recipe.
constexpr KindSet kScaledValues = kPhotographs | KindSet{Kind::Features, Kind::Other};

namespace detectors {
#define TI_FINDING(name, tensor, ...) TI_IF_##tensor(extern const Detectors k##name;)
#include "core/verdict/findings.def"
#undef TI_FINDING
} // namespace detectors

inline constexpr std::array kDetectors{
#define TI_FINDING(name, tensor, ...) TI_IF_##tensor(Registered<Detectors>{FindingId::name, &detectors::k##name}, )
#include "core/verdict/findings.def"
#undef TI_FINDING
};

} // namespace ti
