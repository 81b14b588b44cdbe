#pragma once

#include "core/meaning/choices.hpp"
#include "core/meaning/colour/channel_order.hpp"
#include "core/meaning/detections/detections.hpp"
#include "core/meaning/kind.hpp"
#include "core/meaning/layout_rule.hpp"
#include "core/meaning/value_domain.hpp"

namespace ti {

struct KindReading {
    Kind value = Kind::Other;
    Basis basis = Basis::Inferred;
    /// Whether the tensor is only assumed to be a photo. Inspecting its values may show it to be a map or latents.
    bool tentative = false;
};

/// How a tensor is interpreted. Each of the four parts records whether it was inferred, declared or chosen.
struct Interpretation {
    AxesReading axes;
    KindReading kind;
    ValueDomain values;
    OrderEstimate order;
    /// Whether the first three channels are red, green and blue in some order.
    bool hasColours = false;
    DetectionsPtr detections; ///< Set if the kind is detections.

    /// Interprets a tensor from its shape, its file and the user's choices, before any scan of the values. Rejects a
    /// chosen layout of another rank.
    [[nodiscard]] static Interpretation of(const Tensor& tensor, const Choices& choices);

    /// Sets the kind and the axes, which together decide whether the tensor has colours.
    void readAs(KindReading newKind, const Axes& newAxes, const Tensor& tensor, const Choices& choices);
    /// Interprets the values as class ids, which have no colours.
    void readAsLabels(LabelMap labels);
    /// Records the channel order that was estimated from the colours. A chosen or declared order overrides it.
    void addColourEvidence(const OrderEstimate& estimate);

    [[nodiscard]] bool is(Kind wanted) const { return kind.value == wanted; }
    [[nodiscard]] bool isAmong(KindSet kinds) const { return kinds.contains(kind.value); }
    /// Whether the stored channels are taken to be BGR: stated, likely, or implied by the recipe.
    [[nodiscard]] bool readsAsBgr() const;
};

} // namespace ti
