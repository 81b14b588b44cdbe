#pragma once

#include "core/meaning/choices.hpp"
#include "core/meaning/colour/channel_order.hpp"
#include "core/meaning/kind.hpp"
#include "core/meaning/layout_rule.hpp"
#include "core/meaning/value_domain.hpp"

namespace ti {

struct KindReading {
    Kind value = Kind::Other;
    Basis basis = Basis::Inferred;
    /// Taken for a photo until its values have been inspected, which may show it to be a map or latents.
    bool tentative = false;
};

/// What a tensor is taken to be. Each of its four parts says how it came to be believed.
struct Interpretation {
    AxesReading axes;
    KindReading kind;
    ValueDomain values;
    OrderEstimate order;
    /// Whether the first three channels are red, green and blue in some order.
    bool hasColours = false;

    /// What the shape, the file and the user tell, before any scan. Rejects a chosen layout of another rank.
    [[nodiscard]] static Interpretation of(const Tensor& tensor, const Choices& choices);

    /// Takes it for a kind with these axes, which settle whether it has colours.
    void readAs(KindReading newKind, const Axes& newAxes, const Tensor& tensor, const Choices& choices);
    /// Takes the values for ids, which have no colours.
    void readAsLabels(LabelMap labels);
    /// Takes in what the colours say. An order that was stated or declared stands, whatever they say.
    void weighColours(const OrderEstimate& estimate);

    [[nodiscard]] bool is(Kind wanted) const { return kind.value == wanted; }
    [[nodiscard]] bool isAmong(KindSet kinds) const { return kinds.contains(kind.value); }
    /// Whether the stored channels are taken to be BGR: stated, likely, or implied by the recipe.
    [[nodiscard]] bool readsAsBgr() const;
};

} // namespace ti
