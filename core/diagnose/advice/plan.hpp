#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// Builds an action for an inspected tensor step by step, leaving out the steps that are not needed.
class Plan {
public:
    explicit Plan(const Inspection& inspection);

    /// Converts to levels, that is, to 0..255 as float32.
    void toLevels();
    void toRgb();
    void swapChannels(std::string words);
    /// The values must be levels.
    void toRecipe(const Recipe& recipe, std::string words);
    /// Converts from the tensor's own normalization and channel order to those of `recipe`.
    void restandardize(const Recipe& recipe, std::string words);
    void toDType(DType dtype);
    /// Converts levels to the int8 input of a quantized model.
    void toSignedBytes();
    void toOrder(MemoryOrder order);
    void toBatch();
    /// Does nothing for a tensor that holds no images.
    void toLayout(Layout wanted);
    /// Like `toLayout`, by adding or dropping a batch axis. The channels stay where they are unless `order` is given.
    void toRank(Index rank, std::optional<MemoryOrder> order = {});

    void add(const Op& op) { add(op, op.description()); }
    void add(const Op& op, std::string words);

    /// The steps as one sentence that ends in `purpose`; nothing if there are none.
    [[nodiscard]] std::optional<Action> action(std::string_view purpose) const;
    [[nodiscard]] std::optional<Action> actionToMatch(const Mismatch& mismatch) const;

private:
    [[nodiscard]] int channelAxis() const { return m_inspection.axes().channelFromEnd(); }

    /// Three constants do not fit four channels.
    void dropAlphaFor(const Scaling& scaling);

    const Inspection& m_inspection;
    Layout m_layout;
    DType m_dtype;
    Index m_channels;
    std::vector<std::string> m_words;
    Pipeline m_pipeline;
};

} // namespace ti
