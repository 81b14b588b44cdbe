#pragma once

#include "core/diagnose/engine/item_case.hpp"
#include "core/diagnose/engine/sample_case.hpp"
#include "core/diagnose/engine/tensor_case.hpp"

namespace ti {

/// The stages at which a detector can be given one item, in order. Items are examined on all cores.
enum class ItemScope : std::uint8_t {
    Statistics, ///< The item as stored, with its moments and recipe.
    Memory,     ///< The same, but skipped for a decoded image file. A detector here may set a repair.
    Image,      ///< The item after that repair, with its border known.
};

/// The stages at which a detector can be given the whole tensor.
enum class TensorScope : std::uint8_t {
    Bytes,   ///< Before the items, and skipped for a decoded image file. A detector here may set a repair.
    Values,  ///< After the items, once the tensor's recipe is known.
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

/// The detectors of one finding: for each item, for the whole tensor, or for a sample's images with their targets.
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
/// The kinds whose items are expected to be neither blank nor duplicates.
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
